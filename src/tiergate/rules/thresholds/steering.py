"""Finds the numbers in comparisons, delays and retry counts, and the comments that explain them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from tiergate.analysis.arithmetic import is_constant, is_operation, terms_of, value_of
from tiergate.analysis.outline import count_between
from tiergate.analysis.side import SourceFile
from tiergate.rules.thresholds.conventional import UNITS, Compared
from tiergate.rules.thresholds.delays import TRIVIAL, times_given, tries_counted
from tiergate.rules.thresholds.survey import Survey
from tiergate.syntax.tree import ORDERINGS, Kind, Node

_UNITS_OF_TIME = (24, 60, 1000, 3600, 86400, 60_000, 10**6, 10**9)
_NAMING = (Kind.DECLARE, Kind.ASSIGN, Kind.PAIR, Kind.PARAMETER)
# An empty comment, a directive to a tool, or a docstring.
_NO_REASON = (
    r"[\W_]*(?:$|noqa|type:|pylint|pragma|fmt:|eslint|prettier|biome|@ts-|nolint|rubocop|"
    r"phpcs|NOSONAR|istanbul|tiergate:|(?:TODO|FIXME)\W*$)|[a-zA-Z]*[\"']"
)


class Steering(NamedTuple):
    """An ordering comparison, a call that waits, or a loop that retries."""

    what: str
    numbers: tuple[Node, ...]  # those that are thresholds
    is_named: bool  # every operand is a name, and none is a literal


class SteeringFinder:
    def __init__(self) -> None:
        self._surveys: dict[Node, Survey] = {}

    def at(self, file: SourceFile, node: Node) -> Iterator[Steering]:
        if is_operation(node, *ORDERINGS):
            yield self._comparison(file, node)
        elif ends := tries_counted(file, node):
            yield _steering("retries of", ends, ())
        elif node.kind is Kind.CALL and (times := times_given(file, node)):
            yield _steering("delay", times, _UNITS_OF_TIME)

    def _comparison(self, file: SourceFile, node: Node) -> Steering:
        steering = _steering("comparison", node.children, UNITS)
        if not steering.numbers:
            return steering
        functions = [found for found in node.ancestors() if found.kind is Kind.FUNCTION]
        named = (function for function in functions if function.text)
        scope = next(named, functions[-1] if functions else file.scopes.root)
        compared = Compared(file, node, self._surveys.setdefault(scope, Survey(file, scope)))
        thresholds = tuple(number for number in steering.numbers if not compared.explains(number))
        return steering._replace(numbers=thresholds)


def _steering(what: str, operands: list[Node], units: tuple[int, ...]) -> Steering:
    numbers = tuple(number for operand in operands for number in _thresholds(operand, units))
    return Steering(what, numbers, not numbers and not any(map(is_constant, operands)))


def _thresholds(operand: Node, units: tuple[int, ...]) -> list[Node]:
    numbers = [
        term
        for term in terms_of(operand)
        if value_of(term) not in (None, *TRIVIAL) and not _is_exponent(term)
    ]
    steering = [number for number in numbers if not _converts(number, units)]
    if operand.kind is not Kind.IF and is_constant(operand):
        return (steering or numbers)[:1]  # `5 * 60 * 1000` is one number, and so is `60 * 1000`.
    return steering


def _is_exponent(number: Node) -> bool:
    power = number.parent
    return power is not None and is_operation(power, "**") and power.right is number


def _converts(number: Node, units: tuple[int, ...]) -> bool:
    product = number.parent
    if product is None or not is_operation(product, "*", "/", "//"):
        return False
    # In Go's `60 * time.Second` the other factor is the unit.
    has_a_unit = any(f.kind is Kind.MEMBER and f.owner.text == "time" for f in product.children)
    return value_of(number) in units and not has_a_unit


def is_named(number: Node) -> bool:
    """Say whether the number is the value of a variable, a key or a parameter."""
    holder = next((found for found in number.ancestors() if not is_constant(found)), None)
    return holder is not None and holder.kind in _NAMING


def has_reason(file: SourceFile, number: Node) -> bool:
    """A comment counts on the number's line, or on lines of its own above that or its statement."""
    statement = number
    while statement.parent and statement.parent.kind not in (Kind.BLOCK, Kind.CLASS):
        statement = statement.parent
    above, comments = (statement.line - 1, number.line - 1), file.comments
    first = bisect_left(comments, above[0], key=lambda comment: comment.end_line)
    last = bisect_left(comments, number.line + 1, key=lambda comment: comment.line)
    return any(
        comment.end_line >= number.line
        or (comment.end_line in above and not count_between(file.outline.code_lines, *comment[:2]))
        for comment in comments[first:last]
        if not re.match(_NO_REASON, comment.text)
    )
