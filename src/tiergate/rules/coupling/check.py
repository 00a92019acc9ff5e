"""The findings of R8."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.identity import Sides
from tiergate.analysis.imports import Edge, edges, unwritten_edges
from tiergate.analysis.side import Side
from tiergate.config.globs import matches
from tiergate.config.model import Config, Rule
from tiergate.model import Effect, Finding, Place
from tiergate.rules.coupling.cycles import Cycle, broken_cycles, closed_cycles

if TYPE_CHECKING:
    from tiergate.rules.coupling.reaches import Reach


class _Fault(NamedTuple):
    edge: Edge
    kind: str
    message: str
    line: int
    others: tuple[Edge, ...] = ()  # further imports that are part of the same fault
    is_borderline: bool = False


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    before, after = _faults(comparison, rule)
    donors = _donors(comparison)
    new = [fault for fault in after if not any(_carries_on(old, fault, donors) for old in before)]
    for cycle in () if comparison.is_audit else closed_cycles(comparison):  # See standing.py.
        fault = _cycle_fault(cycle)
        if cycle.edge.file.resolver.tolerates_cycle(cycle.edge.file.path, cycle.edge.module):
            yield _finding(rule, Effect.NOTE, fault)
        elif cycle.widens and not comparison.config.strict:
            message = f"{fault.message}; {cycle.units[1]} was already on a cycle"
            new.append(fault._replace(message=message, is_borderline=True))
        else:
            new.append(fault)
    if comparison.config.strict:
        new += _between_existing_modules(comparison, {fault.edge.ends for fault in new})
    for fault in new:
        yield _finding(rule, Effect.VIOLATED, fault)
    mended = [old for old in before if not any(_carries_on(old, fault, donors) for fault in after)]
    for cycle in broken_cycles(comparison):
        if not cycle.edge.file.resolver.tolerates_cycle(cycle.edge.file.path, cycle.edge.module):
            mended.append(_cycle_fault(cycle))
    for fault in mended:
        yield _finding(rule, Effect.IMPROVED, fault._replace(message=f"no longer {fault.message}"))


def measure(comparison: Comparison, findings: Sequence[Finding]) -> int:
    """The net rise in pairs of modules of which one imports the other."""
    gone, new = comparison.once(edges).only()
    waived = sum(found.code == "R8" and found.effect is Effect.WAIVED for found in findings)
    return max(0, len(new) - waived) - len(gone)


def cycle_violation(rule: Rule, cycle: Cycle) -> Finding:
    return _finding(rule, Effect.VIOLATED, _cycle_fault(cycle))


def _cycle_fault(cycle: Cycle) -> _Fault:
    """Name the modules without the folder that they share, which the finding's place shows."""
    folder = posixpath.commonpath([posixpath.dirname(unit) for unit in cycle.units])
    first, *rest = (unit[len(folder) :].lstrip("/") or "." for unit in cycle.units)
    message = f"closes an import cycle: {first} imports {', which imports '.join(rest)}"
    return _fault(cycle.edge, "cycle", message)._replace(others=cycle.others)


def _fault(edge: Edge, kind: str, message: str) -> _Fault:
    return _Fault(edge, kind, message, edge.link.statement.line)


def _finding(rule: Rule, effect: Effect, fault: _Fault) -> Finding:
    edge, statement = fault.edge, fault.edge.link.statement
    related = [Place(next(iter(edge.file.resolver.files_of(edge.module)), edge.module), 1, 1)]
    if fault.line != statement.line:
        related.append(Place(edge.file.path, statement.line, statement.end_line))
    for other in fault.others:
        related.append(
            Place(other.file.path, other.link.statement.line, other.link.statement.end_line)
        )
    found = at(rule, effect, edge.file, fault.line, fault.message, related=tuple(related))
    return found._replace(borderline=fault.is_borderline)


def _donors(comparison: Comparison) -> set[tuple[str, str]]:
    """Pairs of files, of which the first handed functions to the second."""
    renames = comparison.renames
    return {
        (renames.get(old.file.path, old.file.path), new.file.path)
        for old, new in comparison.functions.pairs
    }


def _carries_on(old: _Fault, new: _Fault, donors: set[tuple[str, str]]) -> bool:
    (was_in, was_of), (now_in, now_of) = old.edge.ends, new.edge.ends
    return (
        old.kind == new.kind
        and (was_in == now_in or (was_in, now_in) in donors)
        and (was_of == now_of or (was_of, now_of) in donors)
    )


def _faults(comparison: Comparison, rule: Rule) -> Sides[list[_Fault]]:
    found: Sides[list[_Fault]] = Sides([], [])
    every = comparison.once(edges)
    for side, faults in zip(every, found, strict=True):
        for edge in side:
            if reason := edge.link.target.private:
                names = sorted(name for name, _ in edge.link.target.names if name.startswith("_"))
                faults.append(
                    _fault(edge, f"private {names}", f"imports something private: {reason}")
                )
            if reason := _boundary(comparison.config, edge):
                faults.append(_fault(edge, "boundary", reason))
    for position, side in enumerate(_edges_of_one_side(comparison)):
        # A file may import the same names twice, as at its top and again in a function.
        for edge in {(edge.ends, edge.link.target.names): edge for edge in side[::-1]}.values():
            reach = next(_reaches(comparison, edge, rule, is_new=position == 1), None)
            if reach:
                path = quoted(".".join(reach.path).replace(".[", "["))
                message = f"reads {path}, which is mutable state of {edge.module}"
                found[position].append(_Fault(edge, "state", message, reach.at.line))
    return found


def _edges_of_one_side(comparison: Comparison) -> Sides[list[Edge]]:
    every = comparison.once(edges)
    only = every.only()
    others = {file: other for c in comparison.source for file, other in (c[:2], c[1::-1])}
    found: Sides[list[Edge]] = Sides([], [])
    for position, side in enumerate(found):
        ends = {edge.ends for edge in only[position]}
        side += [edge for edge in every[position] if edge.ends in ends]
        for file, nodes in comparison.touched_code[position]:
            side += unwritten_edges(file, nodes, others[file]) if others[file] else ()
    return found


def _reaches(comparison: Comparison, edge: Edge, rule: Rule, *, is_new: bool) -> Iterator[Reach]:
    functions = comparison.functions
    edits_a_function = any(now.file is edge.file for _, now in functions.pairs)
    if is_new and not (edits_a_function and _existed(comparison.before, edge)):
        return
    # Few changes get this far, and the others are spared the import.
    from tiergate.rules.coupling.reaches import reaches

    depth = comparison.config.rule_at(rule.code, edge.file.path).thresholds["state_depth"]
    for reach in reaches(edge.file, edge.link.target, depth):
        unit = functions.unit_at(edge.file, reach.at.line)
        if not is_new or unit is None or functions.twin(unit):
            yield reach


def _existed(before: Side, edge: Edge) -> bool:
    modules = edge.file.resolver.files_of(edge.module)
    return before.snapshot.is_file(edge.file.path) and any(map(before.snapshot.is_file, modules))


def _between_existing_modules(comparison: Comparison, known: set[tuple[str, str]]) -> list[_Fault]:
    return [
        _fault(
            edge, "strict", f"imports {edge.module}, and the strict profile allows no new import"
        )
        for edge in comparison.once(edges).only().after
        if edge.ends not in known and _existed(comparison.before, edge)
    ]


def _boundary(config: Config, edge: Edge) -> str:
    if not (config.layers or config.forbidden):
        return ""
    importer = edge.file.path
    imported = next(iter(edge.file.resolver.files_of(edge.module)), edge.module)
    for rule in config.forbidden:
        if matches(importer, (rule.importer,)) and matches(imported, (rule.imported,)):
            reason = f": {rule.reason}" if rule.reason else ""
            return f"imports {edge.module}, which the config forbids{reason}"
    ours, theirs = (
        next((rank for rank, globs in enumerate(config.layers) if matches(path, globs)), None)
        for path in (importer, imported)
    )
    if ours is not None and theirs is not None and theirs < ours:
        return f"imports {edge.module}, which is in a higher layer"
    return ""
