"""The code that a change touched, which is all that most rules need to read."""

from collections.abc import Callable, Iterator
from itertools import chain

from tiergate.analysis.identity import Functions, Sides, pair_off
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


def touched_nodes(file: SourceFile, statements: list[Node], functions: Functions) -> list[Node]:
    """Walk the statements, skipping test code and unchanged functions."""
    tests, is_touched = set(file.outline.test_lines), touched_functions(file, functions)
    walks = (statement.walk(is_touched) for statement in statements if statement.line not in tests)
    return list(chain.from_iterable(walks))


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
