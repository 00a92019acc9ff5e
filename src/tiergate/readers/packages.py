"""What manifests and lock files say, whatever the ecosystem. Versions play no part."""

import posixpath
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple, Protocol

from tiergate.languages.modules import Files


class Dependency(NamedTuple):
    name: str
    manifest: str
    line: int  # on the side that declares it
    # Packages that came into the lock file with it, or left with it, itself included.
    # None when no lock file tells.
    brings: int | None


class PackageFile(NamedTuple):
    """A manifest or lock file, with access to the other files that it may inherit from."""

    path: str
    text: str
    files: Files
    changed: Set[str]  # the paths of the whole change


class Manifest:
    def __init__(self, own_name: str = "", *, is_computed: bool = False, is_lock: bool = False):
        self.own_name = own_name
        self.is_computed = is_computed  # it may declare more, which only running it would show
        self.is_lock = is_lock  # named like a manifest, written by a tool
        self.run_time: dict[str, str] = {}  # each name, and the word that it is written as
        self.others: set[str] = set()  # for development, optional, or a local folder

    def declare(self, name: str, *, run_time: bool, written: str = "") -> None:
        if name and run_time:
            self.run_time.setdefault(name, written or name)
        elif name:
            self.others.add(name)


class Lock:
    def __init__(self) -> None:
        self.needs: dict[str, set[str]] = {}  # empty sets where the file keeps no graph
        self.shipped: set[str] = set()  # all but those marked as for development

    def add(self, name: str, needs: Iterable[str] = (), *, shipped: bool = True) -> None:
        if name:
            self.needs.setdefault(name, set()).update(needs)
            if shipped:
                self.shipped.add(name)

    def reach(self, names: Iterable[str]) -> set[str]:
        """Return the packages named and all that they need."""
        reached = set(names)
        pending = list(reached)
        while pending:
            found = self.needs.get(pending.pop(), set()) - reached
            reached |= found
            pending += found
        return reached


class Reader(Protocol):
    """A module of `ecosystems/`. Both functions raise UnreadableError for a damaged file."""

    def read_manifest(self, source: PackageFile) -> Manifest: ...

    def read_lock(self, source: PackageFile) -> Lock: ...


def folders_above(path: str) -> Iterator[str]:
    """Yield the folder that holds a path, and each above it up to the root."""
    while path:
        path = posixpath.dirname(path)
        yield path
