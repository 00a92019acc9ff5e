"""What an action acts on, and how the other values in a test before it are used."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tiergate.analysis.flow.origins import Origin, origins, outside
from tiergate.analysis.flow.parts import local_parts_of
from tiergate.analysis.safety.guards import GuardCondition, is_about
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node

READS = (Kind.NAME, Kind.MEMBER, Kind.INDEX)
_TESTERS = (Kind.IF, Kind.ASSERT, Kind.PARAMETER, Kind.DECLARE, Kind.ASSIGN)


class TargetValues(NamedTuple):
    """The values that an action acts on. A test of these is no confirmation."""

    origins: list[Origin]
    nodes: frozenset[Node]
    names: set[str]


NO_TARGET = TargetValues([], frozenset(), set())


def target_values(file: SourceFile, values: Iterable[Node], found: list[Origin]) -> TargetValues:
    nodes = frozenset(node for value in values for node in local_parts_of(file, value))
    names = {node.text for node in nodes if node.kind in (Kind.NAME, Kind.MEMBER)}
    return TargetValues([o for o in outside(found) if None not in o.passed], nodes, names)


def other_inputs(guard: GuardCondition, target: TargetValues) -> list[Node]:
    """Return the test's outside operands that have no part in the target."""
    return [
        operand
        for operand in guard.operands
        if outside(guard.origins_of(operand)) and not is_about(guard, [operand], target.origins)
    ]


def is_only_tested(guard: GuardCondition, value: Node) -> bool:
    """Say whether a value is used only in tests, here and in the helper's caller."""
    if not all(map(_is_tested_or_bound, _uses(guard.file, value))):
        return False
    if not guard.stack or value.kind is not Kind.NAME:
        return True
    file, call, _ = guard.stack[0]
    mine = set(guard.origins_of(value))
    given = [argument for argument in call.arguments if mine & set(origins(file, argument))]
    return all(use in given or _is_tested_or_bound(use) for g in given for use in _uses(file, g))


def _uses(file: SourceFile, value: Node) -> Iterator[Node]:
    function = value.enclosing(Kind.FUNCTION) or file.scopes.root
    alike = _reads_in(file, function).get(file.text(value), ())
    return (node for node in alike if node is not value)


@remembered
def _reads_in(file: SourceFile, function: Node) -> dict[str, list[Node]]:
    found: dict[str, list[Node]] = {}
    for node in function.walk():
        if node.kind in READS or (node.kind is Kind.CALL and node.line == node.end_line):
            found.setdefault(file.text(node), []).append(node)
    return found


def _is_tested_or_bound(use: Node) -> bool:
    for holder in use.ancestors():
        if holder.kind in _TESTERS:
            return holder.first is use
        if holder.kind in (Kind.BLOCK, Kind.FUNCTION):
            return False
        use = holder
    return False
