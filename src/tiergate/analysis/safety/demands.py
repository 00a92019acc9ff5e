"""Every simple test that code has passed, including those inside the helpers that it calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from tiergate.analysis.calls import Definition, arguments_for
from tiergate.analysis.flow import helper_called, reaching
from tiergate.analysis.origins import Origin, origins, outside
from tiergate.analysis.safety.atoms import atoms
from tiergate.analysis.safety.conditions import (
    Condition,
    answers,
    conditions_before,
    conditions_in,
    way_out,
)
from tiergate.analysis.safety.refusals import can_refuse, is_denial, refuses
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import Kind, Node

_MAX_HELPER_DEPTH = 3
_MAX_DEMANDS = 300


class Entry(NamedTuple):
    """A call by which a helper was entered."""

    file: SourceFile
    call: Node
    helper: Definition


class Demand(NamedTuple):
    file: SourceFile
    test: Node
    holds: bool | None
    refusal: Node | None
    entries: tuple[Entry, ...] = ()  # from the code that was asked about, inwards
    is_read: bool = False  # it is a call of a helper, whose own demands follow

    def origins_of(self, *nodes: Node) -> list[Origin]:
        """The origins of nodes of the test, as the code that was asked about knows them."""
        found = origins(self.file, *nodes)
        for entry in reversed(self.entries):
            found = list(dict.fromkeys(o for inner in found for o in _seen_outside(inner, entry)))
        return found

    @property
    def operands(self) -> list[Node]:
        test = self.test
        if test.kind is Kind.CALL:
            return [test.receiver, *test.arguments] if test.receiver else test.arguments
        if test.kind is Kind.SWITCH:
            return test.children[:1]
        return test.children if test.kind in (Kind.BINARY, Kind.INDEX) else [test]


def _seen_outside(inner: Origin, entry: Entry) -> list[Origin]:
    if inner.parameter is None or inner.function is not entry.helper.function:
        return [inner]
    given = origins(entry.file, *arguments_for(inner.parameter, entry.call), fields=inner.fields)
    return [origin.through(*inner.passed) for origin in given]


def demands(
    file: SourceFile, conditions: Iterable[Condition], entries: tuple[Entry, ...] = ()
) -> list[Demand]:
    return list(islice(_demands(file, conditions, entries), _MAX_DEMANDS))


def demands_of_helper(file: SourceFile, function: Node) -> list[Demand]:
    """What a function has made sure of when it returns."""
    return demands(file, _conditions_of_answer(Definition(file, function), None))


def _demands(
    file: SourceFile, conditions: Iterable[Condition], entries: tuple[Entry, ...]
) -> Iterator[Demand]:
    for condition in dict.fromkeys(conditions):
        for atom in atoms(file, condition):
            call, answer = _consulted(file, atom)
            helper = helper_called(file, call) if call else None
            is_new = len(entries) < _MAX_HELPER_DEPTH and all(e.helper != helper for e in entries)
            yield Demand(file, *atom, entries, is_read=helper is not None and call is atom.test)
            if call and helper and is_new:
                inner = _conditions_of_answer(helper, answer)
                yield from _demands(helper.file, inner, (*entries, Entry(file, call, helper)))


def _consulted(file: SourceFile, atom: Condition) -> tuple[Node | None, bool | None]:
    """The call that a test asks, and the truth that it needs: none, in `judge(x) != "deny"`."""
    test = atom.test
    if test.kind is Kind.CALL:
        return test, atom.holds
    if test.kind is not Kind.BINARY or test.text not in ("==", "!="):
        return None, None
    asked = test.children[0]
    asked = asked.children[0] if asked.kind is Kind.MEMBER else asked
    values = [binding.value for binding in reaching(file, asked)] or [asked]
    return next((value for value in values if value and value.kind is Kind.CALL), None), None


def _conditions_of_answer(helper: Definition, answer: bool | None) -> Iterator[Condition]:
    """What a helper has tested on its way to an answer of this truth, or to any but a refusal."""
    file, function = helper
    for condition in conditions_in(file, function.children[-1]):
        if not _only_returns(file, condition.refusal, answer):
            yield condition
    bare_returns = (n for n in function.own() if n.kind is Kind.RETURN and not n.children)
    for value in (*answers(file, function), *bare_returns):
        if not _may_be(file, value, answer):
            continue
        if answer is not None or _refuses_the_rest(helper):
            yield from conditions_before(file, value)
        if value.kind is not Kind.RETURN:
            yield Condition(value, answer)


def _refuses_the_rest(helper: Definition) -> bool:
    """Its last step refuses, so each way round that is a way of being allowed."""
    file, function = helper
    body = function.children[-1]
    if last := way_out(file, body):
        return refuses(file, last)
    ends_in_a_choice = any(node.kind in (Kind.IF, Kind.SWITCH) for node in body.children[-1:])
    return ends_in_a_choice and can_refuse(helper)


def _only_returns(file: SourceFile, refusal: Node | None, answer: bool | None) -> bool:
    """A way out of a helper stops its caller only by throwing, or by the answer that it gives."""
    if refusal is None or refusal.kind not in (Kind.RETURN, Kind.JUMP):
        return False
    if answer is not None or not refuses(file, refusal):
        return True
    return any(value.kind is Kind.LITERAL for value in refusal.children[:1])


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


def is_about(demand: Demand, nodes: Iterable[Node], target: Iterable[Origin]) -> bool:
    """Say whether these nodes of a test have to do with the target."""
    mentioned = outside(demand.origins_of(*nodes))
    return any(origin.touches(part) for part in target for origin in mentioned)
