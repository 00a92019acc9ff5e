"""Questions about lines and their words, answered without lowering the grammar's tree."""

import re

from tiergate.languages.parsing import Parsed
from tiergate.languages.tables import Part

_COMMENT_DEPTH = 3  # A docstring's text lies two levels below its statement.
_INSIDE_COMMENTS = ("string", "doc_", "outer_", "/")  # how the types of their inner nodes start
# A line that starts as no comment or docstring does, and opens none that could run on.
_PLAIN = rb"""\s*+(?:[})\]]|\w++(?!['"]))(?!.*(?:/\*|<!--|\"\"\"|'''|\\$))"""
_ONLY_WORDS = re.sub(rb"[^\w$\x80-\xff]", b" ", bytes(range(256)))  # a table for `translate`


def words_in(source: bytes) -> set[str]:
    return set(source.translate(_ONLY_WORDS).decode(errors="replace").split())


def count_code_lines(parsed: Parsed, lines: list[bytes], span: range) -> int:
    """After a plain line of code another plain line is code too, which spares most a look."""
    count, is_plain, follows_code = 0, re.compile(_PLAIN).match, False
    for number, text in enumerate(lines[span.start - 1 : span.stop - 1], span.start):
        if text.strip():
            plain = is_plain(text) is not None
            is_code = (plain and follows_code) or is_code_line(parsed, lines, number)
            count, follows_code = count + is_code, is_code and plain
    return count


def is_code_line(parsed: Parsed, lines: list[bytes], line: int) -> bool:
    text = lines[line - 1] if line <= len(lines) else b""
    column = len(text) - len(text.lstrip())
    if column == len(text):
        return False
    root, syntax = parsed.tree.root_node, parsed.language.description.syntax()
    node = root.descendant_for_point_range((line - 1, column), (line - 1, column + 1))
    for _ in range(_COMMENT_DEPTH):
        if node is None or syntax.parts.get(node.type) is Part.COMMENT:
            return node is None
        if node.type in syntax.refine and syntax.refine[node.type](node) is Part.COMMENT:
            return False
        if not node.type.startswith(_INSIDE_COMMENTS):
            break
        node = node.parent
    return True


def line_after_decorator(parsed: Parsed, lines: list[bytes], line: int) -> int:
    """If a decorator starts the line, return the line of what follows it; otherwise the same."""
    text = lines[line - 1]
    start = (line - 1, len(text) - len(text.lstrip()))
    node = parsed.tree.root_node.descendant_for_point_range(start, start)
    while node and node.start_point == start:
        if node.type in parsed.language.description.syntax().decorator_types:
            row, column = node.end_point
            rest = lines[row][column:].strip()
            return row + 1 if rest[:1].isalpha() else row + 2
        node = node.parent
    return line
