"""The imports between the repository's modules that a change adds and removes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Sides
from tiergate.analysis.side import Link, SourceFile
from tiergate.languages.modules import Import
from tiergate.model import Role
from tiergate.syntax.tree import Kind, Node


class Edge(NamedTuple):
    file: SourceFile
    link: Link
    ends: tuple[str, str]  # importer and imported, by their paths after the change

    @property
    def module(self) -> str:
        return self.link.target.module

    @property
    def units(self) -> tuple[str, str]:
        return self.file.resolver.unit_of(self.file.path), self.file.resolver.unit_of(self.module)


class Edges(NamedTuple):
    """The run-time imports of the changed source files."""

    before: list[Edge]
    after: list[Edge]

    def only(self, *, at_load: bool = False) -> Sides[list[Edge]]:
        """Those on one side alone, one for each pair of modules."""
        before, after = (
            {e.ends: e for e in reversed(side) if not (at_load and e.link.statement.deferred)}
            for side in self
        )
        return Sides(
            [edge for ends, edge in sorted(before.items()) if ends not in after],
            [edge for ends, edge in sorted(after.items()) if ends not in before],
        )


def edges(comparison: Comparison) -> Edges:
    found, renames = Edges([], []), comparison.renames
    for changed in comparison.source:
        for file, side in zip((changed.before, changed.after), found, strict=True):
            moved = renames if side is found.before else {}
            side += [
                Edge(
                    file, link, (moved.get(file.path, file.path), _moved(link.target.module, moved))
                )
                for link in (file.links if file else ())
                if file and _is_source(file, link.target.module)
            ]
    return found


def _moved(module: str, renames: dict[str, str]) -> str:
    """Follow a file, or a package by any file of it."""
    if module in renames or not renames:
        return renames.get(module, module)
    inside = (new for old, new in renames.items() if old.rpartition("/")[0] == module)
    return next((new.rpartition("/")[0] for new in inside), module)


def _is_source(file: SourceFile, module: str) -> bool:
    return any(file.side.roles.of(path) is Role.SOURCE for path in file.resolver.files_of(module))


def unwritten_edges(
    file: SourceFile, nodes: Iterable[Node], other: SourceFile | None
) -> list[Edge]:
    """Uses of a class that needs no import and that the file's other version does not name."""
    if not file.resolver.has_implicit_names:
        return []
    names = {
        node.text: node.line
        for node in reversed(list(nodes))
        if node.kind is Kind.NAME and node.parent and node.parent.kind is Kind.MEMBER
    }
    return [
        Edge(file, Link(Import(name, target.names, line, line), target), (file.path, target.module))
        for name, line in names.items()
        if name not in file.aliases and not (other and other.holds(name))
        if (target := file.resolver.implicit(file.path, name)) and target.module != file.path
    ]
