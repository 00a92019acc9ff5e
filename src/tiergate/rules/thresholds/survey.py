"""Collects what a function divides by, indexes with and compares, as context for its numbers."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tiergate.analysis.arithmetic import is_operation, terms_of, value_of
from tiergate.analysis.side import SourceFile
from tiergate.analysis.uses import ITEM, Use, is_slice, uses_from
from tiergate.analysis.words import INDEXING_METHODS
from tiergate.syntax.tree import ORDERINGS, Kind, Node


class Positions(NamedTuple):
    items: set[float]  # read one at a time, or by unpacking that many
    cuts: set[float]  # the ends of slices


class Survey:
    """Gathered once for all the comparisons of a function. Values are known by their text."""

    def __init__(self, file: SourceFile, function: Node) -> None:
        self._file = file
        self._function = function
        self._positions: dict[str, Positions] = {}

    @cached_property
    def _nodes(self) -> list[Node]:
        function = self._function
        return list(function.walk() if function.parent else function.own())

    def positions_in(self, sequence: Node) -> Positions:
        """The fixed positions at which the function reads a sequence."""
        text = self._file.text(sequence)
        if text not in self._positions:
            found = self._positions[text] = Positions(set(), set())
            for use in uses_from(self._file, self._mentions.get(text, [])):
                (found.cuts if _is_cut(use) else found.items).update(_positions(use))
        return self._positions[text]

    @cached_property
    def _mentions(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        for node in self._nodes:
            if node.kind in (Kind.NAME, Kind.MEMBER):
                found.setdefault(self._file.text(node), []).append(node)
        return found

    @cached_property
    def divisors(self) -> set[float | None]:
        dividing = ("/", "//", "%", "/=", "//=", "%=")
        return {
            value_of(term)
            for node in self._nodes
            if (node.kind in (Kind.BINARY, Kind.ASSIGN) and node.text in dividing)
            or (node.kind is Kind.CALL and node.method == "divmod")
            for term in terms_of(node.last or node)
        }

    @cached_property
    def indexes(self) -> set[str]:
        keys = (key for node in self._nodes for key in _keys_of(node))
        parts = (part for key in keys for part in key.own())
        return {self._file.text(part) for part in parts if part.kind in (Kind.NAME, Kind.MEMBER)}

    @cached_property
    def compared(self) -> dict[str, set[float]]:
        found: dict[str, set[float]] = {}
        for node in self._nodes:
            if is_operation(node, *ORDERINGS, "==", "!=", "in", "not in"):
                for subject, other in ((node.left, node.right), (node.right, node.left)):
                    numbers = other.children if other.kind is Kind.LIST else [other]
                    values = (value for value in map(value_of, numbers) if value is not None)
                    found.setdefault(self._file.text(subject), set()).update(values)
        return found


def _keys_of(node: Node) -> list[Node]:
    if node.kind is Kind.CALL and node.method in INDEXING_METHODS:
        return node.arguments
    return [node.index] if node.kind is Kind.INDEX else []


def _is_cut(use: Use) -> bool:
    return is_slice(use.node) or (use.node.kind is Kind.CALL and use.path[-1:] != (ITEM,))


def _positions(use: Use) -> Iterator[float]:
    """The fixed positions that a use reads, or the number of names that it is unpacked into."""
    holder = use.node.parent
    if holder and holder.kind in (Kind.DECLARE, Kind.ASSIGN) and holder.text != "in":
        pattern = holder.target
        if pattern.kind is Kind.LIST and len(use.path) <= 1:
            yield len(pattern.children)
    if len(use.path) == 1:
        values = (value_of(part) for key in _keys_of(use.node) for part in key.own())
        yield from (value for value in values if value is not None)
