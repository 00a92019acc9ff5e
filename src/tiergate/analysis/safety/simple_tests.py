"""Takes a condition apart into the simple tests that it is made of."""

from __future__ import annotations

from collections.abc import Iterator

from tiergate.analysis.calls import called, results
from tiergate.analysis.flow.library import passes_value_on
from tiergate.analysis.flow.steps import comprehension_clauses, reaching
from tiergate.analysis.safety.conditions import LOGIC, Condition
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import QUANTIFIERS, word_set, words_of
from tiergate.syntax.tree import Kind, Node

_TRUTH_CASTS = word_set("bool Boolean")
_TRUTHS = {"true": True, "false": False, "null": False}
_SWITCHED_ON = word_set("1 true")
_TESTS = (Kind.CALL, Kind.BINARY, Kind.NOT, Kind.INDEX, Kind.OTHER)
_MAX_EXPANSIONS = 12


def simple_tests(file: SourceFile, condition: Condition) -> Iterator[Condition]:
    """Take a test apart, through `not`, `and`, `or` and locals that only hold a part of it."""
    if condition.holds is None:
        yield condition
        return
    pending, expansions = [(condition.test, condition.holds)], 0
    while pending:
        test, holds = pending.pop()
        parts = _parts(file, test, holds)
        if not parts and expansions < _MAX_EXPANSIONS and (held := _held_test(file, test)):
            parts, expansions = [(held, holds)], expansions + 1
        if not parts:
            yield Condition(test, holds, condition.refusal)
        pending += reversed(parts)


def _parts(file: SourceFile, test: Node, holds: bool) -> list[tuple[Node, bool]]:
    kind = test.kind
    if kind is Kind.NOT:
        return [(test.operand, not holds)]
    if kind is Kind.BINARY and test.text in LOGIC:
        return [(child, holds) for child in test.children]
    if kind is Kind.BINARY and (compared := _compared_with_a_truth(file, test)):
        return [(compared[0], holds == compared[1])]
    if kind is Kind.CALL and test.arguments:
        return [(body, holds) for body in _quantified(file, test)]
    if kind in (Kind.DECLARE, Kind.ASSIGN):
        return [(test.initial or test.target, holds)]
    first = test.first if kind is Kind.OTHER else None
    return [(part, holds) for part in (first, *filters_of(test))] if first else []


def filters_of(comprehension: Node) -> list[Node]:
    """The tests in `[x for x in xs if test]`."""
    return [
        clause for clause in comprehension_clauses(comprehension) if clause.kind is not Kind.LOOP
    ]


def _quantified(file: SourceFile, call: Node) -> list[Node]:
    inner = call.arguments[-1]
    if call.method in _TRUTH_CASTS:
        return [inner]
    if QUANTIFIERS.isdisjoint(words_of(call.method)[:1]):
        return []
    if inner.kind is Kind.FUNCTION:
        return list(results(file, inner))
    return [inner] if inner.kind is Kind.OTHER else []


def _held_test(file: SourceFile, test: Node) -> Node | None:
    """The test that a local holds, or the call whose answer it is a field of: `verdict.ok`."""
    is_field = test.kind in (Kind.MEMBER, Kind.INDEX)
    name = test.owner if is_field else test
    if name.kind is Kind.CALL and is_field:
        return name
    bindings = reaching(file, name) if name.kind is Kind.NAME else []
    if len(bindings) != 1 or bindings[0].at.kind is Kind.PARAMETER or bindings[0].at.text == "in":
        return None
    _, value, keys = bindings[0]
    if value is None or value.kind not in _TESTS:
        return None
    if is_field or keys:
        return value if value.kind is Kind.CALL and _judges(file, value) else None
    return value


def _judges(file: SourceFile, call: Node) -> bool:
    """A call that is given a variable judges it. A call with only texts fetches data."""
    is_fetching = passes_value_on(file, call) or called(file, call) in file.blob.vocabulary.outside
    return not is_fetching and any(argument.kind is not Kind.TEXT for argument in call.arguments)


def _compared_with_a_truth(file: SourceFile, comparison: Node) -> tuple[Node, bool] | None:
    """For `x == null`, `x is True` or `x.indexOf(y) != -1`: x, and its truth if that holds."""
    left, right = comparison.left, comparison.right
    if left.kind in (Kind.LITERAL, Kind.NUMBER):
        left, right = right, left
    operator = comparison.text
    if right.kind is Kind.LITERAL and right.text in _TRUTHS and operator in ("==", "!="):
        return left, (operator == "==") == _TRUTHS[right.text]
    if right.kind is Kind.TEXT and right.text in _SWITCHED_ON and operator in ("==", "!="):
        return left, operator == "=="
    if left.kind is not Kind.CALL or called(file, left) not in file.blob.vocabulary.positions:
        return None
    is_negative = right.kind is Kind.UNARY
    return left, operator in (("!=", ">") if is_negative else ("==", ">="))
