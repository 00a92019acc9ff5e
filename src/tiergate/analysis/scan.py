"""The one walk over a syntax tree that yields its outline. A cold index spends its time here."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from tree_sitter import Node as SyntaxNode

from tiergate.analysis.outline import ANY_NAME, Function, Outline, between
from tiergate.analysis.unchanged import OtherVersion
from tiergate.languages import LANGUAGES, Language
from tiergate.languages.parsing import Parsed
from tiergate.languages.reparsing import line_starts
from tiergate.languages.tables import Part
from tiergate.syntax.lowering import class_name, named_children, own_name, parameter_list

_PUNCTUATION = frozenset({",", ";", "(", ")", '"', "'", "`", '"""'})
_BLANK = frozenset({"\n", "\0", ""})
_CALL, _COLON, _ELSE = crc32(b"("), crc32(b":"), crc32(b"else")
_BRANCHES = (Part.BRANCH, Part.IF)
_REFINED = -1
_MIN_TABLE_LINES = 8
_MAX_RECORD_LINES = 20
_MAX_NAMES_PER_TABLE_LINE = 1.5
# Where a second statement could start on a line. A `break` only ends the one before it.
# Each pattern starts with a fixed character, which makes the search faster.
_STATEMENT_GAPS = (
    re.compile(rb";(?!\n)[ \t]*(?!break\b)(?=[\w$@*(\[+-])"),
    re.compile(rb"\} ?(?=(?:if|for|while) ?\()"),
)


@lru_cache(len(LANGUAGES))
def _parts_by_kind(language: Language) -> dict[int, int]:
    grammar, syntax = language.tree_sitter(), language.description.syntax()
    table: dict[int, int] = {}
    for kind in range(grammar.node_kind_count):
        name = grammar.node_kind_for_id(kind) or ""
        if grammar.node_kind_is_named(kind):
            table[kind] = _REFINED if name in syntax.refine else syntax.parts.get(name, Part.PLAIN)
        elif name in _BLANK:
            table[kind] = Part.BLANK
        else:
            default = Part.PUNCTUATION if name in _PUNCTUATION else Part.SYMBOL
            table[kind] = syntax.parts.get(f"'{name}'", default)
    return {kind: int(part) for kind, part in table.items()}


def _crammed_lines(parsed: Parsed) -> Iterator[int]:
    """Yield the line of each statement that starts on the same line as the one before it.

    Searching the text first spares the walk a test of every node.
    """
    root, lists = parsed.tree.root_node, parsed.language.description.syntax().statement_lists
    for gap in (gap for pattern in _STATEMENT_GAPS for gap in pattern.finditer(parsed.source)):
        start = gap.end()
        node = root.descendant_for_byte_range(start, start + 1)
        while node and node.start_byte == start:
            holder = node.parent
            if holder and holder.type in lists and node.is_named:
                earlier, row = node.prev_named_sibling, node.start_point[0]
                if earlier and earlier.start_point[0] == row:
                    yield row + 1
                    break
            node = holder


class _Open(NamedTuple):
    """A node that the walk is inside, and how far the outline had got at its start."""

    part: int
    node: SyntaxNode
    tokens: int
    functions: int
    decisions: int
    nesting: int


class _FunctionCounts:
    """The running counts of one function, or of the code outside any."""

    def __init__(self) -> None:
        self.cyclomatic = 1
        self.cognitive = 0
        self.nested_lines: set[int] = set()


class _Scanner:
    def __init__(self, parsed: Parsed, other: OtherVersion | None) -> None:
        self.parsed = parsed
        self.other = other
        self.parts = _parts_by_kind(parsed.language)
        self.syntax = parsed.language.description.syntax()
        self.tokens: list[int] = []
        self.shapes: list[int] = []
        self.token_lines: list[int] = []
        self.code_lines: list[int] = []
        self.crammed = Counter(_crammed_lines(parsed))
        self.comments: list[int] = []
        self.declaration_lines: set[int] = set()
        self.data_lines: set[int] = set()
        self.table_lines: set[int] = set()
        self.test_lines: list[int] = []
        self.functions: list[Function] = []
        self.names: list[str] = []
        self.counts = [_FunctionCounts()]
        self.decisions = self.nesting = 0
        self.fixed_name_at = -1
        self.text = range(0)  # the lines of the latest string that has several

    def walk(self) -> None:
        """Visit each token. Written out flat, since a call per node would double its cost."""
        source, parts, refine = self.parsed.source, self.parts.get, self.syntax.refine
        starts = line_starts(source)
        tokens, shapes, token_lines = self.tokens, self.shapes, self.token_lines
        cursor = self.parsed.tree.walk()
        down, right, up = cursor.goto_first_child, cursor.goto_next_sibling, cursor.goto_parent
        shorthand, punctuation, logic = int(Part.SHORTHAND), int(Part.PUNCTUATION), int(Part.LOGIC)
        blank, atom, arguments = int(Part.BLANK), int(Part.ATOM), int(Part.ARGUMENTS)
        member_operators = frozenset(map(crc32, self.syntax.member_operators))
        function = int(Part.FUNCTION)
        renamable = (int(Part.NAME), shorthand)
        inside: list[_Open | None] = []
        line = next_line_start = token = 0
        while True:
            node = cursor.node
            assert node is not None
            part = parts(node.kind_id, 0)
            if part <= 0:
                if part:
                    part = refine[node.type](node)
                if not part and down():
                    inside.append(None)
                    continue
            if part == arguments and line:
                tokens.append(_CALL)
                shapes.append(_CALL)
                token_lines.append(line)
                if down():
                    inside.append(None)
                    continue
            elif part == function and self.other and self.copy_function(self.other, node):
                line, token = self.code_lines[-1], 0
                next_line_start = starts[line]
            elif part > punctuation:
                opened = self.enter(part, node)
                if part > blank and down():
                    inside.append(opened)
                    continue
                if opened:
                    self.leave(opened)
            if part <= logic and (part != punctuation or node.start_byte >= next_line_start):
                start, end = node.byte_range
                if start >= next_line_start and end > start:
                    line = bisect_right(starts, start)
                    next_line_start = starts[line]
                    self.code_lines.append(line)
                if end > next_line_start > start:
                    line, token = self.take_lines(line, source[start:end]), 0
                    next_line_start = starts[line]
                elif part != punctuation and end > start:
                    # The seed keeps the text "." apart from the operator.
                    previous, token = token, crc32(source[start:end], part == atom)
                    if part == shorthand:
                        tokens += (token, _COLON)
                        shapes += (token, _COLON)
                        token_lines += (line, line)
                    is_free = part in renamable and not (
                        previous in member_operators or start == self.fixed_name_at
                    )
                    tokens.append(token)
                    shapes.append(ANY_NAME if is_free else token)
                    token_lines.append(line)
            while not right():
                if not up():
                    return
                if opened := inside.pop():
                    self.leave(opened)

    def copy_function(self, other: OtherVersion, node: SyntaxNode) -> bool:
        """Take a function's outline from the other version, if it is the same there."""
        source, first = self.parsed.source, node.start_point[0] + 1
        name = _qualified([*self.names, self.syntax.outline_name(node, source)])
        found = None if first in self.text else other.find(source, node, name, len(self.counts) > 1)
        if found is None:
            return False
        outline, (old, *_) = found
        offset, shift = node.start_byte - old.start_byte, first - old.line
        self.functions += (
            each.moved(offset, shift, len(self.tokens) - old.first_token)
            for each in found.functions
        )
        self.tokens += outline.tokens[old.tokens]
        self.shapes += outline.shapes[old.tokens]
        self.token_lines += map(shift.__add__, outline.token_lines[old.tokens])
        edges = between(outline.comments, old.start_byte + 1, old.end_byte - 1)
        edges = [*edges, old.end_byte] if len(edges) % 2 else edges  # It may end in a comment.
        self.comments += map(offset.__add__, edges)

        def moved(lines: Sequence[int]) -> Iterator[int]:
            return map(shift.__add__, between(lines, old.line, old.end_line))

        lines = list(dict.fromkeys(moved(outline.code_lines)))
        self.code_lines += lines[1:] if self.code_lines[-1:] == lines[:1] else lines
        self.counts[-1].nested_lines.update(lines)
        self.declaration_lines.update(moved(outline.declaration_lines))
        self.data_lines.update(moved(outline.data_lines))
        self.table_lines.update(moved(outline.table_lines))
        return True

    def count(self, lines: set[int]) -> int:
        crammed = self.crammed
        return len(lines) + (sum(crammed[line] for line in lines) if crammed else 0)

    def take_lines(self, first: int, text: bytes) -> int:
        """Make each line of a long string a token, however it is indented. Return the last."""
        pieces = text.removesuffix(b"\n").split(b"\n")
        lines = range(first, first + len(pieces))
        checksums = [crc32(piece.strip(), 1) for piece in pieces]
        self.tokens += checksums
        self.shapes += checksums
        self.token_lines += lines
        self.code_lines += lines[1:]
        if len(lines) > _MIN_TABLE_LINES:
            self.table_lines.update(lines[1:])
        # Values put into a long text cut it into pieces, each starting where the last one ended.
        self.text = range(self.text.start if first in self.text else first, lines.stop)
        if len(self.text) > _MIN_TABLE_LINES:
            self.data_lines.update(self.text[1:][-len(lines) - _MIN_TABLE_LINES :])
        return lines[-1]

    def enter(self, part: int, node: SyntaxNode) -> _Open | None:
        if part == Part.COMMENT:
            self.comments += node.byte_range
        elif part == Part.COMMENTS:
            self.comments += (edge for inner in node.named_children for edge in inner.byte_range)
        elif part == Part.KEYWORD_ARGUMENT:
            self.fixed_name_at = node.start_byte
        elif part in (Part.LOGIC, Part.ARM):
            self.decide(1)
        if part < Part.FUNCTION:
            return None
        opened = _Open(
            part, node, len(self.tokens), len(self.functions), self.decisions, self.nesting
        )
        if part in _BRANCHES:
            if part == Part.IF and self.tokens and self.tokens[-1] == _ELSE:
                self.decide(1)
            else:
                self.nesting += 1
                self.decide(self.nesting)
        elif part in (Part.FUNCTION, Part.CONTAINER):
            name_of = self.syntax.outline_name if part == Part.FUNCTION else class_name
            self.names.append(name_of(node, self.parsed.source))
            label = own_name(node)
            if label and len(self.counts) == 1:
                self.fixed_name_at = label.start_byte
            if part == Part.FUNCTION:
                self.counts.append(_FunctionCounts())
                self.nesting = 0
        return opened

    def decide(self, weight: int) -> None:
        self.decisions += 1
        self.counts[-1].cyclomatic += 1
        self.counts[-1].cognitive += weight

    def leave(self, opened: _Open) -> None:
        part, self.nesting = opened.part, opened.nesting
        if part in _BRANCHES:
            return
        if part in (Part.ANNOTATION, Part.DECLARATION, Part.TEST):
            for column in (self.tokens, self.shapes, self.token_lines):
                del column[opened.tokens :]
            del self.functions[opened.functions :]
        first, last = opened.node.start_point[0] + 1, opened.node.end_point[0] + 1
        if part == Part.ANNOTATION:
            if last > first + 1:  # Its first and last lines are shared with what it annotates.
                inner = self.code_lines[bisect_right(self.code_lines, first) :]
                self.declaration_lines.update(line for line in inner if line < last)
            return
        lines = self.code_lines[bisect_left(self.code_lines, first) :]
        if part == Part.FUNCTION:
            self.close_function(opened, first, last, lines)
        elif part == Part.CONTAINER:
            self.names.pop()
            methods = self.functions[opened.functions :]
            in_methods = {n for method in methods for n in range(method.line, method.end_line + 1)}
            self.data_lines.update(set(lines) - in_methods)
        elif part == Part.DECLARATION:
            self.declaration_lines.update(lines)
        elif part == Part.SIGNATURE:
            self.data_lines.update(lines[1:])
        elif part == Part.TEST:
            self.test_lines += lines
            del self.code_lines[len(self.code_lines) - len(lines) :]
        elif len(lines) >= _MIN_TABLE_LINES:
            self.close_collection(opened, lines)

    def close_collection(self, opened: _Open, lines: list[int]) -> None:
        """A collection with no logic and few names is a table. It counts as data too, unless it
        is a short record that a function fills from its locals.
        """
        names = self.shapes[opened.tokens :].count(ANY_NAME)
        has_logic = len(self.functions) > opened.functions or self.decisions > opened.decisions
        if has_logic or names > len(lines) * _MAX_NAMES_PER_TABLE_LINE:
            return
        self.table_lines.update(lines[1:])
        if len(self.counts) == 1 or not names or len(lines) > _MAX_RECORD_LINES:
            self.data_lines.update(lines[1:])

    def close_function(self, opened: _Open, first: int, last: int, lines: list[int]) -> None:
        counts, node = self.counts.pop(), opened.node
        name = _qualified(self.names)
        self.names.pop()
        further = set(lines[1:]) - self.table_lines
        heading_lines = 1 + self.crammed.get(first, 0)
        self.counts[-1].nested_lines.update(lines)
        parameters = parameter_list(node)
        heading = self.parsed.source[node.start_byte : (parameters or node).start_byte + 1]
        self.functions.append(
            Function(
                name,
                *node.byte_range,
                line=first,
                end_line=last,
                first_token=opened.tokens,
                end_token=len(self.tokens),
                lines=heading_lines + self.count(further),
                own_lines=heading_lines + self.count(further - counts.nested_lines),
                cyclomatic=counts.cyclomatic,
                cognitive=counts.cognitive,
                parameters=len(named_children(parameters)) if parameters else 0,
                is_nested=len(self.counts) > 1,
                is_async=b"async" in heading.replace(b"(", b" ").split(),
            )
        )


def _qualified(names: list[str]) -> str:
    return ".".join(filter(None, names)) if names[-1] else ""


def scan(parsed: Parsed, other: OtherVersion | None = None) -> Outline:
    """The outline is the same with `other` as without, but is made sooner."""
    scanner = _Scanner(parsed, other)
    scanner.walk()
    lines = scanner.code_lines
    if scanner.crammed:
        logic = set(lines) - scanner.declaration_lines
        lines = sorted([*lines, *filter(logic.__contains__, scanner.crammed.elements())])
    return Outline(
        tokens=array("I", scanner.tokens),
        shapes=array("I", scanner.shapes),
        token_lines=array("I", scanner.token_lines),
        code_lines=array("I", lines),
        declaration_lines=array("I", sorted(scanner.declaration_lines)),
        data_lines=array("I", sorted(scanner.data_lines)),
        table_lines=array("I", sorted(scanner.table_lines)),
        test_lines=array("I", sorted(scanner.test_lines)),
        comments=array("I", scanner.comments),
        functions=tuple(sorted(scanner.functions, key=lambda f: (f.start_byte, -f.end_byte))),
    )
