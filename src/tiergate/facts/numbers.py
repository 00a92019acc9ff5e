"""The numbers that steer behaviour, and whether anything says what they are for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tiergate.facts.calls import arguments_for, called, local_definition
from tiergate.facts.scopes import parameters_of
from tiergate.facts.side import SourceFile
from tiergate.facts.words import hints, stems, word_set, words_of
from tiergate.languages.code import Kind, Node

_ORDERINGS = word_set("< <= > >=")
_ARITHMETIC = word_set("+ - * / //")
_NUMERIC_CALLS = word_set(
    "abs min max round floor ceil float int float64 duration secs millis seconds minutes hours "
    "days milliseconds timedelta"
)
_TIME_WORDS = word_set("sleep delay timeout retry retries backoff attempts wait debounce throttle")
_TRIVIAL = (0, 1, 2)
_UNITS = (7, 8, 24, 60, 100, 180, 365, 1000, 1024, 3600, 86400, 60_000, 10**6, 2**20, 10**9)
_LIMITS_OF_TYPES = frozenset(
    2**bits - less for bits in (7, 8, 15, 16, 31, 32, 53, 63, 64) for less in (0, 1)
)
_STATUS_BOUNDS = frozenset(hundreds * 100 - less for hundreds in range(1, 7) for less in (0, 1))
_STATUSES = range(100, 601)
_LAST_ASCII = 127
_STATUS_WORDS = stems("status code")
_CHARACTER_WORDS = word_set("ord char chars ch chr c code codepoint cp rune byte bytes b ascii")
_VERSION_WORDS = word_set("version ver major minor patch sdk hexversion")
_LENGTH_WORDS = word_set("len length size count strlen argc")
_NO_REASON = re.compile(
    r"^[\W_]*(?:$|noqa|type:|pylint|pragma|fmt:|eslint|prettier|biome|@ts-|nolint|rubocop|"
    r"phpcs|NOSONAR|istanbul|tiergate:|(?:TODO|FIXME)\W*$)|^[a-zA-Z]*[\"']"
)


class Steering(NamedTuple):
    """An ordering comparison, or a call that waits or retries."""

    what: str
    numbers: tuple[Node, ...]  # those that are thresholds
    is_named: bool  # all that steers has a name


def steering_at(file: SourceFile, node: Node) -> Iterator[Steering]:
    if node.kind is Kind.BINARY and node.text in _ORDERINGS:
        what, operands = "comparison", node.children
    elif node.kind is Kind.CALL and (operands := _times_given(file, node)):
        what = "delay"
    else:
        return
    numbers = [number for operand in operands for number in _thresholds(operand)]
    is_named = not numbers and not any(map(_is_constant, operands))
    if what == "comparison":
        numbers = [number for number in numbers if not _is_conventional(file, node, number)]
    yield Steering(what, tuple(numbers), is_named)


def value_of(number: Node) -> float | None:
    """The value of a decimal literal. Other bases spell masks and codes, never thresholds."""
    text = number.text.replace("_", "").lower()
    found = re.fullmatch(r"(\d+\.?\d*(?:e[-+]?\d+)?|\.\d+)(?:[lfdnr]|[iuf](?:\d+|size))?", text)
    return float(found[1]) if found and not re.match(r"0\d", text) else None


def _times_given(file: SourceFile, call: Node) -> list[Node]:
    positional = [a for a in call.arguments if a.kind not in (Kind.PAIR, Kind.FUNCTION, Kind.TEXT)]
    if not positional:
        return []
    if (
        not _TIME_WORDS.isdisjoint(words_of(call.method))
        or called(file, call) in file.blob.vocabulary.delays
    ):
        return positional
    if any(map(_is_constant, positional)) and (
        function := local_definition(file, call.children[0])
    ):
        timed = [
            p for p in parameters_of(function) if _TIME_WORDS & set(words_of(p.children[0].text))
        ]
        return [a for parameter in timed for a in arguments_for(parameter, call) if a in positional]
    return []


def _operands(node: Node) -> list[Node]:
    """What the arithmetic at a node is done on."""
    if node.kind is Kind.UNARY or (node.kind is Kind.BINARY and node.text in _ARITHMETIC):
        return node.children
    if node.kind is Kind.CALL and not _NUMERIC_CALLS.isdisjoint(words_of(node.method)[-1:]):
        return node.arguments or node.children[0].children
    return []


def _is_constant(node: Node) -> bool:
    operands = _operands(node)
    return node.kind is Kind.NUMBER or (bool(operands) and all(map(_is_constant, operands)))


def _thresholds(operand: Node) -> list[Node]:
    numbers, pending = [], [operand]
    while pending:
        node = pending.pop()
        pending += reversed(_operands(node))
        if node.kind is Kind.NUMBER and value_of(node) is not None:
            numbers.append(node)
    steering = [n for n in numbers if value_of(n) not in _TRIVIAL and not _converts(n)]
    if _is_constant(operand):  # `5 * 60 * 1000` is one number, and so is `60 * 1000`.
        return (steering or [n for n in numbers if value_of(n) not in _TRIVIAL])[:1]
    return steering


def _converts(number: Node) -> bool:
    holder = number.parent
    is_factor = (
        holder is not None and holder.kind is Kind.BINARY and holder.text in ("*", "/", "//")
    )
    if holder is None or not is_factor or value_of(number) not in _UNITS:
        return False
    # In Go's `60 * time.Second` the other factor is the unit.
    return not any(
        factor.kind is Kind.MEMBER and factor.children[0].text == "time"
        for factor in holder.children
    )


def _is_conventional(file: SourceFile, comparison: Node, number: Node) -> bool:
    value = value_of(number) or 0
    left, right = comparison.children
    subject = left if number is right or right in number.ancestors() else right
    if number.parent is not comparison and not _is_constant(right if subject is left else left):
        subject = comparison
    names = _names_behind(file, subject)
    words = {word for name in names for word in words_of(name)}
    if value in _LIMITS_OF_TYPES or words & _VERSION_WORDS:
        return True
    if value != int(value):
        return False
    if int(value) in _STATUSES and (
        any(hints(name, _STATUS_WORDS) for name in names) or _is_status_range(comparison, value)
    ):
        return True
    if words & _LENGTH_WORDS:
        return _guards_an_index(file, subject, value)
    return bool(words & _CHARACTER_WORDS) and (
        value <= _LAST_ASCII or bool(words & {"ord", "code", "codepoint"})
    )


def _names_behind(file: SourceFile, subject: Node) -> list[str]:
    """The names in an expression, and in what its locals were given."""
    nodes = list(subject.own())
    for node in list(nodes):
        variable = file.scopes.variable(node) if node.kind is Kind.NAME else None
        for binding in file.scopes.declared(variable.scope).get(node.text, ()) if variable else ():
            value = binding.value
            if value and value.kind in (Kind.MEMBER, Kind.CALL, Kind.INDEX):
                nodes.append(value if value.kind is Kind.MEMBER else value.children[0])
    return [node.text for node in nodes if node.kind in (Kind.NAME, Kind.MEMBER, Kind.TEXT)]


def _is_status_range(comparison: Node, value: float) -> bool:
    both = comparison.parent
    if both is None or both.text not in ("&&", "||") or value not in _STATUS_BOUNDS:
        return False
    bounds = [value_of(node) for node in both.own() if node.kind is Kind.NUMBER]
    return len(bounds) == 2 and set(bounds) <= _STATUS_BOUNDS


def _guards_an_index(file: SourceFile, length: Node, value: float) -> bool:
    """Say whether what is measured is then indexed, sliced or unpacked about that far."""
    function = length.enclosing(Kind.FUNCTION) or file.scopes.root
    measured = {file.text(node) for node in length.own() if node.kind in (Kind.NAME, Kind.MEMBER)}
    for node in function.walk():
        holder = node.parent
        if holder and node.kind in (Kind.NAME, Kind.MEMBER) and file.text(node) in measured:
            if holder.kind in (Kind.DECLARE, Kind.ASSIGN) and holder.children[0].kind is Kind.LIST:
                return abs(len(holder.children[0].children) - value) <= 1
            if (
                holder.is_callee
                and holder.parent
                and holder.text in ("get", "charAt", "at", "substring")
            ):
                holder = holder.parent
            elif holder.kind is not Kind.INDEX:
                continue
            indexes = (value_of(n) for n in holder.children[-1].own() if n.kind is Kind.NUMBER)
            if any(index is not None and abs(index - value) <= 1 for index in indexes):
                return True
    return False


def has_reason(file: SourceFile, number: Node) -> bool:
    statement = number
    while statement.parent and statement.parent.kind not in (Kind.BLOCK, Kind.CLASS):
        statement = statement.parent
    above = {statement.line - 1, number.line - 1}
    code_lines = file.outline.code_lines
    return any(
        (
            comment.line <= number.line <= comment.end_line
            or (comment.end_line in above and comment.line not in code_lines)
        )
        and not _NO_REASON.match(comment.text)
        for comment in file.comments
    )
