"""How much a condition demands of the values in it, and when one demands less than another."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from itertools import pairwise
from typing import NamedTuple

from tiergate.analysis.arithmetic import constant_value
from tiergate.analysis.flow.steps import assignments
from tiergate.analysis.side import SourceFile
from tiergate.analysis.testing.assertions import links_of, truth_of
from tiergate.analysis.words import (
    DEMANDS_A_PART,
    DEMANDS_EXISTENCE,
    DEMANDS_NOTHINGNESS,
    LENGTH_WORDS,
    MATCHES_ANYTHING,
    TYPE_WORDS,
    words_of,
)
from tiergate.syntax.tree import ORDERINGS, Kind, Node, quick_members

_SCALARS = (Kind.NUMBER, Kind.TEXT, Kind.LITERAL)
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_BY_PRECEDENCE = ("||", "&&", *_OPPOSITE)
_SIZES = LENGTH_WORDS | {"size", "count"}
# A tolerance up to this only allows for the rounding of floating-point numbers.
_ROUNDING = 1e-3
_DEFAULT_TOLERANCE = 1e-6  # Frameworks differ below this, so a move between them widens nothing.
# A bound that moves by less than this factor is an expected value that changed.
_RELAXED_FACTOR = 2


@quick_members
class Strength(IntEnum):
    UNKNOWN = auto()
    NOTHING = auto()  # `assert True`
    EXISTS = auto()  # not null, not equal, of some type, any error
    TRUTHY = auto()
    PART = auto()  # contains, matches, within a bound
    EMPTY = auto()  # equal to null, zero, a boolean or an empty collection
    EXACT = auto()


class Demand(NamedTuple):
    strength: Strength
    operands: Sequence[Node] = ()
    is_negated: bool = False
    tolerance: float | None = None  # the difference that an equality allows
    ceiling: float | None = None  # a constant upper bound
    floor: float | None = None
    alternatives: int = 1
    is_of_an_error: bool = False
    is_of_a_boolean: bool = False  # which is never null

    @property
    def is_slight(self) -> bool:
        """Nearly any result meets it."""
        return self.strength in (Strength.NOTHING, Strength.EXISTS) and not self.is_of_an_error


def demands_of(file: SourceFile, condition: Node, holds: bool = True) -> Iterator[Demand]:
    """Yield one demand for each part that must hold, or must not."""
    operator, operands = _operation(file, condition)
    is_a_tuple = condition.kind is Kind.LIST and len(condition.children) > 1  # `assert (a, "why")`
    is_a_type = (condition.kind, condition.text) == (Kind.UNARY, "typeof")
    if truth_of(condition) is holds or (holds and (is_a_tuple or is_a_type)):
        yield Demand(Strength.NOTHING, [condition])
    elif condition.kind is Kind.NOT:
        yield from demands_of(file, condition.operand, not holds)
    elif operator in ("&&", "||"):
        parts = [demand for part in operands for demand in demands_of(file, part, holds)]
        yield from parts if (operator == "&&") is holds else [_either(file, parts)]
    elif operator in _OPPOSITE:
        operator = operator if holds else _OPPOSITE[operator]
        if operator in ORDERINGS:
            yield _ordering(file, operator, operands)
        else:
            yield equality(file, operands, is_negated=operator == "!=")
    elif operator in ("in", "not in"):
        yield Demand(Strength.PART, operands, (operator == "in") is not holds)
    else:
        yield _predicate(file, condition, holds)


def equality(file: SourceFile, operands: Sequence[Node], *, is_negated: bool) -> Demand:
    demand = Demand(Strength.EXACT, operands, is_negated)
    if is_negated:
        is_fixed = all(map(is_constant, operands)) and _differ(file, operands)
        return demand._replace(strength=Strength.NOTHING if is_fixed else Strength.EXISTS)
    if len(operands) > 1 and not _differ(file, operands):
        # To call something twice shows at least that it gives the same answer.
        calls = any(part.kind is Kind.CALL for operand in operands for part in operand.walk())
        return demand._replace(strength=Strength.EXISTS if calls else Strength.NOTHING)
    if len(operands) > 1 and all(map(is_constant, operands)):
        can_be_false = all(operand.kind in _SCALARS for operand in operands)
        return demand._replace(strength=Strength.UNKNOWN if can_be_false else Strength.NOTHING)
    for call in (operand for operand in operands if operand.kind is Kind.CALL):
        if call.method in file.blob.vocabulary.frameworks.tolerances:
            return demand._replace(tolerance=tolerance(file, call.method, call.arguments[1:]))
    if any(map(_matches_anything, operands)) or any(map(_asks_for_a_type, operands)):
        return demand._replace(strength=Strength.EXISTS)
    if any(part.kind is Kind.CALL and part.method.endswith("Containing") for part in operands):
        return demand._replace(strength=Strength.PART)
    return demand._replace(strength=Strength.EMPTY) if any(map(is_empty, operands)) else demand


def _differ(file: SourceFile, operands: Sequence[Node]) -> bool:
    kinds = {operand.kind for operand in operands}
    if kinds == {Kind.NAME}:
        operands = [_behind_alias(file, name) for name in operands]
    return len(kinds) > 1 or len({spelling(file, operand) for operand in operands}) > 1


def tolerance(file: SourceFile, name: str, options: Iterable[Node]) -> float | None:
    """Return the difference that an approximate assertion allows. None if it is not a constant."""
    frameworks, found = file.blob.vocabulary.frameworks, []
    for option in options:
        if option.kind in (Kind.TEXT, Kind.TEMPLATE):
            continue
        is_in_digits = name in frameworks.counts_digits and option.text != "delta"
        numbers = [constant_value(part) for part in option.walk() if part.kind is Kind.NUMBER]
        if not numbers or (number := numbers[0]) is None:
            return None
        found.append(0.1**number if is_in_digits else number)
    return max(found, default=frameworks.tolerances.get(name, 0))


def is_looser(old: Demand, new: Demand) -> bool:
    """Compare two demands on one value."""
    if Strength.UNKNOWN in (old.strength, new.strength):
        return False
    if new.alternatives > old.alternatives or _is_wider(old, new):
        return True
    if old.strength is Strength.EMPTY:  # `not x` and `x > 0` respell it, or expect another value.
        is_null = not old.operands[1:] or any(part.text == "null" for part in old.operands)
        return _only_exists(new) and not is_null
    if old.strength is Strength.TRUTHY:
        calls = any(operand.kind is Kind.CALL for operand in old.operands)
        return _only_exists(new) and (calls or old.is_of_a_boolean)
    is_flipped = new.is_negated and not old.is_negated and _constants(old) == _constants(new) != []
    is_emptied = new.strength is Strength.TRUTHY and new.is_negated
    return new.strength < min(old.strength, Strength.EMPTY) and not (is_flipped or is_emptied)


def _is_wider(old: Demand, new: Demand) -> bool:
    if new.tolerance is not None and old.strength >= Strength.EMPTY:
        allowed = _ROUNDING if old.tolerance is None else max(old.tolerance, _DEFAULT_TOLERANCE)
        return new.tolerance > allowed
    if old.ceiling and new.ceiling:
        return new.ceiling >= old.ceiling * _RELAXED_FACTOR
    return bool(old.floor and new.floor and new.floor * _RELAXED_FACTOR <= old.floor)


def _only_exists(demand: Demand) -> bool:
    return demand.strength is Strength.EXISTS and all(c == "null" for c in _constants(demand))


def _constants(demand: Demand) -> list[str]:
    return [operand.text for operand in demand.operands if operand.kind in _SCALARS]


def spelling(file: SourceFile, node: Node) -> str:
    """Return code without what a formatter may change."""
    written = file.blob.parsed.source[slice(*_extent(node))].decode(errors="replace")
    return "".join(written.split()).replace('"', "'").translate(_UNSPELLED)


def _extent(node: Node) -> tuple[int, int]:
    """Among a macro's arguments, a call or a member does not span what it is applied to."""
    *_, root = links_of(node)
    return min(root.start, node.start), node.span[1]


_UNSPELLED = str.maketrans("", "", ",;()")


def is_constant(node: Node) -> bool:
    if node.kind in (Kind.BINARY, Kind.UNARY, Kind.NOT) or (node.kind is Kind.OTHER and node.first):
        return all(map(is_constant, node.children))
    return node.kind in _SCALARS


def is_empty(node: Node) -> bool:
    if node.kind in (Kind.LIST, Kind.DICT):
        return not node.children
    return node.kind in _SCALARS and node.text in ("", "0", "null", "true", "false")


def _matches_anything(node: Node) -> bool:
    name = node.method if node.kind is Kind.CALL else node.text
    return node.kind not in _SCALARS and name.lower() in MATCHES_ANYTHING


def _asks_for_a_type(node: Node) -> bool:
    """`typeof a`, `Array.isArray(a)`."""
    first, *rest = _words_in(node) or [""]
    is_a_test = node.kind is Kind.CALL and first == "is" and rest and TYPE_WORDS.issuperset(rest)
    return bool(is_a_test) or (node.kind, node.text) == (Kind.UNARY, "typeof")


def _behind_alias(file: SourceFile, node: Node) -> Node:
    """`expected = result` makes the two the same."""
    bindings = assignments(file, node)
    values = [binding.value for binding in bindings if binding.at.text != "in" and not binding.keys]
    if len(bindings) == len(values) == 1 and values[0] and values[0].kind is Kind.NAME:
        is_just_before = bindings[0].at.end_line + 1 >= node.line
        return values[0] if is_just_before else node
    return node


def _operation(file: SourceFile, node: Node) -> tuple[str, Sequence[Node]]:
    """A macro's arguments are only tokens, so there the operator is read between the operands."""
    if node.kind is Kind.BINARY:
        return node.text, node.children
    source, parts = file.blob.parsed.source, node.children if node.kind is Kind.OTHER else []
    gaps = [source[left.span[1] : _extent(right)[0]].strip() for left, right in pairwise(parts)]
    return next((sign for sign in _BY_PRECEDENCE if sign.encode() in gaps), ""), parts


def _either(file: SourceFile, parts: list[Demand]) -> Demand:
    cases = {(p.is_negated, *(spelling(file, each) for each in p.operands)) for p in parts}
    is_plain = all(p.strength is not Strength.PART and p.tolerance is None for p in parts)
    if is_plain and any((not is_negated, *values) in cases for is_negated, *values in cases):
        return Demand(Strength.NOTHING, parts[0].operands)  # `x is None or x is not None`
    known = (part.strength for part in parts if part.strength is not Strength.UNKNOWN)
    operands = [operand for part in parts for operand in part.operands]
    count = sum(part.alternatives for part in parts)
    return Demand(min([Strength.PART, *known]), operands, alternatives=count)


def _ordering(file: SourceFile, operator: str, operands: Sequence[Node]) -> Demand:
    value, *_, bound = operands
    if is_constant(value):
        value, bound, operator = bound, value, _MIRRORED[operator]
    number, words = constant_value(bound), _words_in(value)
    demand = Demand(Strength.PART, operands)
    if is_constant(value):
        return demand._replace(strength=Strength.NOTHING)
    if operator.startswith("<"):
        if "abs" in words:
            return Demand(Strength.EXACT, operands, tolerance=number)
        return demand._replace(ceiling=number)
    if (
        (operator, number) == (">=", 0)
        and not _SIZES.isdisjoint(words)
        and value.kind is not Kind.NAME
    ):
        return demand._replace(strength=Strength.NOTHING)
    return (
        demand._replace(strength=Strength.EXISTS) if number == 0 else demand._replace(floor=number)
    )


def bounded(file: SourceFile, operator: str, operands: Sequence[Node]) -> Demand:
    """The demand of a matcher such as `toBeGreaterThan`."""
    return _ordering(file, operator, operands) if operands[1:] else Demand(Strength.PART, operands)


def _words_in(node: Node) -> tuple[str, ...]:
    return words_of(node.method if node.kind is Kind.CALL else node.text)


def _predicate(file: SourceFile, condition: Node, holds: bool) -> Demand:
    """A call such as `a.equals(b)` says by its name what it demands."""
    if condition.kind is not Kind.CALL:
        return Demand(Strength.TRUTHY, [condition], not holds)
    words = set(_words_in(condition))
    operands = [*filter(None, [condition.receiver]), *condition.arguments]
    if condition.method in file.blob.vocabulary.frameworks.tolerances:
        allowed = tolerance(file, condition.method, condition.arguments[2:])
        return Demand(Strength.EXACT, operands, not holds, allowed)
    if words == {"is"} or not words.isdisjoint(("equal", "equals", "eq", "eql")):
        return equality(file, operands[-2:], is_negated=not holds)
    if condition.method == "matches" and not condition.receiver:  # a pattern, as in Rust
        has_a_wildcard = re.search(r"\b_\b|\.\.", file.text(condition))
        return Demand(Strength.PART if has_a_wildcard else Strength.EXACT, operands, not holds)
    if not words.isdisjoint(DEMANDS_A_PART) or condition.method.endswith("swith"):
        return Demand(Strength.PART, [*operands, condition], not holds)
    if not (words.isdisjoint(DEMANDS_NOTHINGNESS) or condition.arguments):
        is_negated = not holds or file.blob.parsed.source[_extent(condition)[0] - 1] == ord("!")
        return Demand(Strength.EXISTS if is_negated else Strength.EMPTY, operands, is_negated)
    if words and words - {"is"} <= DEMANDS_EXISTENCE | TYPE_WORDS | {"ok", "err", "isinstance"}:
        return Demand(Strength.EXISTS, operands, not holds)
    return Demand(Strength.TRUTHY, [condition], not holds)
