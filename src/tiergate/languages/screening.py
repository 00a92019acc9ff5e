"""What is checked before a file's syntax is read, since some input crashes or stalls a parser."""

import re

from tree_sitter import Node

from tiergate import limits, text
from tiergate.errors import UnreadableError
from tiergate.languages import Language

_LFS_POINTER = b"version https://git-lfs."
_SNIFFED_BYTES = 8000
_CONTROL_BYTES = bytes([*range(8), *range(14, 27), *range(28, 32)])
_BYTES_PER_CONTROL = 20  # text holds fewer, even with a NUL in a string literal


def readable_source(raw: bytes, language: Language) -> bytes:
    """Return the text in UTF-8 with LF line ends, or raise UnreadableError."""
    if len(raw) > limits.MAX_SOURCE_BYTES:
        raise UnreadableError(f"larger than {limits.MAX_SOURCE_BYTES:,} bytes")
    if raw.startswith(_LFS_POINTER):
        raise UnreadableError("a Git LFS pointer, not the file's content")
    source = text.decode(raw).encode()
    if _is_binary(source[:_SNIFFED_BYTES]):
        raise UnreadableError("binary content")
    longest = limits.MAX_LINE_BYTES
    if len(source) > longest and max(map(len, source.split(b"\n"))) > longest:
        raise UnreadableError(f"a line is longer than {longest:,} bytes")
    if language.grammar == "python":
        _check_indentation(source)
        _check_comment_runs(source)
    return source


def check_depth(root: Node) -> None:
    """Refuse a tree that is too deep. Only subtrees large enough to be so are entered."""
    pending = [(root, limits.MAX_TREE_DEPTH)]
    while pending:
        node, room = pending.pop()
        if not room:
            raise UnreadableError(f"syntax nested more than {limits.MAX_TREE_DEPTH:,} deep")
        if node.descendant_count > room:
            pending += [(child, room - 1) for child in node.children]


def _is_binary(head: bytes) -> bool:
    controls = len(head) - len(head.translate(None, _CONTROL_BYTES))
    return b"\0" in head and controls > 1 and controls * _BYTES_PER_CONTROL > len(head)


def _check_indentation(source: bytes) -> None:
    """The grammar's scanner overruns its stack of indents at about 500 and kills the process."""
    if b"\t" not in source and b" " * limits.MAX_INDENT_LEVELS not in source:
        return
    levels = [0]
    for indent in re.findall(rb"(?m)^[ \t\f]*+(?=[^\s#])", source):
        width = len(indent) + 7 * indent.count(b"\t")
        while levels[-1] > width:
            levels.pop()
        if levels[-1] < width:
            levels.append(width)
        if len(levels) - 1 > limits.MAX_INDENT_LEVELS:
            raise UnreadableError(f"more than {limits.MAX_INDENT_LEVELS} levels of indentation")


def _check_comment_runs(source: bytes) -> None:
    """A run costs the square of its length, so several shorter ones share the same budget."""
    if source.count(b"#") <= limits.MAX_COMMENT_RUN:
        return
    runs = re.findall(rb"(?m)^[ \t\f]*+#.*+(?:\n\s*+#.*+)*+", source)
    if sum(len(re.findall(b"#.*", run)) ** 2 for run in runs) > limits.MAX_COMMENT_RUN**2:
        raise UnreadableError(
            f"runs of comments that cost more than {limits.MAX_COMMENT_RUN:,} lines in a row"
        )
