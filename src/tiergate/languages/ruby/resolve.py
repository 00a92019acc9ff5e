"""Where a Ruby `require` leads."""

import re
from collections.abc import Iterator

from tiergate.languages.layout import (
    base_name,
    child,
    follow,
    internal_to,
    memoised,
    parent,
    projects_around,
    subfolders,
    upwards,
)
from tiergate.languages.manifests import read_source
from tiergate.languages.modules import Import, Resolver, Target
from tiergate.languages.ruby.imports import find_imports

_TEST_FOLDERS = ("spec", "test")
_WORD_BREAK = r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])"


class RubyResolver(Resolver):
    def resolve(self, importer: str, imported: Import) -> tuple[Target, ...]:
        module = self._required(parent(importer), imported.specifier)
        if module is None or module == importer:
            return ()
        return (Target(module, imported.names, internal_to(importer, module)),)

    def implicit(self, importer: str, name: str) -> Target | None:
        """Find a constant by the custom that `A::HTTPClient` lives in `a/http_client.rb`."""
        path = re.sub(_WORD_BREAK, "_", name.lstrip(":")).replace("::", "/").lower() + ".rb"
        required = (file for file in self._requires(importer) if f"/{file}".endswith(f"/{path}"))
        nearby = (child(root, path) for root in self._constant_roots(importer))
        module = next(required, None) or next(filter(self.files.is_file, nearby), None)
        return Target(module, (("", name),)) if module and module != importer else None

    @memoised
    def _required(self, folder: str, specifier: str) -> str | None:
        name = specifier if specifier.endswith(".rb") else f"{specifier}.rb"
        roots = [folder] if specifier.startswith(("./", "../")) else self._load_path(folder)
        paths = (path for root in roots if (path := follow(root, name)))
        return next(filter(self.files.is_file, paths), None)

    @memoised
    def _load_path(self, folder: str) -> list[str]:
        project = self._project_of(folder)
        own = [child(above, "lib") for above in upwards(folder)]
        tests = [above for above in upwards(folder) if base_name(above) in _TEST_FOLDERS]
        roots = dict.fromkeys((*own, *tests, *self._other_gems(project), project))
        return [root for root in roots if self.files.entries(root)]

    @memoised
    def _other_gems(self, project: str) -> list[str]:
        return [child(gem, "lib") for gem in projects_around(self.files, project, self._is_project)]

    def _constant_roots(self, importer: str) -> Iterator[str]:
        """Yield the enclosing namespaces' folders, what Rails autoloads, then the load path."""
        yield importer.removesuffix(".rb")
        yield from upwards(parent(importer))
        for folder in subfolders(self.files, child(self._project_of(parent(importer)), "app")):
            yield from (folder, f"{folder}/concerns")
        yield from self._load_path(parent(importer))

    @memoised
    def _requires(self, importer: str) -> list[str]:
        parsed = read_source(self.files, importer)
        imports = find_imports(parsed.tree.root_node, parsed.source) if parsed else []
        return [target.module for found in imports for target in self.resolve(importer, found)]

    def _project_of(self, folder: str) -> str:
        return next((above for above in upwards(folder) if self._is_project(above)), "")

    @memoised
    def _is_project(self, folder: str) -> bool:
        entries = self.files.entries(folder)
        return "Gemfile" in entries or any(name.endswith(".gemspec") for name in entries)
