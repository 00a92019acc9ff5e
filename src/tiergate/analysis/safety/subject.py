"""What an action acts on, and how the other values in a test before it are used."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.analysis.flow import feeding
from tiergate.analysis.origins import Origin, origins, outside
from tiergate.analysis.safety.demands import Demand, is_about
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import Kind, Node

READS = (Kind.NAME, Kind.MEMBER, Kind.INDEX)
_TESTERS = (Kind.IF, Kind.ASSERT, Kind.PARAMETER, Kind.DECLARE, Kind.ASSIGN)


class Subject(NamedTuple):
    """What an action acts on. Nothing about that can confirm the action."""

    origins: list[Origin]
    nodes: frozenset[Node]
    names: set[str]


def subject_of(file: SourceFile, values: list[Node], found: list[Origin]) -> Subject:
    nodes = frozenset(node for value in values for node in feeding(file, value))
    names = {node.text for node in nodes if node.kind in (Kind.NAME, Kind.MEMBER)}
    return Subject([o for o in outside(found) if None not in o.passed], nodes, names)


def side_values(demand: Demand, subject: Subject) -> list[Node]:
    """The operands that come from outside and have no part in the target."""
    return [
        operand
        for operand in demand.operands
        if outside(demand.origins_of(operand)) and not is_about(demand, [operand], subject.origins)
    ]


def is_only_tested(demand: Demand, value: Node) -> bool:
    """In a helper, what the caller gives for it must serve nothing else there either."""
    if not all(map(_is_tested_or_bound, _uses(demand.file, value))):
        return False
    if not demand.entries or value.kind is not Kind.NAME:
        return True
    file, call, _ = demand.entries[0]
    mine = set(demand.origins_of(value))
    given = [argument for argument in call.arguments if mine & set(origins(file, argument))]
    return all(use in given or _is_tested_or_bound(use) for g in given for use in _uses(file, g))


def _uses(file: SourceFile, value: Node) -> Iterator[Node]:
    function, written = value.enclosing(Kind.FUNCTION) or file.scopes.root, file.text(value)
    alike = (n for n in function.walk() if n.kind is value.kind and n.text == value.text)
    return (node for node in alike if node is not value and file.text(node) == written)


def _is_tested_or_bound(use: Node) -> bool:
    for holder in use.ancestors():
        if holder.kind in _TESTERS:
            return holder.children[0] is use
        if holder.kind in (Kind.BLOCK, Kind.FUNCTION):
            return False
        use = holder
    return False
