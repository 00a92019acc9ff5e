"""What a language must say about imports."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol


class Files(Protocol):
    """One side of a change. Paths are relative to the root, which is ""."""

    def is_file(self, path: str) -> bool: ...

    def entries(self, folder: str) -> Mapping[str, bool]:
        """Map each name in a folder to whether it is a folder. Empty if there is no such folder."""

    def read(self, path: str) -> bytes | None: ...


class Import(NamedTuple):
    """One imported module, as written. Plain values only, since it is cached by blob id."""

    specifier: str  # "os.path", "..util", "./risk", "crate::walk"
    # (imported, local) pairs. "" imports the module itself; ("*", "*") all that it holds.
    # Destructuring can make `imported` dotted. A path used with no statement is its own `local`.
    names: tuple[tuple[str, str], ...]
    line: int
    end_line: int
    type_only: bool = False  # gone at run time
    deferred: bool = False  # runs when a function is called, not when the module loads


class Target(NamedTuple):
    """A module of the repository that an import leads to."""

    module: str  # a file; in Go, the package's folder ("" for the root)
    names: tuple[tuple[str, str], ...]  # as in `Import`, relative to this module
    private: str = ""  # why the importer has no right to it, if it has none


class Resolver:
    """Resolves one language's imports on one side of a change, reading only what it must."""

    def __init__(self, files: Files) -> None:
        self.files = files

    def resolve(self, importer: str, imported: Import) -> tuple[Target, ...]:
        """Return the repository's modules that an import loads: none for a third party's."""
        raise NotImplementedError

    @property
    def has_implicit_names(self) -> bool:
        return type(self).implicit is not Resolver.implicit

    def implicit(self, importer: str, name: str) -> Target | None:
        """Find the module of a class that is usable by its bare name, with no import of it."""
        return None

    def unit_of(self, module: str) -> str:
        """Return the node of the import graph that holds a file or module: its package, in Java."""
        return module

    def files_of(self, unit: str) -> tuple[str, ...]:
        """Return the code files of a unit or of a `Target.module`."""
        return (unit,)

    def tolerates_cycle(self, importer: str, module: str) -> bool:
        """Say whether the language makes a cycle between the two harmless, as in a Rust crate."""
        return False
