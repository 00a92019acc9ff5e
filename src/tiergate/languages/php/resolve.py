"""Where a PHP name or `require` leads. A file stands for its class."""

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.languages.layout import (
    child,
    follow,
    internal_to,
    matching_folders,
    memoised,
    nearest,
    parent,
    projects_around,
    upwards,
)
from tiergate.languages.manifests import (
    Table,
    read_json,
    read_source,
    string,
    strings,
    table,
    tables,
)
from tiergate.languages.modules import Import, Resolver, Target
from tiergate.languages.php.imports import namespaces
from tiergate.languages.php.includes import WHOLE_FILE

_MANIFEST = "composer.json"


class _Autoload(NamedTuple):
    prefix: str
    folder: str
    standard: str

    def path_of(self, name: str) -> str:
        if self.standard == "psr-4":
            name = name[len(self.prefix) :]
        else:
            namespace, separator, last = name.rpartition("\\")
            name = namespace + separator + last.replace("_", "\\")
        return child(self.folder, name.strip("\\").replace("\\", "/") + ".php")


class PhpResolver(Resolver):
    def resolve(self, importer: str, imported: Import) -> tuple[Target, ...]:
        folder = parent(importer)
        if imported.names == WHOLE_FILE:
            found = [(self._included(folder, imported.specifier), imported.names)]
        else:
            found = [
                (self._class(folder, f"{imported.specifier}\\{name}".lstrip("\\")), (("", local),))
                for name, local in imported.names
            ]
        return tuple(
            Target(module, names, _internal(importer, module))
            for module, names in found
            if module and module != importer
        )

    def implicit(self, importer: str, name: str) -> Target | None:
        full_names = (f"{at}\\{name}".lstrip("\\") for at in self._namespaces(importer))
        module = next(filter(None, (self._class(parent(importer), at) for at in full_names)), None)
        return Target(module, (("", name),)) if module and module != importer else None

    def _included(self, folder: str, specifier: str) -> str | None:
        roots = [folder]
        if not specifier.startswith(("./", "../")):
            roots.append(self._project_of(folder))  # the usual working directory
        paths = (path for root in roots if (path := follow(root, specifier)))
        return next(filter(self.files.is_file, paths), None)

    @memoised
    def _class(self, folder: str, name: str) -> str | None:
        rules = self._rules(self._project_of(folder))
        paths = (rule.path_of(name) for rule in rules if name.startswith(rule.prefix))
        return next(filter(self.files.is_file, paths), None) or self._unmapped(folder, name)

    def _unmapped(self, folder: str, name: str) -> str | None:
        """Find a class that no rule covers: a file nearby with its name and its namespace."""
        parts = name.split("\\")
        for root in self._likely_roots(folder):
            entries = self.files.entries(root)
            for start, part in enumerate(parts):
                if part in entries or f"{part}.php" in entries:
                    path = child(root, "/".join(parts[start:]) + ".php")
                    if self.files.is_file(path) and "\\".join(parts[:-1]) in self._namespaces(path):
                        return path
        return None

    @memoised
    def _likely_roots(self, folder: str) -> list[str]:
        project = self._project_of(folder)
        listed = strings(table(self._manifest(project), "autoload").get("classmap"))
        others = (follow(project, path) for path in (*listed, "src", "app", "lib"))
        return [root for root in dict.fromkeys((*upwards(folder), *others)) if root is not None]

    @memoised
    def _namespaces(self, file: str) -> list[str]:
        parsed = read_source(self.files, file)
        names = [name for name, _ in namespaces(parsed.tree.root_node)] if parsed else []
        return [name for name in names if name] or [""]

    @memoised
    def _rules(self, project: str) -> list[_Autoload]:
        """List the autoload rules of a project and of its neighbours, longest prefix first."""
        projects = [project, *projects_around(self.files, project, self._is_project)]
        for repository in tables(self._manifest(project).get("repositories")):
            if repository.get("type") == "path":
                projects += matching_folders(self.files, project, string(repository.get("url")))
        rules = (rule for at in dict.fromkeys(projects) for rule in self._own_rules(at))
        return sorted(rules, key=lambda rule: -len(rule.prefix))

    def _own_rules(self, project: str) -> Iterator[_Autoload]:
        for section in ("autoload", "autoload-dev"):
            for standard in ("psr-4", "psr-0"):
                for prefix, paths in table(self._manifest(project), section, standard).items():
                    folders = (follow(project, path) for path in strings(paths))
                    yield from (_Autoload(prefix, at, standard) for at in folders if at is not None)

    def _is_project(self, folder: str) -> bool:
        return _MANIFEST in self.files.entries(folder)

    @memoised
    def _project_of(self, folder: str) -> str:
        return nearest(self.files, folder, _MANIFEST) or ""

    @memoised
    def _manifest(self, project: str) -> Table:
        return read_json(self.files, child(project, _MANIFEST))


def _internal(importer: str, module: str) -> str:
    """Folders follow namespaces here, so the custom is spelt `Internal/` too."""
    return internal_to(importer, module) or internal_to(importer, module, "Internal")
