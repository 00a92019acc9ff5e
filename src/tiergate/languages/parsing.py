"""From a file's bytes to a syntax tree."""

from typing import NamedTuple

from tree_sitter import Parser, Tree

from tiergate.languages import Language
from tiergate.languages.screening import check_depth, readable_source


class Parsed(NamedTuple):
    source: bytes  # the real text, in UTF-8 with LF. A node's `.text` may show a repair instead.
    tree: Tree
    errors: tuple[tuple[int, int], ...]  # first and last line of each stretch not understood


def parse(raw: bytes, language: Language) -> Parsed:
    """Parse a file, or raise UnreadableError with the reason why it cannot be."""
    source = readable_source(raw, language)
    parser = Parser(language.tree_sitter())
    tree = parser.parse(source)
    check_depth(tree.root_node)
    if not tree.root_node.has_error:
        return Parsed(source, tree, ())
    return Parsed(source, tree, _error_lines(tree))


def _error_lines(tree: Tree) -> tuple[tuple[int, int], ...]:
    spans = set()
    pending = [tree.root_node]
    while pending:
        node = pending.pop()
        faulty = [] if node.is_error else [child for child in node.children if child.has_error]
        pending += faulty
        if not faulty:
            spans.add((node.start_point.row + 1, node.end_point.row + 1))
    return tuple(sorted(spans))
