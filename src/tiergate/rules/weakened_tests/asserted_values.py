"""The values that an assertion is about."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tiergate.analysis.flow.steps import assignments
from tiergate.analysis.side import SourceFile
from tiergate.rules.weakened_tests.demands import is_constant, spelling
from tiergate.rules.weakened_tests.expectations import BINDERS, Expectation
from tiergate.syntax.tree import Kind, Node

_VALUES = (Kind.CALL, Kind.MEMBER, Kind.INDEX, Kind.NAME)


def whole_subjects(found: Expectation) -> set[str]:
    """The values that an assertion looks at, and the code that each variable among them holds."""
    if found.demand.is_of_an_error:
        return {"an error"}
    operands = [operand for operand in found.demand.operands if not is_constant(operand)]
    return {
        spelling(found.file, value) for part in operands for value in _with_values(found.file, part)
    }


def subjects(found: Expectation) -> set[str]:
    """Add what the whole subjects are taken from: `len(cart.items)` is about `cart` too."""
    values = (
        value
        for part in values_in(found.demand.operands)
        for value in _with_values(found.file, part)
    )
    return {spelling(found.file, value) for value in values} | whole_subjects(found)


def _with_values(file: SourceFile, node: Node) -> Iterator[Node]:
    yield node
    for at, value, keys in assignments(file, node) if node.kind is Kind.NAME else ():
        takes_it_whole = at.kind in BINDERS and at.target.kind is Kind.NAME
        if value and value.kind is Kind.CALL and takes_it_whole and not keys:
            yield value


def values_in(expressions: Sequence[Node]) -> Iterator[Node]:
    """Yield expressions and those in them, but for constants and the functions that they call."""
    for part in (part for expression in expressions for part in expression.own()):
        if part.kind in _VALUES and not part.is_callee and part.text != "self":
            yield part
