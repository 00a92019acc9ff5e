"""In a function that serves several commands, a check made for one does nothing for another."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from tiergate.analysis.flow.origins import Origin, origins, outside
from tiergate.analysis.flow.parts import parts_of
from tiergate.analysis.safety.conditions import Condition, labels_of
from tiergate.analysis.safety.simple_tests import simple_tests
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node


class _Choice(NamedTuple):
    """An outside value, and the texts of which it must be one."""

    value: list[Origin]
    labels: set[str]

    def is_on(self, other: _Choice) -> bool:
        return any(mine.touches(theirs) for mine in self.value for theirs in other.value)


def applies_to(file: SourceFile, call: Node) -> Callable[[Condition], bool]:
    """Return a test that drops the conditions before a call that concern only other commands."""
    around, chosen = set(call.ancestors()), list(_chosen(file, call))
    return lambda condition: (
        not (
            _happens_either_way(file, call, condition.test, around)
            or (chosen and _is_for_others(file, condition, chosen, around))
        )
    )


def _happens_either_way(file: SourceFile, call: Node, test: Node, around: set[Node]) -> bool:
    """`if (a) remove(x, options) else remove(x)` only chooses how."""
    choice = test.parent
    if choice is None or choice.kind is not Kind.IF or choice not in around:
        return False
    start = _opening(file, call)
    return choice.otherwise is not None and all(
        any(_opening(file, other) == start for other in _calls(branch))
        for branch in choice.branches
    )


def _opening(file: SourceFile, call: Node) -> list[str]:
    return [file.text(part) for part in (call.callee, *call.arguments[:1])]


def _calls(branch: Node) -> list[Node]:
    statements = branch.children if branch.kind in (Kind.BLOCK, Kind.RETURN) else [branch]
    return [node for node in statements if node.kind is Kind.CALL]


def _chosen(file: SourceFile, node: Node, up_to: Container[Node] = ()) -> Iterator[_Choice]:
    """The choices of the branches that hold a node."""
    for holder in node.ancestors():
        if holder in up_to:
            return
        if holder.kind is Kind.SWITCH and (labels := labels_of(node)):
            yield _Choice(outside(origins(file, holder.subject)), labels)
        elif holder.kind is Kind.IF and node is holder.then:
            yield from _choices(file, Condition(holder.condition, True))
        node = holder


def _is_for_others(
    file: SourceFile, condition: Condition, chosen: list[_Choice], around: set[Node]
) -> bool:
    """Say whether the condition can refuse only if some other command was chosen."""
    test, holds, _ = condition
    triggers = list(_chosen(file, test, around))
    if holds is not None and test.parent not in around:
        triggers += _choices(file, Condition(test, not holds))
    for own in chosen:
        labels = {label for trigger in triggers if trigger.is_on(own) for label in trigger.labels}
        if labels and labels.isdisjoint(own.labels):
            return True
    return False


@remembered
def _choices(file: SourceFile, condition: Condition) -> list[_Choice]:
    found = []
    for operands in map(_compared, simple_tests(file, condition)):
        fixed = [operand for operand in operands if not outside(origins(file, operand))]
        parts = (part for operand in fixed for part in parts_of(file, operand))
        if labels := {part.text for part in parts if part.kind is Kind.TEXT}:
            found.append(_Choice(outside(origins(file, *operands)), labels))
    return found


def _compared(simple: Condition) -> list[Node]:
    """The operands of `tool == "a"`, `tool in SOME` or `SOME.has(tool)`, where that must hold."""
    test, holds, _ = simple
    if test.kind is Kind.CALL:
        return [test.receiver, *test.arguments] if test.receiver and holds else []
    matching = ("==", "in") if holds else ("!=", "not in")
    return test.children if test.kind is Kind.BINARY and test.text in matching else []
