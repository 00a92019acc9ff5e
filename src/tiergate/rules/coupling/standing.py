"""The import cycles that stand in a tree. Modules that all lead to each other are one finding."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from tiergate.analysis.graph import shortest_path
from tiergate.analysis.imports import Edge
from tiergate.analysis.side import Side
from tiergate.config.model import Rule
from tiergate.model import Finding, Place
from tiergate.rules.coupling.check import cycle_violation
from tiergate.rules.coupling.cycles import Cycle

_Imports = Mapping[str, Mapping[str, Edge]]  # by the importing unit, then the imported one


def check(
    side: Side, paths: Sequence[str], rule: Rule, set_aside: Callable[[str, Place], bool]
) -> Iterator[Finding]:
    edges = [
        Edge(file, link, (file.path, link.target.module))
        for file in filter(None, map(side.file, paths))
        for link in file.load_time_links
        if not file.resolver.tolerates_cycle(file.path, link.target.module)
    ]
    # A waiver takes its own import out of the graph, and leaves the rest of a tangle standing.
    tangled = (edge for tangle in _tangles(edges) for edge in tangle)
    for tangle in _tangles([edge for edge in tangled if not set_aside(rule.code, _place(edge))]):
        imports = _imports(tangle)
        cycles = [
            _shortest_cycle(edge, imports)
            for edge in tangle
            if side.config.rule_at(rule.code, edge.file.path).enabled
        ]
        if cycles:
            cycle = min(cycles, key=lambda each: len(each.units))
            others = tuple(edge for edge in tangle if edge is not cycle.edge)
            found = cycle_violation(rule, cycle._replace(others=others))
            more = f"; {len(imports)} modules are tangled in all"
            is_wider = len(imports) >= len(cycle.units)
            yield found._replace(message=found.message + more * is_wider, amount=len(imports))


def _place(edge: Edge) -> Place:
    return Place(edge.file.path, edge.link.statement.line, edge.link.statement.end_line)


def _imports(edges: Sequence[Edge]) -> _Imports:
    imports: dict[str, dict[str, Edge]] = {}
    for edge in edges:
        importer, imported = edge.units
        imports.setdefault(importer, {}).setdefault(imported, edge)
    return imports


def _shortest_cycle(edge: Edge, imports: _Imports) -> Cycle:
    importer, imported = edge.units
    way_back = shortest_path([imported], {importer}, lambda unit: list(imports[unit]))
    return Cycle(edge, [importer, *way_back])


def _tangles(edges: Sequence[Edge]) -> list[list[Edge]]:
    """Group the imports within each strongly connected component, by Kosaraju's algorithm."""
    following: dict[str, list[str]] = {}
    leading: dict[str, list[str]] = {}
    for importer, imported in (edge.units for edge in edges):
        following.setdefault(importer, []).append(imported)
        leading.setdefault(imported, []).append(importer)
    seen: set[str] = set()
    order = [unit for start in following for unit in _in_postorder(start, following, seen)]
    seen.clear()
    root = {unit: start for start in order[::-1] for unit in _in_postorder(start, leading, seen)}
    tangles: dict[str, list[Edge]] = {}
    for edge in edges:
        importer, imported = edge.units
        if importer != imported and root[importer] == root[imported]:
            tangles.setdefault(root[importer], []).append(edge)
    return list(tangles.values())


def _in_postorder(start: str, following: Mapping[str, list[str]], seen: set[str]) -> Iterator[str]:
    stack = [] if start in seen else [(start, iter(following.get(start, ())))]
    seen.add(start)
    while stack:
        unit = next((each for each in stack[-1][1] if each not in seen), None)
        if unit is None:
            yield stack.pop()[0]
        else:
            seen.add(unit)
            stack.append((unit, iter(following.get(unit, ()))))
