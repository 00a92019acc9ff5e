"""Whether the edited lines of a function could hold a check. Only those lines are walked."""

from __future__ import annotations

from collections import Counter
from itertools import accumulate

from tiergate.analysis.identity import Sides, Unit
from tiergate.analysis.safety.screening import may_act
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind

_HOLDING_STATEMENTS = (Kind.BLOCK, Kind.DECLARE, Kind.ASSIGN)


def is_edited(pair: Sides[Unit]) -> bool:
    old, new = pair
    differs = old.shape != new.shape or old.function.cognitive != new.function.cognitive
    return differs and old.node is not None and new.node is not None


def may_lose_a_check(old: Unit) -> bool:
    """R2 minds a lost check only in a function that runs commands."""
    nodes = old.node.walk() if old.node and old.node.parameters else ()
    return any(may_act(old.file, node) for node in nodes if node.kind is Kind.CALL)


def may_gain_a_check(old: Unit, new: Unit) -> bool:
    return bool(new.node and new.node.parameters) and has_more_checks(new, old)


def has_more_checks(unit: Unit, twin: Unit) -> bool:
    """Say whether a function has a test, a way out or a call on its own that its twin lacks."""
    own = _possible_checks(unit.file, unit, twin)
    return bool(own and own - _possible_checks(twin.file, twin, unit))


@remembered
def _possible_checks(file: SourceFile, unit: Unit, twin: Unit) -> Counter[str]:
    lines = _lines(unit)
    more = Counter(map(bytes.strip, lines)) - Counter(map(bytes.strip, _lines(twin)))
    ends = accumulate(map(len, lines), initial=unit.function.start_byte)
    edited = {
        number: start + line.index(code)
        for number, (start, line) in enumerate(zip(ends, lines, strict=False), unit.function.line)
        if (code := line.strip()) and code in more
    }
    found: Counter[str] = Counter()
    for node in unit.node.around([*edited.values()]) if unit.node else ():
        if node.kind in (Kind.IF, Kind.ASSERT, Kind.SWITCH):
            head = range(node.line, node.condition.end_line + 1)
            found[file.text(node.condition)] += any(line in edited for line in head)
        elif node.kind in (Kind.THROW, Kind.RETURN):
            found[node.kind.name] += node.line in edited
        elif node.kind is Kind.CALL and node.parent and node.parent.kind in _HOLDING_STATEMENTS:
            found[node.method] += bool(node.arguments) and node.line in edited
    return +found


def _lines(unit: Unit) -> list[bytes]:
    function = unit.function
    text = unit.file.blob.text[function.start_byte : function.end_byte]
    return [line + b"\n" for line in text.split(b"\n")]
