"""What manifests and lock files say, whatever the ecosystem. Versions play no part."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple, Protocol

from tiergate.languages.modules import Files


class Dependency(NamedTuple):
    name: str
    manifest: str
    line: int  # on the side that declares it
    # The packages that it makes be installed, itself included; None when no lock file tells.
    brings: int | None
    is_estimate: bool = False  # it is a share of what several new dependencies bring together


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

    def declare(
        self, name: str, *, run_time: bool, written: str = "", extras: Iterable[str] = ()
    ) -> None:
        for each in with_extras(name, extras) if name else ():
            if run_time:
                self.run_time.setdefault(each, written or name)
            else:
                self.others.add(each)


class Lock:
    """What is installed on Linux on x86-64. One fixed platform gives everyone the same verdict."""

    def __init__(self, *, has_graph: bool = True) -> None:
        self.has_graph = has_graph  # it says which package needs which
        self.needs: dict[str, set[str]] = {}  # by package, and by extra: `name[extra]`
        self.shipped: set[str] = set()  # all but those for development or for another platform

    def add(self, name: str, needs: Iterable[str] = (), *, shipped: bool = True) -> None:
        if name:
            self.needs.setdefault(name, set()).update(needs)
            if shipped:
                self.shipped.add(name)

    def attribute(self, names: Sequence[str]) -> dict[str, set[str]]:
        """Give each package that the named ones need to just one of them, in linear time.

        One that another needs takes its packages first, so a plug-in is not charged for its
        framework. What two unrelated ones share goes to the one that is named first.
        """
        wanted, taken = set(names), set[str]()
        shares = {}
        for name in self._needs_first(names, set()):
            if name in wanted:
                shares[name] = set(self._needs_first([name], taken))
        return shares

    def _needs_first(self, names: Iterable[str], seen: set[str]) -> Iterator[str]:
        """Yield each package that is not yet `seen` after those that it needs, and add it there."""
        path = [("", iter(names))]
        while path:
            package, needs = path[-1]
            need = next((each for each in needs if each not in seen), None)
            if need is not None:
                seen.add(need)
                path.append((need, iter(sorted(self.needs.get(need, ())))))
            else:
                path.pop()
                if path:
                    yield package


class Reader(Protocol):
    """A module of `ecosystems/`. Both functions raise UnreadableError for a damaged file."""

    def read_manifest(self, source: PackageFile) -> Manifest: ...

    def read_lock(self, source: PackageFile) -> Lock: ...


def with_extras(name: str, extras: Iterable[str]) -> list[str]:
    """Name a package and each of its extras (features, in Cargo), which have needs of their own."""
    return [name, *(f"{name}[{extra}]" for extra in extras)]


def without_extras(name: str) -> str:
    return name.partition("[")[0]


def folders_above(path: str) -> Iterator[str]:
    """Yield the folder that holds a path, and each above it up to the root."""
    while path:
        path = posixpath.dirname(path)
        yield path
