"""Finds the numbers in comparisons, delays and retry counts, and asks what explains them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from tiergate.analysis.arithmetic import (
    constant_value,
    is_constant,
    is_operation,
    terms_of,
    value_of,
)
from tiergate.analysis.side import SourceFile
from tiergate.analysis.touched import TouchedCode
from tiergate.languages.tables import Part
from tiergate.rules.thresholds.conventional import UNITS, Compared
from tiergate.rules.thresholds.delays import (
    TRIVIAL,
    counts_rounds,
    explains_its_time,
    times_given,
    tries_counted,
)
from tiergate.rules.thresholds.display import only_redraws, only_shows
from tiergate.rules.thresholds.reasons import (
    has_comment,
    is_stated,
    message_names_the_limit,
    result_is_named,
)
from tiergate.rules.thresholds.survey import Survey
from tiergate.syntax.tree import ORDERINGS, Kind, Node

_NUMBER = re.compile(rb"\d(?<!\w\d)(?:(?<![012])|(?=[\w.]))")  # the start of any but 0, 1 and 2
_UNITS_OF_TIME = (24, 60, 1000, 3600, 86400, 60_000, 10**6, 10**9)
_FACTORS_OF_UNITS = (1, 7, 24, 60, 365, 1000, 1024, 3600)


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
            yield _steering("retry count", ends, ())
        elif node.kind is Kind.CALL and (times := times_given(file, node)):
            yield _steering("delay", times, _UNITS_OF_TIME)

    def _comparison(self, file: SourceFile, node: Node) -> Steering:
        steering = _steering("threshold", node.children, UNITS)
        if not steering.numbers:
            return steering
        if counts_rounds(file, node) or any(map(_is_one_unit, node.children)):
            return steering._replace(numbers=())
        functions = [found for found in node.ancestors() if found.kind is Kind.FUNCTION]
        named = (function for function in functions if function.text)
        scope = next(named, functions[-1] if functions else file.scopes.root)
        compared = Compared(file, node, self._surveys.setdefault(scope, Survey(file, scope)))
        thresholds = tuple(number for number in steering.numbers if not compared.explains(number))
        return steering._replace(numbers=thresholds)


def near_numbers(file: SourceFile, code: TouchedCode) -> Iterator[Node]:
    """Leave out code that holds no threshold, since it has digits only in texts, if at all."""
    parts, root = file.blob.syntax.parts, file.blob.parsed.tree.root_node

    def is_code(offset: int) -> bool:
        token = root.descendant_for_byte_range(offset, offset + 1)
        return token is None or parts.get(token.type) not in (Part.ATOM, Part.COMMENT)

    return code.around(list(filter(is_code, code.matches(_NUMBER))))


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


def _is_one_unit(operand: Node) -> bool:
    """A day or a megabyte that is spelled out, such as `24 * 60 * 60` or `24 * time.Hour`."""
    return is_operation(operand, "*") and all(
        value_of(factor) in _FACTORS_OF_UNITS or _is_a_unit(factor) for factor in terms_of(operand)
    )


def _is_a_unit(factor: Node) -> bool:
    return factor.kind is Kind.MEMBER and factor.owner.text == "time"


def _is_exponent(number: Node) -> bool:
    power = number.parent
    return power is not None and is_operation(power, "**") and power.right is number


def _converts(number: Node, units: tuple[int, ...]) -> bool:
    product = number.parent
    if product is None or not is_operation(product, "*", "/", "//"):
        return False
    # In Go's `60 * time.Second` the other factor is the unit.
    has_a_unit = any(map(_is_a_unit, product.children))
    return value_of(number) in units and not has_a_unit


def is_explained(file: SourceFile, steering: Node, number: Node) -> bool:
    """Say whether a reader can tell what the number is for, or has no need to."""
    if has_comment(file, steering, number) or result_is_named(steering):
        return True
    whole = takewhile(is_constant, number.ancestors())
    values = {constant_value(node) for node in (number, *whole)}
    if any(is_stated(file, steering, number, value) for value in values if value):
        return True
    if steering.kind is Kind.CALL:
        return explains_its_time(file, steering) or only_redraws(file, steering)
    return message_names_the_limit(file, steering) or only_shows(file, steering)
