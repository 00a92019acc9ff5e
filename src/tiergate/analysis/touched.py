"""The code that a change touched, which is all that most rules need to read."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from tiergate.analysis.identity import Functions, Sides, pair_off
from tiergate.analysis.scopes import SELF_CONTAINED
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import Kind, Node


def edited_statements(files: Sides[SourceFile | None]) -> Sides[list[Node]]:
    """The statements of a module and of its classes whose exact text the other side lacks."""
    if files.before and files.after and files.before.blob is files.after.blob:
        return Sides([], [])
    before, after = (list(_statements(file, file.blob.code)) if file else [] for file in files)
    _, gone, new = pair_off(before, after, lambda statement: statement[1])
    return Sides([node for node, _ in gone], [node for node, _ in new])


def _statements(file: SourceFile, holder: Node) -> Iterator[tuple[Node, bytes]]:
    source = file.blob.parsed.source
    for node in holder.children:
        if node.kind in (Kind.CLASS, Kind.BLOCK):
            yield from _statements(file, node)
        else:
            yield node, source[slice(*node.span)]


class TouchedCode:
    """The nodes of some edited statements, less test code and unchanged functions."""

    def __init__(self, file: SourceFile, statements: list[Node], functions: Functions) -> None:
        tests = set(file.outline.test_lines)
        self._file = file
        self._statements = [statement for statement in statements if statement.line not in tests]
        self._is_touched = touched_functions(file, functions)
        self._nodes: list[Node] | None = None

    def __iter__(self) -> Iterator[Node]:
        if self._nodes is None:
            walks = (statement.walk(self._is_touched) for statement in self._statements)
            self._nodes = list(chain.from_iterable(walks))
        return iter(self._nodes)

    def around(self, offsets: Sequence[int]) -> Iterator[Node]:
        """Yield the nodes that hold one of these sorted offsets, and some beside them."""
        for statement in self._statements:
            start, end = statement.span
            if within := offsets[bisect_left(offsets, start) : bisect_left(offsets, end)]:
                yield from statement.around(within, SELF_CONTAINED, self._is_touched)

    def matches(self, pattern: re.Pattern[bytes]) -> list[int]:
        """Return the offsets at which its text matches."""
        source = self._file.blob.parsed.source
        spans = (statement.span for statement in self._statements)
        return sorted(found.start() for span in spans for found in pattern.finditer(source, *span))


def touched_functions(file: SourceFile, functions: Functions) -> Callable[[Node], bool]:
    """Return a test of whether a function inside an edited statement is touched source."""
    outlined = {function.start_byte for function in file.outline.functions}
    tests = set(file.outline.test_lines)

    def is_touched(function: Node) -> bool:
        start = function.start
        is_callback = not function.text and function.enclosing(Kind.FUNCTION) is not None
        return function.line not in tests and (
            is_callback or start not in outlined or functions.is_touched(file, start)
        )

    return is_touched
