"""The places where a function checks one of its parameters and refuses."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from tiergate.facts.calls import Definition, definition, results
from tiergate.facts.conditions import Condition, atoms, conditions_in
from tiergate.facts.origins import feeding, origins, outside
from tiergate.facts.protection import GUARDING, is_bare_statement
from tiergate.facts.side import SourceFile
from tiergate.facts.sites import shape_of
from tiergate.facts.words import hints, stems
from tiergate.languages.code import Kind, Node

_REFUSING = stems(
    "err fail deny denied reject refus invalid forbid block missing requir unauthori illegal bad"
)


class Guard(NamedTuple):
    test: Node
    parameters: frozenset[str]
    shapes: frozenset[Hashable]  # of its parts, which outlive an inversion or a merge of tests
    is_call: bool


def guards_of(file: SourceFile, function: Node) -> list[Guard]:
    conditions = conditions_in(file, function.children[-1])
    refusing = (condition for condition in conditions if _refuses(file, condition))
    return [guard for condition in refusing if (guard := as_guard(file, function, condition))]


def as_guard(file: SourceFile, function: Node, condition: Condition) -> Guard | None:
    """Describe a condition as a guard, if it is about a parameter of the function."""
    parts = [atom.test for atom in atoms(file, condition.test, condition.holds)]
    parts = [part for part in parts if not _is_failure_of_work(file, part, condition.test)]
    values = [
        v
        for p in parts
        for v in (
            p.children[:1] if p.kind is Kind.SWITCH else p.children if p.kind is Kind.CALL else [p]
        )
    ]
    parameters = frozenset(
        origin.path[0]
        for origin in outside(origins(file, *values))
        if origin.parameter and origin.parameter.parent is function
    )
    if not parameters:
        return None
    is_call = any(part.kind is Kind.CALL and _is_guard_call(file, part) for part in parts)
    return Guard(condition.test, parameters, frozenset(map(shape_of, parts)), is_call)


def _is_failure_of_work(file: SourceFile, part: Node, test: Node) -> bool:
    """`x, err := load(name); if err != nil` handles a result; it does not check `name`."""
    is_elsewhere = part is not test and test not in part.ancestors()
    if not (is_elsewhere and part.kind is Kind.CALL):
        return False
    return not _is_guard_call(file, part) and part.method not in ("filter", "find", "get")


def _refuses(file: SourceFile, condition: Condition) -> bool:
    refusal = condition.refusal
    if refusal is None:
        test = condition.test
        return test.kind is Kind.CALL and is_bare_statement(test) and _is_guard_call(file, test)
    if refusal.kind is Kind.RETURN:
        return any(_is_denial(file, value) for value in refusal.children)
    return refusal.kind is not Kind.JUMP


def _is_guard_call(file: SourceFile, call: Node) -> bool:
    """A call of a function that does little but refuse, or of a library's that says it checks."""
    helper = definition(file, call.children[0])
    if helper is None:
        return hints(call.method, GUARDING) and "contain" not in call.method.lower()
    return hints(call.method, GUARDING) or _only_refuses(helper)


def _only_refuses(helper: Definition) -> bool:
    conditions = list(conditions_in(helper.file, helper.function.children[-1]))
    refusals = [condition.refusal for condition in conditions]
    return (
        bool(conditions)
        and all(refusals)
        and (
            any(refusal and refusal.kind is Kind.THROW for refusal in refusals)
            or any(_is_denial(helper.file, value) for value in results(*helper))
        )
    )


def _is_denial(file: SourceFile, value: Node) -> bool:
    return any(_denials(file, value))


def _denials(file: SourceFile, value: Node) -> Iterator[bool]:
    for node in value.own() if value.kind is not Kind.NAME else feeding(file, value):
        if node.kind is Kind.LITERAL:
            yield node.text == "false"
        elif node.kind is Kind.NUMBER:
            yield node.text in ("400", "401", "403", "422")
        elif node.kind is Kind.CALL and (helper := definition(file, node.children[0])):
            made = (part for result in results(*helper) for part in result.own())
            yield any(part.text == "false" or hints(part.text, _REFUSING) for part in made)
        else:
            yield hints(node.text, _REFUSING)
