"""Where a Java import leads. A file stands for its class, and the graph joins packages."""

from collections.abc import Iterator

from tiergate.languages.java.imports import find_imports
from tiergate.languages.layout import (
    child,
    memoised,
    parent,
    projects_around,
    subfolders,
    upwards,
)
from tiergate.languages.manifests import read_source
from tiergate.languages.modules import Import, Resolver, Target

_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "build.xml")
_SOURCE_FOLDERS = ("src/main/java", "src", "java")


class JavaResolver(Resolver):
    def resolve(self, importer: str, imported: Import) -> tuple[Target, ...]:
        if imported.specifier.partition(".")[0] == "java":
            return ()
        found = (self._target(importer, imported.specifier, *pair) for pair in imported.names)
        return tuple(target for target in found if target and target.module != importer)

    def implicit(self, importer: str, name: str) -> Target | None:
        beside = child(parent(importer), f"{name}.java")
        if self.files.is_file(beside):
            return None if beside == importer else Target(beside, (("", name),))
        packages = self._wildcards(importer)
        return next(filter(None, (self._target(importer, at, name, name) for at in packages)), None)

    def unit_of(self, module: str) -> str:
        return parent(module) if module.endswith(".java") else module

    def tolerates_cycle(self, importer: str, module: str) -> bool:
        """A package and those inside it are one component, unless it is the whole program's."""
        outer, inner = sorted(map(self.unit_of, (importer, module)), key=len)
        return inner.startswith(f"{outer}/") and len(self.files.entries(parent(outer))) > 1

    @memoised
    def files_of(self, unit: str) -> tuple[str, ...]:
        if unit.endswith(".java"):
            return (unit,)
        names = (name for name, is_folder in self.files.entries(unit).items() if not is_folder)
        return tuple(child(unit, name) for name in names if name.endswith(".java"))

    def _target(self, importer: str, specifier: str, name: str, local: str) -> Target | None:
        parts = (*specifier.split("."), name)
        for root in self._roots_with(parent(importer), parts[0]):
            if found := self._locate(root, parts):
                module, member = found
                return Target(module, ((member, local),), _internal(importer, module, parts))
        return None

    @memoised
    def _locate(self, root: str, parts: tuple[str, ...]) -> tuple[str, str] | None:
        """Return the class's file and the member named in it, or a package's folder and `*`."""
        folder = root
        for index, part in enumerate(parts):
            entries = self.files.entries(folder)
            if part == "*":
                return (folder, "*") if self.files_of(folder) else None
            if f"{part}.java" in entries:
                rest = parts[index + 1 :]
                return child(folder, f"{part}.java"), "*" if "*" in rest else ".".join(rest)
            if not entries.get(part):
                break
            folder = child(folder, part)
        return None

    @memoised
    def _roots_with(self, folder: str, head: str) -> tuple[str, ...]:
        return tuple(root for root in self._roots(folder) if self.files.entries(root).get(head))

    @memoised
    def _roots(self, folder: str) -> tuple[str, ...]:
        """List source roots: whatever holds the folder, its module's, then other modules'."""
        project = next((above for above in upwards(folder) if self._is_project(above)), "")
        own = (*upwards(folder), *self._source_roots(project))
        return tuple(dict.fromkeys((*own, *self._roots_around(project))))

    @memoised
    def _roots_around(self, project: str) -> tuple[str, ...]:
        others = projects_around(self.files, project, self._is_project)
        return tuple(root for other in others for root in self._source_roots(other))

    def _source_roots(self, project: str) -> Iterator[str]:
        yield from (child(project, name) for name in _SOURCE_FOLDERS)
        yield from (f"{at}/java" for at in subfolders(self.files, child(project, "src")))

    def _is_project(self, folder: str) -> bool:
        entries = self.files.entries(folder)
        # Gradle's subprojects need no build file of their own.
        has_sources = "src" in entries and "main" in self.files.entries(child(folder, "src"))
        return has_sources or any(name in entries for name in _BUILD_FILES)

    @memoised
    def _wildcards(self, importer: str) -> list[str]:
        parsed = read_source(self.files, importer)
        imports = find_imports(parsed.tree.root_node, parsed.source) if parsed else []
        return [found.specifier for found in imports if found.names == (("*", "*"),)]


def _internal(importer: str, module: str, parts: tuple[str, ...]) -> str:
    """`a.b.internal` belongs to `a.b` and all below it, in whichever source root."""
    above, found, _ = f"/{'/'.join(parts)}".rpartition("/internal/")
    if not found or f"{above}/" in f"/{importer}":
        return ""
    return f"{module} is internal to {above[1:].replace('/', '.')}"
