"""What a function divides by, indexes with and compares: the setting of its numbers."""

from __future__ import annotations

from functools import cached_property

from tiergate.facts.arithmetic import is_operation, terms_of, value_of
from tiergate.facts.side import SourceFile
from tiergate.facts.words import word_set
from tiergate.languages.code import ORDERINGS, Kind, Node

_INDEXING_METHODS = word_set(
    "get at charAt charCodeAt codePointAt substring substr slice subarray sublist subList"
)


class Survey:
    """Gathered once for all the comparisons of a function. Values are known by their text."""

    def __init__(self, file: SourceFile, function: Node) -> None:
        self._file = file
        self._function = function

    @cached_property
    def _nodes(self) -> list[Node]:
        function = self._function
        return list(function.walk() if function.parent else function.own())

    @cached_property
    def mentions(self) -> dict[str, list[Node]]:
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
            for term in terms_of(node.children[-1])
        }

    @cached_property
    def indexes(self) -> set[str]:
        keys = (key for node in self._nodes for key in keys_of(node))
        parts = (part for key in keys for part in key.own())
        return {self._file.text(part) for part in parts if part.kind in (Kind.NAME, Kind.MEMBER)}

    @cached_property
    def compared(self) -> dict[str, set[float | None]]:
        found: dict[str, set[float | None]] = {}
        for node in self._nodes:
            if is_operation(node, *ORDERINGS, "==", "!=", "in", "not in"):
                for subject, other in (node.children, node.children[::-1]):
                    numbers = other.children if other.kind is Kind.LIST else [other]
                    values = {value_of(n) for n in numbers if n.kind is Kind.NUMBER}
                    found.setdefault(self._file.text(subject), set()).update(values)
        return found


def keys_of(node: Node) -> list[Node]:
    if node.kind is Kind.CALL and node.method in _INDEXING_METHODS:
        return node.arguments
    return node.children[1:] if node.kind is Kind.INDEX else []
