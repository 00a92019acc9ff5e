"""Source files and their functions, read with tree-sitter and nothing of the gate's analysis."""

import ast
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node, Parser

from benchmarks.recall.grammars import GRAMMARS, STRINGS
from benchmarks.recall.snippets import SNIPPETS
from tiergate.languages import language_of

_ANNOTATIONS = ("attribute_item", "decorator")


class Edit(NamedTuple):
    start: int
    end: int
    text: bytes


def edited(raw: bytes, edits: Iterable[Edit], offset: int = 0) -> bytes:
    """Apply edits to text that stands at `offset` in its file."""
    for start, end, text in sorted(edits, reverse=True):
        raw = raw[: start - offset] + text + raw[end - offset :]
    return raw


def walk(root: Node, stop: Callable[[Node], bool] = lambda _: False) -> Iterator[Node]:
    """Yield a node and all below it in order, without entering those at which to stop."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        if not stop(node):
            pending += reversed(node.children)


def is_comment(node: Node) -> bool:
    return node.type.endswith("comment")


def is_docstring(node: Node) -> bool:
    return node.type == "expression_statement" and node.children[0].type == "string"


def is_atom(node: Node) -> bool:
    return node.child_count == 0 or node.type in STRINGS or is_comment(node)


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


class SourceFile:
    def __init__(self, path: str, raw: bytes) -> None:
        language = language_of(path)
        assert language is not None
        self.path, self.raw, self.language = path, raw, language
        self.grammar, self.snippets = GRAMMARS[language.family], SNIPPETS[language.family]
        self.root = Parser(language.tree_sitter()).parse(raw).root_node

    @property
    def is_valid(self) -> bool:
        if self.root.has_error or self.language.name != "python":
            return not self.root.has_error
        try:  # the grammar overlooks wrong indentation
            with warnings.catch_warnings(action="ignore"):
                ast.parse(self.raw)
        except (SyntaxError, ValueError):
            return False
        return True

    @cached_property
    def functions(self) -> list["Function"]:
        """The outermost named functions that are no tests and have their lines to themselves."""
        kinds = self.grammar.functions
        nodes = walk(self.root, lambda node: node.type in kinds or _is_test_code(node))
        found = (self._function(node) for node in nodes if node.is_named and node.type in kinds)
        return [function for function in found if function]

    @cached_property
    def comment_rows(self) -> set[int]:
        notes = (node for node in walk(self.root) if is_comment(node) or is_docstring(node))
        return {row for n in notes for row in range(n.start_point.row, self._last_row(n) + 1)}

    @property
    def package(self) -> str:
        """The name in a Go or Java file's package clause."""
        clauses = (node for node in self.root.children if node.type.startswith("package_"))
        return next((text_of(clause.named_children[-1]) for clause in clauses), "")

    def line_start(self, node: Node) -> int:
        return node.start_byte - node.start_point.column

    def line_end(self, node: Node) -> int:
        return self.raw.find(b"\n", node.end_byte - 1) + 1 or len(self.raw)

    def indent_of(self, node: Node) -> bytes | None:
        """Return the white space before a node, or None if the node does not start its line."""
        lead = self.raw[self.line_start(node) : node.start_byte]
        return None if lead.strip() else lead

    def importing(self, statement: str) -> list[Edit]:
        """Return the edit that adds an import, unless the file has it or none is needed."""
        if not statement or statement.encode() in self.raw.split(b"\n"):
            return []
        place = 0
        for node in self.root.named_children:
            is_header = is_docstring(node) or text_of(node).startswith(("//!", "#!"))
            if is_header or node.type in self.grammar.preamble:
                place = self.line_end(node)
            elif not is_comment(node):
                break
        return [Edit(place, place, statement.encode() + b"\n")]

    def _last_row(self, node: Node) -> int:
        return node.end_point.row - (self.raw[node.end_byte - 1 : node.end_byte] == b"\n")

    def _function(self, node: Node) -> "Function | None":
        whole, name = node, node.child_by_field_name("name")
        while whole.parent and whole.parent.type in self.grammar.wrappers:
            whole = whole.parent
            name = name or whole.child_by_field_name("name")
        body, first = node.child_by_field_name("body"), _with_annotations(whole)
        indent = self.indent_of(first)
        rest = self.raw[whole.end_byte : self.line_end(whole)]
        is_expression = whole.parent is None or whole.parent.type in ("object", "arguments", "pair")
        if not name or not body or indent is None or rest.strip(b"; \n") or is_expression:
            return None
        if _is_test_code(node):
            return None
        span = self.line_start(first), self.line_end(whole)
        return Function(self, node, name, body, span, indent, whole.parent)


class Function(NamedTuple):
    file: SourceFile
    node: Node
    name: Node
    body: Node
    span: tuple[int, int]  # whole lines, with its decorators
    indent: bytes
    holder: Node | None

    def __str__(self) -> str:
        return f"{text_of(self.name)} ({self.file.path}:{self.name.start_point.row + 1})"

    def text(self, edits: Iterable[Edit] = ()) -> bytes:
        start, end = self.span
        return edited(self.file.raw[start:end], edits, start)

    def followed_by(self, code: bytes) -> Edit:
        return Edit(self.span[1], self.span[1], b"\n" + code)

    def fits_beside(self, other: "Function") -> bool:
        """Say whether its text could stand, unchanged, next to the other in another file."""
        return (
            self.file is not other.file
            and self.file.language == other.file.language
            and self.indent == other.indent
            and (self.holder and self.holder.type) == (other.holder and other.holder.type)
        )

    def statements(self) -> list[Node]:
        """Return the statements of its body before which a line can be inserted."""
        if self.body.type not in (
            "block",
            "statement_block",
            "compound_statement",
            "body_statement",
        ):
            return []
        inner = [node for node in self.body.named_children if node.type == "statement_list"]
        return [
            node
            for node in (inner[0] if inner else self.body).named_children
            if self.file.indent_of(node) is not None
            and not (is_comment(node) or is_docstring(node) or _with_annotations(node) != node)
            and node.type not in ("rescue", "else", "ensure", "heredoc_body")
        ]

    def sure_lines(self, *, own: bool = False) -> int:
        """Count the lines of the body that are code by any reading, and so never too many.

        A string or a table of data is one line; imports and types are none. With `own`, nor are
        the functions inside it.
        """
        grammar = self.file.grammar
        callables = grammar.functions | grammar.closures

        def is_left_out(node: Node) -> bool:
            is_inner = own and node.type in callables and node != self.body
            return (
                is_inner
                or is_comment(node)
                or is_docstring(node)
                or node.type in grammar.declarations
            )

        def is_one_line(node: Node) -> bool:
            is_table = node.type in grammar.collections and not any(
                inner.type in callables for inner in walk(node)
            )
            return is_table or is_atom(node)

        nodes = walk(self.body, lambda node: is_left_out(node) or is_one_line(node))
        rows = {n.start_point.row for n in nodes if not is_left_out(n) and is_one_line(n)}
        return len(rows - {self.body.start_point.row})

    @property
    def physical_lines(self) -> int:
        return self.node.end_point.row - self.node.start_point.row + 1


def _with_annotations(node: Node) -> Node:
    """Return the first of the attributes or decorators that stand before a node, or the node."""
    first, earlier = node, node.prev_named_sibling
    while earlier and (earlier.type in _ANNOTATIONS or is_comment(earlier)):
        first = first if is_comment(earlier) else earlier
        earlier = earlier.prev_named_sibling
    return first


def _is_test_code(node: Node) -> bool:
    """Recognise what Rust marks `#[test]` or `#[cfg(test)]`."""
    earlier = node.prev_named_sibling if node.type.endswith("_item") else None
    while earlier and (earlier.type == "attribute_item" or is_comment(earlier)):
        if not is_comment(earlier) and "test" in text_of(earlier):
            return True
        earlier = earlier.prev_named_sibling
    return False
