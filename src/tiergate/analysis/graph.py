"""The import graph of one side, read only as far as a question leads."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterable

from tiergate.analysis.side import Side
from tiergate.languages.modules import Resolver
from tiergate.model import Role


class Graph:
    """Its nodes are units: files, or packages in the languages that link those."""

    def __init__(self, side: Side, resolver: Resolver, *, at_load_only: bool) -> None:
        self._side = side
        self._resolver = resolver
        self._at_load_only = at_load_only
        self._imported: dict[str, list[str]] = {}

    def imported_by(self, unit: str) -> list[str]:
        if unit not in self._imported:
            files = filter(
                None, map(self._side.file, filter(self._counts, self._resolver.files_of(unit)))
            )
            self._imported[unit] = sorted(
                {
                    self._resolver.unit_of(link.target.module)
                    for file in files
                    for link in (file.load_time_links if self._at_load_only else file.links)
                }
                - {unit}
            )
        return self._imported[unit]

    def unit_of(self, path: str) -> str:
        return self._resolver.unit_of(path)

    def has(self, unit: str) -> bool:
        return any(map(self._side.snapshot.is_file, self._resolver.files_of(unit)))

    def path(self, starts: Iterable[str], ends: Collection[str]) -> list[str]:
        """Return a shortest chain of imports from one of `starts` to one of `ends`, if any."""
        return shortest_path(starts, ends, self.imported_by)

    def _counts(self, path: str) -> bool:
        return not self._at_load_only or self._side.roles.of(path) is not Role.TEST


def shortest_path(
    starts: Iterable[str], ends: Collection[str], following: Callable[[str], list[str]]
) -> list[str]:
    came_from: dict[str, str | None] = dict.fromkeys(starts)
    found = next((unit for unit in came_from if unit in ends), None)
    pending = deque(came_from)
    while pending and found is None:
        unit = pending.popleft()
        for imported in following(unit):
            if imported not in came_from:
                came_from[imported] = unit
                pending.append(imported)
                found = imported if found is None and imported in ends else found
    path = []
    while found is not None:
        path.append(found)
        found = came_from[found]
    return path[::-1]
