"""The conditions that must have been met by the time a piece of code runs."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import takewhile
from typing import NamedTuple

from tiergate.analysis.calls import calls_one_of, results
from tiergate.analysis.identity import Sides, pair_off
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import NEVER_RETURNS, says
from tiergate.syntax.tree import Kind, Node

LOGIC = ("&&", "||", "??")


class Condition(NamedTuple):
    test: Node
    # The truth value that lets the code go on. None for a call that need only return.
    holds: bool | None
    refusal: Node | None = None  # the exit that is taken otherwise


def conditions_before(file: SourceFile, *nodes: Node) -> Iterator[Condition]:
    """Yield the tests around nodes, and the earlier ones that would have left; nearest first."""
    latest: dict[Node, Node] = {}
    for holder, child in dict.fromkeys(step for node in nodes for step in steps_out(node)):
        if holder.kind is Kind.BLOCK:
            latest[holder] = max(child, latest.get(holder, child), key=lambda node: node.start)
        else:
            yield from conditions_around(file, holder, child)
    for block, child in latest.items():
        for earlier in reversed(statements_before(block, child)):
            yield from all_conditions_in(file, earlier)


def differing(files: Sides[SourceFile], tests: Sides[list[Condition]]) -> Sides[list[Condition]]:
    """Set aside the tests that stand on both sides word for word, which is nearly all."""
    wordings = {t: _wording(file, t) for file, side in zip(files, tests, strict=True) for t in side}
    _, gone, new = pair_off(*tests, wordings.get)
    return Sides(gone, new)


def _wording(file: SourceFile, condition: Condition) -> Hashable:
    test = condition.test
    written = file.text(test.subject if test.kind is Kind.SWITCH else test)
    return "".join(written.split()), condition.holds


def steps_out(node: Node) -> Iterator[tuple[Node, Node]]:
    """Yield each holder of a node, with its child on the way, as far as tests can guard it."""
    in_function = node.enclosing(Kind.FUNCTION) is not None
    for holder in node.ancestors():
        if holder.kind is Kind.CLASS or (in_function and holder.parent is None):
            return
        yield holder, node
        node = holder


def conditions_around(file: SourceFile, holder: Node, child: Node) -> Iterator[Condition]:
    """Yield what must be met for one child of a branch or a decorated definition to run."""
    kind = holder.kind
    if child is holder.first:
        return
    if kind is Kind.IF:
        other = holder.otherwise if child is holder.then else holder.then
        refusal = exit_of(file, other) if other else None
        yield Condition(holder.condition, child is holder.then, refusal)
    elif kind is Kind.BINARY and holder.text in ("&&", "||"):
        yield Condition(holder.left, holder.text == "&&")
    elif kind is Kind.SWITCH and labels_of(child):
        yield Condition(holder, True)
    elif kind is Kind.DECORATED:
        yield from (Condition(decorator, None) for decorator in statements_before(holder, child))


def statements_before(holder: Node, child: Node) -> list[Node]:
    return list(takewhile(lambda node: node is not child, holder.children))


@remembered
def all_conditions_in(file: SourceFile, statement: Node) -> list[Condition]:
    return list(conditions_in(file, statement))


def labels_of(arm: Node) -> set[str]:
    """The texts for which an arm of a switch runs."""
    if arm.kind is Kind.TEXT:
        return {arm.text}
    heads = (head for head in arm.children if head.kind in (Kind.TEXT, Kind.LIST, Kind.OTHER))
    parts = (part for head in heads for part in head.children or [head])
    return {part.text for part in parts if part.kind is Kind.TEXT}


def conditions_in(file: SourceFile, statement: Node) -> Iterator[Condition]:
    """Yield what a statement requires before the next may run."""
    kind = statement.kind
    if kind is Kind.IF:
        yield from _of_branches(file, statement)
    elif kind is Kind.ASSERT:
        yield Condition(statement.condition, True, statement)
    elif kind is Kind.CALL:
        yield from _of_call(file, statement)
    elif kind is Kind.NAME and file.blob.syntax.calls_without_brackets:
        yield Condition(statement, None)
    elif kind is Kind.BINARY and statement.text in LOGIC:
        if refusal := exit_of(file, statement.right):
            yield Condition(statement.left, statement.text != "&&", refusal)
    elif kind is Kind.SWITCH:
        yield from _of_switch(file, statement)
    elif kind in (Kind.DECLARE, Kind.ASSIGN):
        if (value := statement.initial) and value.kind is not Kind.NAME:
            yield from conditions_in(file, value)
    elif kind in (Kind.BLOCK, Kind.LOOP, Kind.TRY, Kind.OTHER):
        for child in statement.children:
            yield from conditions_in(file, child)


def _of_branches(file: SourceFile, statement: Node) -> Iterator[Condition]:
    for position, branch in enumerate(statement.branches):
        if refusal := exit_of(file, branch):
            yield Condition(statement.condition, position > 0, refusal)
        else:
            yield from conditions_in(file, branch)


def _of_call(file: SourceFile, call: Node) -> Iterator[Condition]:
    if call.arguments and calls_one_of(file, call, file.blob.vocabulary.preconditions):
        yield Condition(call.arguments[0], True, call)
        return
    if exit_of(file, call):
        return
    yield Condition(call, None)
    if call.receiver and call.receiver.kind is Kind.CALL:
        yield from _of_call(file, call.receiver)
    for block in call.arguments:
        if block.kind is Kind.FUNCTION:
            inner = conditions_in(file, block.body)
            yield from (found for found in inner if _leaves_the_caller(file, found.refusal))


def _leaves_the_caller(file: SourceFile, refusal: Node | None) -> bool:
    """A callback's `return` ends only the callback, except where blocks are control flow."""
    if refusal is None or refusal.kind is Kind.JUMP:
        return False
    return refusal.kind is not Kind.RETURN or file.blob.syntax.blocks_return_from_method


def _of_switch(file: SourceFile, switch: Node) -> Iterator[Condition]:
    """A switch whose default case refuses lets only the listed values go on."""
    arms = switch.cases
    for arm in arms:
        yield from conditions_in(file, arm)
    refusal = exit_of(file, arms[-1]) if len(arms) > 1 else None
    if refusal and refusal.kind is not Kind.JUMP and not labels_of(arms[-1]):
        yield Condition(switch, True, refusal)


@remembered
def exit_of(file: SourceFile, branch: Node) -> Node | None:
    """Return the statement by which a branch leaves its function or loop, if it does."""
    while branch.kind in (Kind.BLOCK, Kind.TRY, Kind.OTHER) and branch.last:
        branch = branch.last
    if branch.kind in (Kind.RETURN, Kind.THROW, Kind.JUMP):
        return branch
    exits = file.blob.vocabulary.exits
    if branch.kind is not Kind.CALL:
        return branch if branch.kind is Kind.NAME and branch.text in exits else None
    is_fatal = not branch.receiver and says(branch.method, NEVER_RETURNS)
    return branch if is_fatal or calls_one_of(file, branch, exits) else None


def returned_values(file: SourceFile, function: Node) -> Iterator[Node]:
    """The values that a function returns, one for each branch of a conditional value."""
    pending = list(results(file, function))
    while pending:
        value = pending.pop()
        if value.kind in (Kind.IF, Kind.SWITCH):
            pending += value.branches
        elif value.kind is Kind.BLOCK:
            pending += [value.last] if value.last else []
        elif value.kind not in (Kind.RETURN, Kind.THROW):
            yield value
