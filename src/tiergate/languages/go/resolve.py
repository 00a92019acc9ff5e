"""Where a Go import leads. A module of the graph is a package's folder."""

from collections.abc import Iterator

from tiergate.languages.layout import child, follow, holds, memoised, nearest, parent, upwards
from tiergate.languages.manifests import read_text
from tiergate.languages.modules import Import, Resolver, Target

_RELATIVE = (".", "..")


class GoResolver(Resolver):
    def resolve(self, importer: str, imported: Import) -> tuple[Target, ...]:
        own = parent(importer)
        package = self._package(own, imported.specifier)
        if package is None or package == own:
            return ()
        return (Target(package, imported.names, _internal(own, package)),)

    def unit_of(self, module: str) -> str:
        return parent(module) if self.files.is_file(module) else module

    @memoised
    def files_of(self, unit: str) -> tuple[str, ...]:
        return tuple(
            child(unit, name)
            for name, is_folder in self.files.entries(unit).items()
            if not is_folder
            and name.endswith(".go")
            and not name.endswith("_test.go")
            and not name.startswith(("_", "."))
        )

    def _package(self, folder: str, path: str) -> str | None:
        if path.partition("/")[0] in _RELATIVE:
            package = follow(folder, path)
            return package if package is not None and self.files_of(package) else None
        for prefix, root in self._modules(folder):
            if holds(prefix, path):
                package = child(root, path[len(prefix) + 1 :])
                if self.files_of(package) and self._answers_to(package, root, path):
                    return package
        return None

    def _answers_to(self, package: str, root: str, path: str) -> bool:
        """A folder in a nested module goes by that module's path, not by the outer one's."""
        owner = nearest(self.files, package, "go.mod")
        if owner is None or owner == root:
            return True
        return child(self._module_path(owner), package[len(owner) :].lstrip("/")) == path

    @memoised
    def _modules(self, folder: str) -> list[tuple[str, str]]:
        """List the path and folder of each module that a folder can see, longest path first."""
        found = [module for above in upwards(folder) for module in self._declared_in(above)]
        return sorted((module for module in found if module[0]), key=lambda m: -len(m[0]))

    @memoised
    def _declared_in(self, folder: str) -> list[tuple[str, str]]:
        found = [(self._module_path(folder), folder)]
        for verb, *words in self._directives(folder, "go.work") + self._directives(
            folder, "go.mod"
        ):
            target = follow(folder, words[-1])
            if target is None:
                continue
            if verb == "use":
                found.append((self._module_path(target), target))
            elif verb == "replace" and words[-1].partition("/")[0] in _RELATIVE:
                found.append((words[0], target))
        return found

    @memoised
    def _module_path(self, folder: str) -> str:
        directives = self._directives(folder, "go.mod")
        return next((words[1] for words in directives if words[0] == "module"), "")

    @memoised
    def _directives(self, folder: str, name: str) -> list[list[str]]:
        if name not in self.files.entries(folder):
            return []
        return list(_directives(read_text(self.files, child(folder, name))))


def _directives(content: str) -> Iterator[list[str]]:
    """Yield a verb and its arguments for each directive, those in a block too."""
    block: list[str] = []
    for line in content.splitlines():
        code = line.partition("//")[0].replace("(", " ( ").replace("=>", " ")
        words = [word.strip('"`') for word in code.split()]
        if words[-1:] == ["("]:
            block = words[:1]
        elif words == [")"]:
            block = []
        elif words and len(block + words) > 1:
            yield block + words


def _internal(importer: str, package: str) -> str:
    above, found, _ = f"/{package}/".rpartition("/internal/")
    owner = above[1:]
    return f"{package} is internal to {owner}/" if found and not holds(owner, importer) else ""
