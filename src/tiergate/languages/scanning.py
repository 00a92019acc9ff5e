"""Finding a few nodes of a syntax tree without walking it.

Imports are read from every file of a repository, and a walk in Python costs more than the parse.
So the source is searched for a word, and the tree is asked what stands there.
"""

from collections.abc import Iterator

from tree_sitter import Node

from tiergate.languages.modules import Import

_WORD_BYTES = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field_text(node: Node, field: str) -> str:
    return text(node.child_by_field_name(field))


def parts_of(node: Node | None) -> list[Node]:
    """Return a node's named children, without comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def nodes_at(
    root: Node, source: bytes, word: bytes, start: int = 0, stop: int | None = None
) -> Iterator[Node]:
    """Yield the smallest node around each whole `word`: its token, or a comment or a string."""
    start = source.find(word, start, stop) if word else -1
    while start >= 0:
        end = start + len(word)
        joined_left = start > 0 and source[start - 1] in _WORD_BYTES
        joined_right = end < len(source) and source[end] in _WORD_BYTES
        if not (joined_left or joined_right):
            node = root.descendant_for_byte_range(start, end)
            if node is not None:
                yield node
        start = source.find(word, end, stop)


def lineage(root: Node, node: Node) -> list[Node]:
    """Return a node and its ancestors, innermost first.

    This takes one descent, where each `Node.parent` takes one of its own.
    """
    chain = [root]
    while chain[-1] != node and (child := chain[-1].child_with_descendant(node)) is not None:
        chain.append(child)
    chain.reverse()
    return chain


def import_at(
    node: Node,
    specifier: str,
    names: tuple[tuple[str, str], ...] = (),
    *,
    type_only: bool = False,
    deferred: bool = False,
) -> Import:
    first, last = node.start_point[0] + 1, node.end_point[0] + 1
    return Import(specifier, names, first, last, type_only, deferred)


def in_order(imports: list[Import]) -> list[Import]:
    """Sort by line, and drop repeats."""
    return sorted(dict.fromkeys(imports), key=lambda found: found.line)
