"""Tells a file's logic from its markup and its data, line by line.

This reads the lowered tree, which the outline avoids, so ask only about the lines that matter.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain, groupby

from tiergate.analysis.calls import called
from tiergate.analysis.comparison import overlaps
from tiergate.analysis.outline import between
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import COLLECTS, REGISTRIES, hints, words_of
from tiergate.syntax.tree import Kind, Node, Trait, quick_members

_MIN_TABLE_LINES = 8
_MIN_TEXT_LINES = 3
_MIN_ENTRIES = 5  # Fewer arguments, chained calls or declarations than this are ordinary code.
_MIN_PLAIN_ARGUMENTS = 10
_MIN_PROSE_WORDS = 3
_TEXTS = (Kind.TEXT, Kind.TEMPLATE)
_CONTROL = (Kind.IF, Kind.SWITCH, Kind.LOOP, Kind.TRY)


@quick_members
class LineKind(Enum):
    LOGIC = auto()
    MARKUP = auto()
    DATA = auto()  # imports, types, and the further lines of a signature, table, text or drawing


class LineKinds:
    """The kinds of some code lines of a function or a module. Only those lines are read."""

    def __init__(self, file: SourceFile, nodes: Iterable[Node], spans: list[range]) -> None:
        self._file, self._spans = file, spans
        self._kinds: dict[int, LineKind] = {}
        self._in_markup: dict[int, list[Node]] = defaultdict(list)  # by the line that each starts
        for node in nodes:
            self._read(node, LineKind.LOGIC, LineKind.LOGIC)
        outline = file.outline
        self._kinds |= dict.fromkeys(outline.table_lines, LineKind.DATA)
        self._kinds |= dict.fromkeys(outline.declaration_lines, LineKind.DATA)

    def of(self, line: int) -> LineKind:
        return self._kinds.get(line, LineKind.LOGIC)

    def holds_logic(self, line: int) -> bool:
        """Say whether a line is logic, or is markup that branches or starts a callback."""
        if self.of(line) is not LineKind.MARKUP:
            return self.of(line) is LineKind.LOGIC
        nodes = (node.walk() if node.end_line == line else [node] for node in self._in_markup[line])
        return any(map(_is_logic_in_markup, chain.from_iterable(nodes)))

    def code_lines(self, first: int, last: int) -> Sequence[int]:
        return between(self._file.outline.code_lines, first, last)

    def count(self, first: int, last: int) -> Counter[LineKind]:
        """Count the code lines of each kind from `first` to `last`, both included."""
        return Counter(map(self.of, self.code_lines(first, last)))

    def _mark(self, first: int, last: int, kind: LineKind) -> None:
        self._kinds.update(dict.fromkeys(range(first, last + 1), kind))

    def _read(self, node: Node, around: LineKind, code: LineKind) -> None:
        """Mark a node's lines where they differ from those around it, outer nodes first.

        `code` is what an expression counts as here: logic, or markup if it stands in an element.
        """
        first, last = node.line, node.end_line
        if first == last and around is LineKind.LOGIC and node.trait is not Trait.MARKUP:
            return
        if not overlaps(self._spans, first, last):
            return
        if code is LineKind.MARKUP:
            self._in_markup[first].append(node)
            if first == last and around is code:
                return
        kind = _kind_of(node, around, code)
        if kind is not around:
            # The first line of a table or an element belongs to the statement that holds it.
            is_own = kind is LineKind.LOGIC or (kind is code and _computes(node))
            is_shared = not is_own and (kind is LineKind.DATA or not self._starts_its_line(node))
            self._mark(first + is_shared, last, kind)
        code = code if kind is LineKind.DATA else kind
        is_long = last - first + 1 >= _MIN_TABLE_LINES
        declared = self._declarations(node) if is_long and kind is LineKind.LOGIC else set()
        if is_long and (entries := _entries_of(node, kind)):
            self._mark(max(first + 1, entries[0].line), entries[-1].end_line, LineKind.DATA)
            declared.update(entries)
        for child in node.children:
            self._read(child, LineKind.DATA if child in declared else kind, code)

    def _starts_its_line(self, node: Node) -> bool:
        blob = self._file.blob
        return not blob.parsed.source[blob.line_starts[node.line - 1] : node.start].strip()

    def _declarations(self, block: Node) -> set[Node]:
        """Find and mark the runs of statements that only declare: routes, options, prose."""
        declared: set[Node] = set()
        if block.kind is not Kind.BLOCK:
            return declared
        for declares, statements in groupby(block.children, self._declares):
            run = list(statements)
            if declares and _is_repetitive(run) and not any(map(self._has_an_effect, run)):
                self._mark(run[0].line + 1, run[-1].end_line, LineKind.DATA)
                declared.update(run)
        return declared

    def _declares(self, statement: Node) -> bool:
        """A statement declares if it binds a fixed name to something, or adds prose to a text."""
        if statement.kind is Kind.ASSIGN:
            target, value = statement.target, statement.value
            is_entry = target.kind is Kind.INDEX and target.index.kind is Kind.TEXT
            return statement.text == "=" if is_entry else _is_prose(value)
        if statement.kind is not Kind.CALL:
            return False
        calls = list(chain_of(statement))
        given = [argument for call in calls for argument in call.arguments]
        # A language that can leave out the brackets does so in its declarations.
        is_bare = self._file.blob.syntax.calls_without_brackets and not (
            self._file.text(statement).endswith(")")
        )
        if not any(map(_is_label, given)):
            return (is_bare and statement.receiver is None) or any(map(_is_prose, given))
        return is_bare or len(given) > 1 or _is_prose(given[0]) or _collects(statement.method)

    def _has_an_effect(self, statement: Node) -> bool:
        if statement.kind is not Kind.CALL:
            return False
        known, name = self._file.blob.vocabulary, called(self._file, statement)
        return any(name in names for names in (known.files, known.shells, known.processes))


def _kind_of(node: Node, around: LineKind, code: LineKind) -> LineKind:
    if node.trait is Trait.STATEMENTS:
        return LineKind.LOGIC
    if node.trait is Trait.DRAWING or (node.trait is not Trait.MARKUP and _is_table(node)):
        return LineKind.DATA
    if node.trait is Trait.MARKUP:
        is_drawn = around is LineKind.DATA and any(
            holder.trait is Trait.DRAWING for holder in node.ancestors()
        )
        return around if is_drawn or node.line == node.end_line else LineKind.MARKUP
    if around is LineKind.LOGIC or _has_statements(node):
        return LineKind.LOGIC
    return code if around is LineKind.DATA and _computes(node) else around


def _entries_of(node: Node, kind: LineKind) -> list[Node]:
    """The parameters of a function or the attributes of a tag, if they are laid out as a table."""
    if node.kind is Kind.FUNCTION:
        entries = node.parameters
    elif kind is LineKind.MARKUP and node.kind is Kind.OTHER:
        entries = [child for child in node.children if child.kind is Kind.PAIR]
    else:
        return []
    starts = {entry.line for entry in entries}
    return entries if len(starts) > _MIN_ENTRIES else []


def _is_table(node: Node) -> bool:
    """A long literal or text, or a call that is laid out as one, whatever its entries hold."""
    lines = node.end_line - node.line + 1
    if lines < _MIN_TEXT_LINES or node.kind in _TEXTS:
        return lines >= _MIN_TEXT_LINES
    if node.kind is Kind.CLASS:  # With fields alone it is a type.
        has_methods = any(member.kind is Kind.FUNCTION for member in node.own())
        return lines >= _MIN_ENTRIES and not has_methods
    if lines < _MIN_TABLE_LINES:
        return False
    if node.kind is Kind.BINARY:
        return node.text == "+" and _is_prose(node)
    if node.kind is Kind.CALL:
        named = [call for call in chain_of(node) if any(map(_holds_a_label, call.arguments))]
        entries = [given for given in node.arguments if given.kind in (Kind.PAIR, Kind.CALL)]
        is_long = len(node.arguments) >= _MIN_PLAIN_ARGUMENTS
        return is_long or max(len(entries), len(named)) >= _MIN_ENTRIES
    # Several names that one statement declares are a list too, which has the statement's place.
    is_written = node.parent is None or node.span != node.parent.span
    return node.kind in (Kind.LIST, Kind.DICT) and is_written


def _computes(node: Node) -> bool:
    is_joined_text = node.kind is Kind.BINARY and node.text == "+" and _is_prose(node)
    return node.kind in _CONTROL or (node.kind is Kind.BINARY and not is_joined_text)


def _is_logic_in_markup(node: Node) -> bool:
    return node.kind in (*_CONTROL, Kind.BINARY, Kind.FUNCTION)


def _has_statements(node: Node) -> bool:
    """A callback of one expression or one line is only part of the entry that holds it."""
    return node.kind is Kind.FUNCTION and node.body.kind is Kind.BLOCK and node.line < node.end_line


def chain_of(call: Node) -> Iterator[Node]:
    """Yield the calls of a chain such as `a.b().c()`, the last one first."""
    link: Node | None = call
    while link and link.kind is Kind.CALL:
        yield link
        link = link.receiver


def _is_label(argument: Node) -> bool:
    return (argument.value if argument.kind is Kind.PAIR else argument).kind in _TEXTS


def _holds_a_label(argument: Node) -> bool:
    """A builder may take builders, as in `.arg(Arg::new("name").long("name"))`."""
    inner = (given for call in chain_of(argument) for given in call.arguments)
    return _is_label(argument) or any(map(_is_label, inner))


def _is_prose(value: Node) -> bool:
    """A text of several words, which may be joined to values or passed through a formatter."""
    while value.kind is Kind.BINARY and value.text == "+":
        if _is_prose(value.right):
            return True
        value = value.left
    if value.kind is Kind.CALL:
        return len(value.arguments) == 1 and all(map(_is_prose, value.arguments))
    pieces = value.children if value.kind is Kind.TEMPLATE else [value]
    words = sum(len(piece.text.split()) for piece in pieces if piece.kind is Kind.TEXT)
    return words >= _MIN_PROSE_WORDS


def _collects(method: str) -> bool:
    return hints(method, REGISTRIES) or not COLLECTS.isdisjoint(words_of(method))


def _is_repetitive(run: Sequence[Node]) -> bool:
    """Declarations say a few things many times, where the steps of a procedure all differ."""
    verbs = {statement.method if statement.kind is Kind.CALL else "" for statement in run}
    is_long = run[-1].end_line - run[0].line + 1 >= _MIN_TABLE_LINES
    return is_long and len(run) >= _MIN_ENTRIES and 2 * len(verbs) <= len(run)
