"""What differs between a copy and its original, as the code's own text and as a phrase."""

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent
from zlib import crc32

from tree_sitter import Node as SyntaxNode

from tiergate.analysis.blobs import Blob
from tiergate.analysis.findings import quoted
from tiergate.languages.tables import Part
from tiergate.model import Difference
from tiergate.rules.duplication.runs import Run, on_lines

_MAX_DIFFERENCES = 100  # listed for one copy
_QUOTES = (b'"', b"'")
_MAX_CHARACTERS = 4_000
_NAMED_IN_A_MESSAGE = 3
_NAME_OR_LITERAL = re.compile(r"""[\w$.:-]+|(["']).*\1""")


def differences(edits: Sequence[tuple[Run, Run]]) -> tuple[Difference, ...]:
    found = (
        Difference(_text(ours), _text(theirs), *_lines(ours), *_lines(theirs))
        for ours, theirs in edits[:_MAX_DIFFERENCES]
    )
    return tuple(dict.fromkeys(each for each in found if each.text != each.original_text))


def phrase(found: Sequence[Difference]) -> str:
    """Name the few differences that could most readily become parameters, and count the rest."""
    pairs = {(_flat(each.text), _flat(each.original_text)): each for each in reversed(found)}
    phrases = []
    for (ours, theirs), each in sorted(pairs.items(), key=lambda entry: _rank(entry[1])):
        if "\n" in each.text + each.original_text and ours and theirs:
            is_one = each.line == each.end_line
            lines = f"line {each.line}" if is_one else f"lines {each.line}-{each.end_line}"
            phrases.append(f"{lines} rewritten")
        elif ours and theirs:
            phrases.append(f"{_named(each.text)} in place of {_named(each.original_text)}")
        elif ours:
            phrases.append(f"{_named(each.text)} {'moved' if ('', ours) in pairs else 'added'}")
        elif (theirs, "") not in pairs:
            phrases.append(f"{_named(each.original_text)} left out")
    if (more := len(phrases) - _NAMED_IN_A_MESSAGE) > 0:
        phrases[_NAMED_IN_A_MESSAGE:] = [f"{more} more difference{'s' if more > 1 else ''}"]
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))


def _rank(difference: Difference) -> tuple[bool, bool, int]:
    """One name or literal for another comes first, and edits of several lines last."""
    texts = difference.text, difference.original_text
    are_values = all(map(_NAME_OR_LITERAL.fullmatch, texts))
    return not are_values, "\n" in "".join(texts), difference.line or difference.original_line


def _named(text: str) -> str:
    lines = len(text.splitlines())
    return quoted(text) if lines == 1 else f"{lines} lines"


def _flat(text: str) -> str:
    return " ".join(text.split())


def _lines(run: Run) -> tuple[int, int]:
    return (run.line, run.end_line) if run.length else (0, 0)


def _text(run: Run) -> str:
    if not run.length:
        return ""
    if run.is_whole_lines:
        return dedent(run.file.excerpt(run.line, run.end_line)).strip()[:_MAX_CHARACTERS]
    source = run.file.blob.parsed.source
    start, end = _span(run, run.start)[0], _span(run, run.end - 1)[1]
    while source[end : end + 1] == b")" and source.count(b"(", start, end) > source.count(
        b")", start, end
    ):
        end += 1
    return source[start:end].decode(errors="replace").strip()[:_MAX_CHARACTERS]


def _span(run: Run, token: int) -> tuple[int, int]:
    """Outlines keep no offsets, so find a token's bytes by its checksum, or else its line's."""
    blob, outline = run.file.blob, run.file.outline
    checksum, line = outline.tokens[token], outline.token_lines[token]
    start, end = blob.line_starts[line - 1], blob.line_starts[line] - 1
    earlier = outline.tokens[on_lines(run.file, line, line).start : token].count(checksum)
    holder = blob.parsed.tree.root_node.descendant_for_byte_range(start, end)
    spans = list(_spans(holder, blob, range(start, end), checksum)) if holder else []
    return spans[earlier] if earlier < len(spans) else (start, end)


def _spans(root: SyntaxNode, blob: Blob, line: range, checksum: int) -> Iterator[tuple[int, int]]:
    stack, source, parts = [root], blob.parsed.source, blob.syntax.parts
    while stack:
        node = stack.pop()
        start, end = node.byte_range
        is_on_line = line.start <= start and end <= line.stop
        is_text = parts.get(node.type) is Part.ATOM
        if is_on_line and crc32(source[start:end], is_text) == checksum:
            # The content of a string reads better with its quotes.
            is_quoted = is_text and source[start - 1 : start] == source[end : end + 1] in _QUOTES
            yield start - is_quoted, end + is_quoted
        else:
            stack += (
                child
                for child in reversed(node.children)
                if child.start_byte < line.stop and child.end_byte > line.start
            )
