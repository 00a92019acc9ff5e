"""Reading waivers from comments, commit trailers and manifests."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tiergate.analysis.side import Comment, SourceFile
from tiergate.errors import UnreadableError
from tiergate.git.change import FileChange
from tiergate.languages.manifests import read_text
from tiergate.languages.modules import Files
from tiergate.languages.source_lines import line_after_decorator
from tiergate.syntax.tree import Kind, Node
from tiergate.text import decode

_LIKE_A_CODE = r"(?:R|HS|E)\d+"  # A mistyped code is reported, not passed over.
_LIKE_AN_ID = r"\w+(?:-\w+)+"  # of a custom rule
_IN_COMMENT = r"tiergate:[ \t]*allow"
_IN_TRAILER = r"(?im)^Gate-Waive:"
_DOCSTRING = r"""[A-Za-z]*["']"""
_EVERYWHERE = range(2**31)


class Waiver(NamedTuple):
    codes: frozenset[str]
    reason: str
    path: str = ""  # a trailer covers every file
    line: int = 0
    covers: range = _EVERYWHERE
    holder: str = ""  # its function, by the name that it has after the change


def in_trailers(messages: Iterable[str], codes: Iterable[str]) -> Iterator[Waiver]:
    for message in messages:
        yield from _parse(_IN_TRAILER, message, codes)


def in_comments(file: SourceFile) -> Iterator[Waiver]:
    if not file.holds("tiergate:") or not file.side.readable_file(file.path):
        return
    for comment in file.comments:
        if not re.match(_DOCSTRING, comment.text):
            for waiver in _parse(_IN_COMMENT, comment.text, file.side.config.registry):
                covers = _covered_lines(file, comment)
                yield waiver._replace(path=file.path, line=comment.line, covers=covers)


def in_manifest(files: Files, path: str, line: int, codes: Iterable[str]) -> Iterator[Waiver]:
    """A manifest has no syntax tree, so look on a dependency's line and the one above."""
    try:
        lines = decode(files.read(path) or b"").split("\n")
    except UnreadableError:
        return
    for waiver in _parse(_IN_COMMENT, "\n".join(lines[max(0, line - 2) : line]), codes):
        yield waiver._replace(path=path, line=line, covers=range(line, line + 1))


def in_settings(files: Files, file: FileChange, codes: Iterable[str]) -> Iterator[Waiver]:
    """A new waiver covers all of a config, where a setting may stand far from what it affects."""
    lines = read_text(files, file.path).split("\n")
    for added in (hunk.added for hunk in file.hunks):
        for number, line in enumerate(lines[added.start - 1 : added.stop - 1], added.start):
            for waiver in _parse(_IN_COMMENT, line, codes):
                yield waiver._replace(path=file.path, line=number)


def _parse(opening: str, text: str, known: Iterable[str]) -> Iterator[Waiver]:
    if not re.search(opening, text):
        return
    spelled = {code.upper(): code for code in known}
    whole = (rf"{re.escape(code)}(?!-\w)" for code in spelled)  # `no-sql` is not `no-sql-views`.
    a_code = "|".join([*whole, _LIKE_A_CODE])
    listed = rf"(?i:(?:{a_code}|{_LIKE_AN_ID})\b[ \t,]*(?:(?:{a_code})\b[ \t,]*)*)"
    for found in re.finditer(rf"{opening}[ \t]+({listed})(.*)", text):
        codes = frozenset(spelled.get(c.upper(), c) for c in found[1].replace(",", " ").split())
        reason = found[2].rstrip().removesuffix("*/").removesuffix("-->").strip(" \t:-")
        yield Waiver(codes, reason if any(map(str.isalnum, reason)) else "")


def _covered_lines(file: SourceFile, comment: Comment) -> range:
    """The function that a comment stands in or above; outside any, the statement at it."""
    line = _subject_line(file, comment)
    functions = [f for f in file.outline.functions if f.name and f.line <= line <= f.end_line]
    starting = [function for function in functions if function.line == line]
    subject = next(iter(starting or reversed(functions)), None) or _node_at(file, line)
    first, last = (subject.line, subject.end_line) if subject else (line, line)
    return range(min(comment.line, first), last + 1)


def _subject_line(file: SourceFile, comment: Comment) -> int:
    """The line that a comment speaks of: its own or the next code, past any decorators."""
    outline = file.outline
    line = comment.line
    for candidate in sorted((*outline.code_lines, *outline.test_lines)):
        if candidate >= line:
            line = line_after_decorator(file.blob.parsed, file.blob.lines, candidate)
            if line == candidate:
                break
    return line


def _node_at(file: SourceFile, line: int) -> Node | None:
    """The innermost function without a name at a line, or else the statement that starts there."""

    def spans_line(node: Node) -> bool:
        return node.line <= line <= node.end_line

    around = [node for node in file.blob.code.walk(spans_line) if spans_line(node)]
    functions = [node for node in around if node.kind is Kind.FUNCTION]
    statements = [node for node in around if node.line == line and node.kind is not Kind.BLOCK]
    return next(iter(functions[::-1] or statements), None)
