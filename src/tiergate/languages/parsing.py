"""From a file's bytes to a syntax tree."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node, Parser, Tree

from tiergate import limits
from tiergate.languages import Language
from tiergate.languages.reparsing import Edits, edited_tree
from tiergate.languages.rewrites import Rewrite, blank
from tiergate.languages.screening import check_depth, check_text, source_of
from tiergate.memory import has_room

_CONTEXT_BYTES = 2000  # how far from an error a rewrite's pattern may start or end
_TREE_BYTES_PER_BYTE = 150  # of the densest code; most takes a fifth of this
_SPARE_BYTES = 8 * 1024 * 1024
_TEXT_NODES = ("string_content", "string_fragment", "string_literal_content", "heredoc_content")

_Span = tuple[int, int]


class Parsed(NamedTuple):
    source: bytes  # the real text, in UTF-8 with LF. A node's `.text` may show a rewrite instead.
    tree: Tree
    errors: tuple[_Span, ...]  # the first and last line of each stretch that was not understood
    language: Language  # for embedded source, the language that the file turned out to hold
    is_as_written: bool = False  # It had no error, and needed no rewrite.


class _Attempt(NamedTuple):
    text: bytes
    tree: Tree
    errors: list[Node]

    @property
    def error_size(self) -> int:
        return sum(1 + node.end_byte - node.start_byte for node in self.errors)


def parse(raw: bytes, language: Language) -> Parsed:
    """Parse a file, or raise UnreadableError with the reason why it cannot be."""
    return parse_source(source_of(raw), language)


def parse_source(
    source: bytes, language: Language, other: Parsed | None = None, edits: Edits = ()
) -> Parsed:
    """Like `parse`, for decoded text. It is quicker if `edits` make it of another version."""
    check_text(source)
    if language.container:
        language, spans = language.description.containers[language.container](source)
        source = _masked(source, spans)
    language.description.syntax().check_source(source)
    parser = Parser(language.tree_sitter())
    # A lexer takes NUL for the end of the input, even inside a string.
    text = source.replace(b"\0", b" ")
    earlier = None
    if other and other.is_as_written and other.language == language:
        earlier = edited_tree(other.tree, other.source, source, edits)
    best = latest = _attempt(parser, text, earlier)
    if not best.errors:
        return Parsed(source, best.tree, (), language, is_as_written=True)
    if earlier:  # How the parser gets past an error may depend on what it reuses.
        best = latest = _attempt(parser, text)
    for _ in range(limits.MAX_REPAIR_PASSES):
        text = _rewritten(latest, language) if latest.errors else latest.text
        if text == latest.text:
            break
        latest = _attempt(parser, text)
        best = min(best, latest, key=lambda attempt: attempt.error_size)
    errors = tuple(sorted({_lines(node) for node in best.errors}))
    return Parsed(source, best.tree, errors, language)


def _masked(source: bytes, spans: Iterable[_Span]) -> bytes:
    """Blank all but the embedded source, so that its offsets and lines are those of the file."""
    masked = bytearray(blank(source))
    for start, end in spans:
        masked[start:end] = source[start:end]
    return bytes(masked)


def _attempt(parser: Parser, text: bytes, earlier: Tree | None = None) -> _Attempt:
    if not has_room(_SPARE_BYTES + _TREE_BYTES_PER_BYTE * len(text)):
        raise MemoryError  # tree-sitter does not check its allocations, and would crash.
    tree = parser.parse(text, earlier) if earlier else parser.parse(text)
    check_depth(tree.root_node)
    return _Attempt(text, tree, list(_errors(tree.root_node)))


def _errors(root: Node) -> Iterator[Node]:
    """Yield the outermost ERROR nodes and the places of missing tokens, in order."""
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        below = [] if node.is_error else [child for child in node.children if child.has_error]
        pending += reversed(below)
        if not below:
            yield node


def _lines(node: Node) -> _Span:
    first, (last, column) = node.start_point.row + 1, node.end_point
    return first, max(first, last + 1 if column else last)


def _rewritten(attempt: _Attempt, language: Language) -> bytes:
    """Apply the language's rewrites wherever they match on or next to a faulty line."""
    text = bytearray(attempt.text)
    spans = _merged([_with_neighbours(attempt.text, node) for node in attempt.errors])
    for rewrite in language.description.rewrites():
        if rewrite.only_in not in ("", language.name, language.grammar):
            continue
        places = [(0, len(text))] if rewrite.anywhere else spans
        for match in _matches_near(rewrite.pattern, bytes(text), places):
            new = rewrite.replace(match[1])
            if _may_rewrite(rewrite, attempt.tree, match.start()) and _same_shape(match[1], new):
                text[match.start(1) : match.end(1)] = new
    # Go's grammar wants the last declaration ended.
    return bytes(text if text.endswith(b"\n") else text + b"\n")


def _matches_near(pattern: bytes, text: bytes, spans: list[_Span]) -> Iterator[re.Match[bytes]]:
    compiled = re.compile(pattern, re.MULTILINE)
    for start, end in _merged([(a - _CONTEXT_BYTES, b + _CONTEXT_BYTES) for a, b in spans]):
        for match in compiled.finditer(text, max(0, start), end):
            if _overlaps(match.span(), spans):
                yield match


def _with_neighbours(text: bytes, node: Node) -> _Span:
    """Widen to whole lines and one more each way: a parser may notice an error late or early."""
    start, end = node.start_byte, node.end_byte
    for _ in range(2):
        start = max(0, text.rfind(b"\n", 0, start))
        end = text.find(b"\n", end) + 1 or len(text)
    return start, end


def _merged(spans: list[_Span]) -> list[_Span]:
    merged: list[_Span] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            start = merged.pop()[0]
        merged.append((start, end))
    return merged


def _overlaps(span: _Span, spans: list[_Span]) -> bool:
    index = bisect_left(spans, span[0], key=lambda other: other[1])
    return index < len(spans) and spans[index][0] <= span[1]


def _may_rewrite(rewrite: Rewrite, tree: Tree, offset: int) -> bool:
    node = tree.root_node.descendant_for_byte_range(offset, offset + 1)
    kind = node.type if node else ""
    return "comment" not in kind and (rewrite.in_strings or kind not in _TEXT_NODES)


def _same_shape(old: bytes, new: bytes) -> bool:
    return list(map(len, old.split(b"\n"))) == list(map(len, new.split(b"\n")))
