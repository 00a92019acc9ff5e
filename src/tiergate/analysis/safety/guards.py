"""The simple tests in a condition, and those that a helper makes before it gives an answer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tiergate.analysis.calls import Definition
from tiergate.analysis.flow.library import operands_of
from tiergate.analysis.flow.origins import Origin, origins, outside
from tiergate.analysis.flow.steps import Frame, Stack, helper_called, reaching
from tiergate.analysis.safety.conditions import (
    Condition,
    conditions_before,
    conditions_in,
    exit_of,
    returned_values,
)
from tiergate.analysis.safety.refusals import can_refuse, is_denial, refuses
from tiergate.analysis.safety.simple_tests import simple_tests
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import Kind, Node

_MAX_GUARD_LINES = 120  # A longer helper does work, and is no guard.


class GuardCondition(NamedTuple):
    """A simple test that the guarded code has passed."""

    file: SourceFile
    test: Node
    holds: bool | None
    refusal: Node | None
    stack: Stack = ()  # the calls that lead from the guarded code to the test
    is_followed: bool = False  # it is a call of a helper, whose own guards are listed too

    def origins_of(self, *nodes: Node) -> list[Origin]:
        """Return the origins of parts of the test, as the guarded code sees them."""
        return origins(self.file, *nodes, stack=self.stack)

    @property
    def operands(self) -> list[Node]:
        test = self.test
        if test.kind is Kind.CALL:
            return operands_of(test)
        if test.kind is Kind.SWITCH:
            return [test.subject]
        return test.children if test.kind in (Kind.BINARY, Kind.INDEX) else [test]


def guards_in(
    file: SourceFile, condition: Condition
) -> Iterator[tuple[GuardCondition, Frame | None, bool | None]]:
    """Yield each simple test of a condition, with any helper that it asks and the answer needed."""
    for simple in simple_tests(file, condition):
        call, answer = _consulted(file, simple)
        helper = helper_called(file, call) if call else None
        guard = GuardCondition(file, *simple, (), helper is not None and call is simple.test)
        may_guard = helper and helper.function.end_line - helper.function.line < _MAX_GUARD_LINES
        yield guard, Frame(file, call, helper) if call and helper and may_guard else None, answer


def _consulted(file: SourceFile, simple: Condition) -> tuple[Node | None, bool | None]:
    """Return the call that a test relies on, and the truth value that it must give, if any."""
    test = simple.test
    if test.kind is Kind.CALL:
        return test, simple.holds
    if test.kind is not Kind.BINARY or test.text not in ("==", "!="):
        return None, None
    asked = test.left
    asked = asked.owner if asked.kind is Kind.MEMBER else asked
    values = [binding.value for binding in reaching(file, asked)] or [asked]
    return next((value for value in values if value and value.kind is Kind.CALL), None), None


def conditions_of_answer(helper: Definition, answer: bool | None) -> Iterator[Condition]:
    """Yield what a helper tests before it gives this answer; for None, any but a refusal."""
    file, function = helper
    for condition in conditions_in(file, function.body):
        if not _only_returns(file, condition.refusal, answer):
            yield condition
    bare_returns = (n for n in function.own() if n.kind is Kind.RETURN and not n.children)
    values = [
        v for v in (*returned_values(file, function), *bare_returns) if _may_be(file, v, answer)
    ]
    if answer is not None or _refuses_the_rest(helper):
        yield from conditions_before(file, *values)
    yield from (Condition(value, answer) for value in values if value.kind is not Kind.RETURN)


def _refuses_the_rest(helper: Definition) -> bool:
    """Say whether a helper ends by refusing, so that each earlier return allows the call."""
    file, function = helper
    body = function.body
    if last := exit_of(file, body):
        return refuses(file, last)
    ends_in_a_choice = body.last is not None and body.last.kind in (Kind.IF, Kind.SWITCH)
    return ends_in_a_choice and can_refuse(file, function)


def _only_returns(file: SourceFile, refusal: Node | None, answer: bool | None) -> bool:
    """A way out of a helper stops its caller only by throwing, or by the answer that it gives."""
    if refusal is None or refusal.kind not in (Kind.RETURN, Kind.JUMP):
        return False
    if answer is not None or not refuses(file, refusal):
        return True
    return refusal.result is not None and refusal.result.kind is Kind.LITERAL


def _may_be(file: SourceFile, value: Node, answer: bool | None) -> bool:
    if value.kind is Kind.RETURN:
        return not answer
    if value.kind is Kind.LITERAL:
        return answer == (value.text == "true") or (answer is None and value.text == "null")
    if value.kind in (Kind.BINARY, Kind.NOT):
        return answer is not None
    if value.kind in (Kind.TEXT, Kind.TEMPLATE) and answer is not None:
        return answer == bool(value.text or value.children)
    return not is_denial(file, value)


def is_about(guard: GuardCondition, nodes: Iterable[Node], target: Iterable[Origin]) -> bool:
    """Say whether these nodes of a test have to do with the target."""
    mentioned = outside(guard.origins_of(*nodes))
    return any(origin.touches(part) for part in target for origin in mentioned)
