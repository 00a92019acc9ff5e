"""What is checked before a parser sees a file, since some input crashes or stalls it."""

from tree_sitter import Node

from tiergate import limits
from tiergate.errors import UnreadableError
from tiergate.languages import Language


def readable_source(raw: bytes, language: Language) -> bytes:
    if len(raw) > limits.MAX_SOURCE_BYTES:
        raise UnreadableError(f"it is larger than {limits.MAX_SOURCE_BYTES:,} bytes")
    return raw.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")


def check_depth(root: Node) -> None:
    pending = [(root, limits.MAX_TREE_DEPTH)]
    while pending:
        node, room = pending.pop()
        if not room:
            raise UnreadableError(f"its syntax nests more than {limits.MAX_TREE_DEPTH:,} deep")
        pending += [(child, room - 1) for child in node.children if child.descendant_count >= room]
