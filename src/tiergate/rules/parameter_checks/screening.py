"""Whether the edited lines of a function could hold a check. Only those lines are walked."""

from __future__ import annotations

from collections import Counter
from itertools import accumulate

from tiergate.analysis.identity import Sides, Unit
from tiergate.analysis.safety.screening import calls_that_may_act
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node

_TESTS = (Kind.IF, Kind.ASSERT, Kind.SWITCH)
_HOLDING_STATEMENTS = (Kind.BLOCK, Kind.DECLARE, Kind.ASSIGN)


def is_edited(pair: Sides[Unit]) -> bool:
    old, new = pair
    differs = old.shape != new.shape or old.function.cognitive != new.function.cognitive
    return differs and old.node is not None and new.node is not None


def may_lose_a_check(old: Unit) -> bool:
    """R2 minds a lost check only in a function that runs commands."""
    return bool(old.node and old.node.parameters and any(calls_that_may_act(old.file, old.node)))


def may_gain_a_check(old: Unit, new: Unit) -> bool:
    return bool(new.node and new.node.parameters) and has_more_checks(new, old)


def has_more_checks(unit: Unit, twin: Unit) -> bool:
    """Say whether a function has a test, a way out or a call on its own that its twin lacks."""
    own = _wordings(unit, twin)
    return bool(own and own - _wordings(twin, unit))


def _wordings(unit: Unit, twin: Unit) -> Counter[str]:
    def wording(node: Node) -> str:
        if node.kind in _TESTS:
            return unit.file.text(node.condition)
        return node.method if node.kind is Kind.CALL else node.kind.name

    return Counter(map(wording, edited_checks(unit.file, unit, twin)))


@remembered
def edited_checks(file: SourceFile, unit: Unit, twin: Unit) -> list[Node]:
    """Return the tests, ways out and calls on their own, on the lines that a twin lacks."""
    lines = _lines(unit)
    more = Counter(map(bytes.strip, lines)) - Counter(map(bytes.strip, _lines(twin)))
    ends = accumulate(map(len, lines), initial=unit.function.start_byte)
    edited = {
        number: start + line.index(code)
        for number, (start, line) in enumerate(zip(ends, lines, strict=False), unit.function.line)
        if (code := line.strip()) and code in more
    }

    def is_a_check(node: Node) -> bool:
        if node.kind in _TESTS:
            return any(line in edited for line in range(node.line, node.condition.end_line + 1))
        if node.kind is Kind.CALL and node.parent and node.parent.kind in _HOLDING_STATEMENTS:
            return node.line in edited and bool(node.arguments)
        return node.kind in (Kind.THROW, Kind.RETURN) and node.line in edited

    return list(filter(is_a_check, unit.node.around([*edited.values()]) if unit.node else ()))


def _lines(unit: Unit) -> list[bytes]:
    function = unit.function
    text = unit.file.blob.text[function.start_byte : function.end_byte]
    return [line + b"\n" for line in text.split(b"\n")]
