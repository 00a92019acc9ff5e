"""Where a Rust path leads. Modules are followed from file to file, by their names."""

from tiergate.languages.layout import base_name, child, internal_to, memoised, parent
from tiergate.languages.manifests import read_source
from tiergate.languages.modules import Files, Import, Resolver, Target
from tiergate.languages.rust.crates import Crates
from tiergate.languages.scanning import field_text

_STANDARD = frozenset({"alloc", "core", "std"})


class RustResolver(Resolver):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._crates = Crates(files)

    def resolve(self, importer: str, imported: Import) -> tuple[Target, ...]:
        head, *path = imported.specifier.split("::")
        start = self._start(importer, head)
        if start is None:
            return ()
        names: dict[str, list[tuple[str, str]]] = {}
        for name, local in imported.names:
            module, item = self._descend(start, [*path, name] if name else path)
            if module is not None and module != importer:
                names.setdefault(module, []).append((item, local))
        return tuple(
            Target(module, tuple(taken), internal_to(importer, module))
            for module, taken in names.items()
        )

    def implicit(self, importer: str, name: str) -> Target | None:
        module = self._submodule(importer, name) or self._crates.library(importer, name)
        return Target(module, (("", name),)) if module and module != importer else None

    def tolerates_cycle(self, importer: str, module: str) -> bool:
        root, other = self._root(importer), self._root(module)
        return parent(root) == parent(other)  # a library and its binary may share their modules

    def _start(self, importer: str, head: str) -> str | None:
        if head == "crate":
            return self._root(importer)
        if head == "self":
            return importer
        if head == "super":
            return self._above(importer)
        if module := self._submodule(importer, head):
            return module
        return None if head in _STANDARD else self._crates.library(importer, head)

    def _descend(self, module: str, path: list[str]) -> tuple[str | None, str]:
        """Follow a path as far as it names files. Return the last one, and the item in it."""
        for index, name in enumerate(path):
            step = self._above(module) if name == "super" else self._submodule(module, name)
            if step is None:
                return None if name == "super" else module, ".".join(path[index:])
            module = step
        return module, ""

    @memoised
    def _submodule(self, module: str, name: str) -> str | None:
        owns_folder = base_name(module) == "mod.rs" or self._crates.starts_crate(module)
        folder = parent(module) if owns_folder else module.removesuffix(".rs")
        path = child(folder, name.removeprefix("r#"))
        found = next(filter(self.files.is_file, (f"{path}.rs", f"{path}/mod.rs")), None)
        return None if found is None or base_name(found) in ("lib.rs", "main.rs") else found

    @memoised
    def _above(self, module: str) -> str | None:
        """Return the file that declares a module."""
        path = module.removesuffix(".rs").removesuffix("/mod")
        if base_name(module) != "mod.rs" and self._crates.starts_crate(module):
            return None
        folder = parent(path)
        usual = (child(folder, "mod.rs"), child(folder, "lib.rs"), child(folder, "main.rs"))
        candidates = [f"{folder}.rs", *usual, *self._crates.listed_roots(folder)]
        found = [file for file in dict.fromkeys(candidates) if self.files.is_file(file)]
        found = [file for file in found if file != module]
        if len(found) > 1:
            found = [file for file in found if base_name(path) in self._declared(file)] or found
        return found[0] if found else None

    @memoised
    def _root(self, module: str) -> str:
        seen = set()
        while module not in seen and (above := self._above(module)):
            seen.add(module)
            module = above
        return module

    @memoised
    def _declared(self, module: str) -> set[str]:
        parsed = read_source(self.files, module)
        items = parsed.tree.root_node.children if parsed else []
        return {field_text(item, "name") for item in items if item.type == "mod_item"}
