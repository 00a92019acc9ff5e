"""The numbers and the other terms in a piece of arithmetic."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tiergate.analysis.words import NUMERIC_CALLS, word_set, words_of
from tiergate.syntax.tree import Kind, Node

_OPERATORS = word_set("+ - * / // **")
_DECIMAL = r"(?!0\d)(\d+\.?\d*(?:e[-+]?\d+)?|\.\d+)(?:[lfdnr]|[iuf](?:\d+|size))?"


def value_of(number: Node) -> float | None:
    """The value of a decimal literal. Other bases spell masks and codes, never thresholds."""
    if number.kind is not Kind.NUMBER:
        return None
    found = re.fullmatch(_DECIMAL, number.text.replace("_", "").lower())
    return float(found[1]) if found else None


def constant_value(expression: Node) -> float | None:
    """The value of a number, or of a product of numbers such as `5 * 60`."""
    if not is_operation(expression, "*"):
        return value_of(expression)
    left, right = map(constant_value, (expression.left, expression.right))
    return left * right if left and right else None


def terms_of(expression: Node) -> Iterator[Node]:
    """Yield, from left to right, what the arithmetic is done on."""
    pending = [expression]
    while pending:
        node = pending.pop()
        operands = _operands(node)
        pending += reversed(operands)
        if not operands:
            yield node


def is_constant(expression: Node) -> bool:
    return all(term.kind is Kind.NUMBER for term in terms_of(expression))


def is_operation(node: Node | None, *operators: str) -> bool:
    return node is not None and node.kind is Kind.BINARY and node.text in operators


def _operands(node: Node) -> list[Node]:
    if node.kind is Kind.UNARY or is_operation(node, *_OPERATORS):
        return node.children
    if node.kind is Kind.IF:
        return node.branches
    if node.kind is Kind.CALL and not NUMERIC_CALLS.isdisjoint(words_of(node.method)[-1:]):
        has_a_radix = words_of(node.method)[-1] == "int"  # `parseInt(text, 10)`
        return node.arguments[: 1 if has_a_radix else None] or node.callee.children
    return []
