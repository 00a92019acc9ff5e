"""Where a Python import leads."""

import re
import sys
from collections.abc import Iterator

from tiergate.languages.layout import (
    base_name,
    child,
    follow,
    holds,
    internal_to,
    memoised,
    parent,
    projects_around,
    upwards,
)
from tiergate.languages.manifests import read_text
from tiergate.languages.modules import Import, Resolver, Target

_Names = tuple[tuple[str, str], ...]

_INIT = "__init__.py"
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg", "manage.py")
_REQUIREMENT = (
    r"""(?m)(?:^|[\[,])[ \t]*["']?([A-Za-z][\w-]*) *(?:$|["'\[<>~!;]|==|= *["{][\d^~*v>])"""
)
_SOURCE_FOLDERS = ("src", "lib", "python")
# Loaded before `sys.path` is searched, so nothing shadows them.
_PRELOADED = frozenset({"abc", "codecs", "io", "os", "site", "stat", *sys.builtin_module_names})


class PythonResolver(Resolver):
    def resolve(self, importer: str, imported: Import) -> tuple[Target, ...]:
        dotted = imported.specifier.lstrip(".")
        dots = len(imported.specifier) - len(dotted)
        if dots:
            package = follow(parent(importer), "../" * (dots - 1))
            if package is None:
                return ()
            return self._seen_from(importer, self._targets(package, dotted, imported.names))
        head = dotted.partition(".")[0]
        for root in self._roots_with(parent(importer), head):
            if targets := self._targets(root, dotted, imported.names):
                return self._seen_from(importer, targets, self._top_level(root, targets[0].module))
        return ()

    @memoised
    def _targets(self, root: str, dotted: str, names: _Names) -> tuple[Target, ...]:
        """Split the names into submodules and what the module itself holds."""
        path = child(root, dotted.replace(".", "/"))
        module = self._module_at(path) if dotted else self._init_of(path)
        may_have_submodules = module is None or base_name(module) == _INIT
        targets, own = [], []
        for name, local in names:
            submodule = self._module_at(child(path, name)) if name and may_have_submodules else None
            if submodule:
                targets.append(Target(submodule, (("", local),)))
            else:
                own.append((name, local))
        if module and (own or not names):
            targets.append(Target(module, tuple(own)))
        return tuple(targets)

    def _module_at(self, path: str) -> str | None:
        return self._init_of(path) or (f"{path}.py" if self.files.is_file(f"{path}.py") else None)

    @memoised
    def _init_of(self, folder: str) -> str | None:
        return child(folder, _INIT) if _INIT in self.files.entries(folder) else None

    @memoised
    def _roots_with(self, folder: str, head: str) -> tuple[str, ...]:
        """Return the folders that may hold a top-level name, in the order they are searched."""
        if head in sys.stdlib_module_names:
            project = self._project_of(folder)
            shadows = head not in _PRELOADED and not self._init_of(project)
            return (project,) if shadows and self._module_at(child(project, head)) else ()
        near = self._holding(self._search_path(folder), head)
        near = tuple(root for root in near if not self._only_shares_a_name(root, head))
        if near and self._module_at(child(near[0], head)):
            return near
        return near + self._holding(self._other_projects(self._project_of(folder)), head)

    def _only_shares_a_name(self, root: str, head: str) -> bool:
        """Say whether a module in a plain folder is named after a library that is installed.

        Such a folder is only a guess at `sys.path`. It may as well be a namespace package.
        """
        project = self._project_of(root)
        if root in self._with_source_folders(project):
            return False
        is_in_a_package = any(
            self._init_of(above)
            for above in upwards(root)
            if above != project and holds(project, above)
        )
        return is_in_a_package or head.lower() in self._libraries(project)

    @memoised
    def _libraries(self, project: str) -> frozenset[str]:
        """The names that start a requirement in the manifests of a project, or of those above."""
        texts = (
            read_text(self.files, child(folder, name))
            for folder in upwards(project)
            for name in self.files.entries(folder)
            if name in _PROJECT_FILES or (name.startswith("requirements") and name.endswith(".txt"))
        )
        names = (name for text in texts for name in re.findall(_REQUIREMENT, text))
        return frozenset(name.lower().replace("-", "_") for name in names)

    @memoised
    def _holding(self, roots: tuple[str, ...], head: str) -> tuple[str, ...]:
        """Keep the roots that hold the name. As in Python, namespace packages come last."""
        found = [
            root
            for root in roots
            if (entries := self.files.entries(root)).get(head) or f"{head}.py" in entries
        ]
        return tuple(sorted(found, key=lambda root: not self._module_at(child(root, head))))

    @memoised
    def _search_path(self, folder: str) -> tuple[str, ...]:
        """Guess `sys.path` for a folder's files: each folder above them that is no package."""
        roots = (
            root
            for above in upwards(folder)
            if not self._init_of(above) or self._is_project(above)
            for root in self._with_source_folders(above)
        )
        return tuple(dict.fromkeys(roots))

    @memoised
    def _other_projects(self, project: str) -> tuple[str, ...]:
        others = projects_around(self.files, project, self._is_project)
        return tuple(root for other in others for root in self._with_source_folders(other))

    def _with_source_folders(self, folder: str) -> Iterator[str]:
        yield folder
        entries = self.files.entries(folder)
        for name in _SOURCE_FOLDERS:
            # A stray `__init__.py` in src/ is common, while lib/ is often a real package.
            if entries.get(name) and (name == "src" or not self._init_of(child(folder, name))):
                yield child(folder, name)

    @memoised
    def _is_project(self, folder: str) -> bool:
        entries = self.files.entries(folder)
        if _INIT in entries:  # a package may have a module called setup
            return not folder or "pyproject.toml" in entries or "manage.py" in entries
        return not folder or any(name in entries for name in _PROJECT_FILES)

    @memoised
    def _project_of(self, folder: str) -> str:
        return next(above for above in upwards(folder) if self._is_project(above))

    @memoised
    def _top_level(self, root: str, module: str) -> str:
        """Return the top-level package that holds a module, or the module if it stands alone."""
        top = child(root, module[len(root) :].lstrip("/").partition("/")[0])
        if base_name(top) == "src" and not self._init_of(top):
            return self._top_level(top, module)
        return top

    def _seen_from(
        self, importer: str, targets: tuple[Target, ...], top: str = ""
    ) -> tuple[Target, ...]:
        # Lone modules in one folder are scripts of one program, not packages of their own.
        foreign = not holds(top, importer) and not (
            top.endswith(".py") and parent(top) == parent(importer)
        )
        seen = []
        for target in targets:
            if target.module != importer:
                why = (foreign and _underscored(target, top)) or internal_to(
                    importer, target.module
                )
                seen.append(target._replace(private=why) if why else target)
        return tuple(seen)


def _underscored(target: Target, top: str) -> str:
    modules = target.module[len(top) :].removesuffix(".py").split("/")
    for name in (*modules, *(name for name, _ in target.names)):
        is_dunder = name.startswith("__") and name.endswith("__")
        if name.startswith("_") and name != "_" and not is_dunder:  # `_` is gettext
            return f"{name} is private to {base_name(top).removesuffix('.py')}"
    return ""
