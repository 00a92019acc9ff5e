"""The conditions that must have been met by the time a piece of code runs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.facts.calls import called, results
from tiergate.facts.side import SourceFile
from tiergate.facts.words import word_set
from tiergate.languages.code import Kind, Node

_ASSERTING = word_set("assert ensure invariant require checkArgument checkState isTrue ok")
_QUANTIFIERS = word_set("any all some every any? all? anyMatch allMatch find filter bool Boolean")
_POSITIONS = word_set("indexOf strpos stripos index find strncmp")
_FALSY = word_set("false null 0")
_MAX_EXPANSIONS = 4


class Condition(NamedTuple):
    test: Node
    holds: bool  # what the test must come to for the code to go on
    refusal: Node | None = None  # what runs otherwise, where that is a way out


def conditions_before(file: SourceFile, node: Node) -> Iterator[Condition]:
    """Yield the tests around a node, and the earlier ones that would have left its function."""
    in_function = node.enclosing(Kind.FUNCTION) is not None
    for holder in node.ancestors():
        if holder.kind is Kind.CLASS or (in_function and holder.parent is None):
            return
        position = holder.children.index(node)
        if holder.kind is Kind.IF and position:
            yield Condition(holder.children[0], position == 1)
        elif holder.kind is Kind.BINARY and holder.text in ("&&", "||") and position:
            yield Condition(holder.children[0], holder.text == "&&")
        elif holder.kind in (Kind.BLOCK, Kind.DECORATED):
            for earlier in holder.children[:position]:
                yield from conditions_in(file, earlier)
        node = holder


def conditions_in(file: SourceFile, statement: Node) -> Iterator[Condition]:
    """Yield what a statement demands before the next may run. A bare call may demand anything."""
    kind, children = statement.kind, statement.children
    if kind is Kind.IF:
        yield from _demands_of_branches(file, statement)
    elif kind is Kind.ASSERT:
        yield Condition(children[0], True, statement)
    elif kind is Kind.CALL:
        if statement.method in _ASSERTING and statement.arguments:
            yield Condition(statement.arguments[0], True, statement)
        else:
            yield Condition(statement, True)
            for block in (inner for inner in statement.arguments if inner.kind is Kind.FUNCTION):
                yield from (c for c in conditions_in(file, block.children[-1]) if c.refusal)
    elif kind is Kind.BINARY and statement.text in ("&&", "||") and way_out(file, children[1]):
        yield Condition(children[0], statement.text == "||", children[1])
    elif kind is Kind.SWITCH and len(children) > 2 and way_out(file, children[-1]):
        yield Condition(statement, True, way_out(file, children[-1]))
    elif kind in (Kind.BLOCK, Kind.LOOP, Kind.OTHER):
        for child in children:
            yield from conditions_in(file, child)


def _demands_of_branches(file: SourceFile, statement: Node) -> Iterator[Condition]:
    test, *branches = statement.children
    for position, branch in enumerate(branches):
        if refusal := way_out(file, branch):
            yield Condition(test, position > 0, refusal)
        else:
            yield from conditions_in(file, branch)


def way_out(file: SourceFile, branch: Node) -> Node | None:
    """Return the statement by which a branch leaves its function or loop, if it does."""
    while branch.kind is Kind.BLOCK and branch.children:
        branch = branch.children[-1]
    if branch.kind in (Kind.RETURN, Kind.THROW, Kind.JUMP):
        return branch
    name = called(file, branch) if branch.kind is Kind.CALL else branch.text
    is_exit = branch.kind in (Kind.CALL, Kind.NAME) and name in file.blob.vocabulary.exits
    return branch if is_exit else None


def atoms(file: SourceFile, test: Node, holds: bool, depth: int = 0) -> Iterator[Condition]:
    """Take a test apart, through `not`, `and`, `or` and locals that only hold a part of it."""
    for part, must_hold, is_expansion in _parts(file, test, holds):
        if part is test:
            yield Condition(test, holds)
        elif depth + is_expansion <= _MAX_EXPANSIONS:
            yield from atoms(file, part, must_hold, depth + is_expansion)


def _parts(file: SourceFile, test: Node, holds: bool) -> list[tuple[Node, bool, bool]]:
    kind, children = test.kind, test.children
    if kind is Kind.NOT:
        return [(children[0], not holds, False)]
    if kind is Kind.BINARY and test.text in ("&&", "||", "??"):
        return [(child, holds, False) for child in children]
    if kind is Kind.BINARY and (compared := _compared_with_a_truth(test)):
        return [(compared[0], holds == compared[1], False)]
    if kind is Kind.CALL and test.method in _QUANTIFIERS and test.arguments:
        inner = test.arguments[-1]
        bodies = list(results(file, inner)) if inner.kind is Kind.FUNCTION else [inner]
        return [(body, holds, False) for body in bodies]
    if kind in (Kind.DECLARE, Kind.ASSIGN, Kind.OTHER) and children:
        return [(children[0 if kind is Kind.OTHER else -1], holds, False)]
    variable = file.scopes.variable(test) if kind is Kind.NAME else None
    if variable and variable.scope.kind is Kind.FUNCTION:
        earlier = [
            binding
            for binding in file.scopes.declared(variable.scope).get(variable.name, ())
            if binding.at.syntax.end_byte <= test.syntax.start_byte
        ]
        value = earlier[-1].value if earlier and earlier[-1].at.kind is not Kind.PARAMETER else None
        if value and value.kind in (Kind.CALL, Kind.BINARY, Kind.NOT) and not earlier[-1].keys:
            return [(value, holds, True)]
    return [(test, holds, False)]


def _compared_with_a_truth(comparison: Node) -> tuple[Node, bool] | None:
    """For `x == null`, `x is True` or `x.indexOf(y) != -1`: x, and its truth if that holds."""
    left, right = comparison.children
    if left.kind in (Kind.LITERAL, Kind.NUMBER):
        left, right = right, left
    is_minus_one = right.kind is Kind.UNARY and right.children[0].text == "1"
    if comparison.text not in ("==", "!=") or right.kind in (Kind.NAME, Kind.MEMBER, Kind.TEXT):
        return None
    if right.text == "0" and left.kind is Kind.CALL and left.method in _POSITIONS:
        return left, comparison.text == "=="
    if right.text == "true" or right.text in _FALSY or is_minus_one:
        return left, (comparison.text == "==") == (right.text == "true")
    return None
