"""The functions that another version of a file has too, whose outline need not be made again."""

from __future__ import annotations

from bisect import bisect_left
from typing import NamedTuple

from tree_sitter import Node as SyntaxNode

from tiergate.analysis.outline import Function, Outline, count_between

_MIN_LINES = 3  # A shorter function is as quick to walk.
_Key = tuple[str, bool, bytes, int, int]


class Unchanged(NamedTuple):
    """A function of the other version, and then those inside it."""

    outline: Outline
    functions: tuple[Function, ...]


class OtherVersion:
    """Both versions must have parsed as they are written."""

    def __init__(self, source: bytes, outline: Outline) -> None:
        self._outline = outline
        self._places = {
            _key(source, f.name, f.is_nested, f.start_byte, f.end_byte): place
            for place, f in enumerate(outline.functions)
            if f.end_line - f.line + 1 >= _MIN_LINES
        }

    def find(self, source: bytes, node: SyntaxNode, name: str, is_nested: bool) -> Unchanged | None:
        """Return the same function, unless the code around it could alter its outline."""
        place = self._places.get(_key(source, name, is_nested, *node.byte_range))
        if place is None:
            return None
        outline, function = self._outline, self._outline.functions[place]
        end = bisect_left(outline.functions, function.end_byte, key=lambda f: f.start_byte)
        functions, first = outline.functions[place:end], function.line
        marks = outline.declaration_lines, outline.data_lines, outline.table_lines
        depends = (
            (not name and any(inner.name for inner in functions))  # Outer names qualify theirs.
            or any(count_between(lines, first, first) for lines in marks)
            or count_between(outline.test_lines, first, function.end_line)
            or _ends_a_long_text(source, node)
        )
        return None if depends else Unchanged(outline, functions)


def _key(source: bytes, name: str, is_nested: bool, start: int, end: int) -> _Key:
    """A function's counts depend on all that stands on its lines."""
    first, last = source.rfind(b"\n", 0, start) + 1, source.find(b"\n", end)
    return name, is_nested, source[first : last if last >= 0 else None], start - first, end - first


def _ends_a_long_text(source: bytes, node: SyntaxNode) -> bool:
    """A text that starts on the function's last line would then count as a piece of that one."""
    line_end = source.rfind(b"\n", *node.byte_range)
    holder = node.descendant_for_byte_range(line_end, line_end + 1)
    return holder is None or not holder.child_count
