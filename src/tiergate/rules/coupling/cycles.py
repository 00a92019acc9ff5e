"""The import cycles that a change closes and breaks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.graph import Graph
from tiergate.analysis.imports import Edge, edges
from tiergate.analysis.side import Side


class Cycle(NamedTuple):
    edge: Edge
    units: list[str]  # from the importer round to it again
    others: tuple[Edge, ...] = ()  # further imports that close cycles among the same modules
    widens: bool = False  # The imported module was on a cycle before, which now takes in more.


def closed_cycles(comparison: Comparison) -> Iterator[Cycle]:
    former = {new: old for old, new in comparison.renames.items()}
    new = comparison.once(edges).only(at_load=True).after
    return _only_here(new, comparison.after, comparison.before, former)


def broken_cycles(comparison: Comparison) -> Iterator[Cycle]:
    gone = comparison.once(edges).only(at_load=True).before
    return _only_here(gone, comparison.before, comparison.after, comparison.renames)


def _only_here(
    found: list[Edge], here: Side, there: Side, moved: dict[str, str]
) -> Iterator[Cycle]:
    graphs: dict[str, tuple[Graph, Graph]] = {}
    cycles: list[Cycle] = []
    for edge in found:
        language, (importer, imported) = edge.file.blob.language, edge.units
        if language.family not in graphs:
            ours, theirs = (
                Graph(s, s.resolver(language), at_load_only=True) for s in (here, there)
            )
            graphs[language.family] = ours, theirs
        ours, theirs = graphs[language.family]
        way_back = ours.path([imported], {importer}) if importer != imported else []
        if way_back:
            resolver = there.resolver(language)
            renamed = {ours.unit_of(a): resolver.unit_of(b) for a, b in moved.items()}
            units = [unit if theirs.has(unit) else renamed.get(unit, unit) for unit in way_back]
            if not _is_tangle(theirs, [unit for unit in units if theirs.has(unit)]):
                widens = len(units) > 2 and _is_tangle(theirs, units[:2])
                cycles.append(Cycle(edge, [importer, *way_back], widens=widens))
    while cycles:
        shortest = min(cycles, key=lambda cycle: (cycle.widens, len(cycle.units)))
        graph, _ = graphs[shortest.edge.file.blob.language.family]
        cycles.remove(shortest)
        same = [one for one in cycles if _is_tangle(graph, [shortest.units[0], one.units[0]])]
        cycles = [one for one in cycles if one not in same]
        yield shortest._replace(others=tuple(one.edge for one in same))


def _is_tangle(graph: Graph, units: list[str]) -> bool:
    """Say whether these all lead to each other: then one more import among them is no new cycle."""
    ring = zip(units, [*units[1:], *units[:1]], strict=True)
    return len(units) > 1 and all(graph.path([one], {other}) for one, other in ring)
