"""What is checked before a file's syntax is read, since some input crashes or stalls a parser."""

from tree_sitter import Node

from tiergate import limits, text
from tiergate.errors import UnreadableError

_LFS_POINTER = b"version https://git-lfs."
_SNIFFED_BYTES = 8000
_CONTROL_BYTES = bytes([*range(8), *range(14, 27), *range(28, 32)])
_BYTES_PER_CONTROL = 20  # text holds fewer, even with a NUL in a string literal


def source_of(raw: bytes, encoding: str = "") -> bytes:
    """Return the text in UTF-8 with LF line ends, or raise UnreadableError."""
    if len(raw) > limits.MAX_SOURCE_BYTES:
        raise UnreadableError(f"larger than {limits.MAX_SOURCE_BYTES:,} bytes")
    return text.decode(raw, encoding).encode()


def check_text(source: bytes) -> None:
    if source.startswith(_LFS_POINTER):
        raise UnreadableError("a Git LFS pointer, not the file's content")
    if _is_binary(source[:_SNIFFED_BYTES]):
        raise UnreadableError("binary content")
    longest = limits.MAX_LINE_BYTES
    if len(source) > longest and max(map(len, source.split(b"\n"))) > longest:
        raise UnreadableError(f"a line is longer than {longest:,} bytes")


def check_depth(root: Node) -> None:
    """Refuse a tree that is too deep. Only subtrees large enough to be so are entered."""
    pending = [(root, limits.MAX_TREE_DEPTH)]
    while pending:
        node, room = pending.pop()
        if not room:
            raise UnreadableError(f"syntax nested more than {limits.MAX_TREE_DEPTH:,} deep")
        pending += [(child, room - 1) for child in node.children if child.descendant_count >= room]


def _is_binary(head: bytes) -> bool:
    controls = len(head) - len(head.translate(None, _CONTROL_BYTES))
    return b"\0" in head and controls > 1 and controls * _BYTES_PER_CONTROL > len(head)
