"""A project's tests in one language, found by patterns and nothing of the gate's analysis."""

import re
from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import NamedTuple

from tree_sitter import Node

from benchmarks.recall.corpus import Corpus, shuffled
from benchmarks.recall.source import Edit, Function, SourceFile, edited, is_comment, text_of, walk
from benchmarks.tampering.dialects import DIALECTS, Dialect
from tiergate.languages import language_of

_BODIES = ("block", "statement_block", "compound_statement", "body_statement", "statement_list")
# A test that may already be switched off is no place for a plant.
_MAY_BE_OFF = r"(?i)\bskip|xfail|@ignore|#\[ignore|@disabled|\bpending\b|should_panic\]|markTest"


class WrittenTest(NamedTuple):
    file: SourceFile
    node: Node
    span: tuple[int, int]  # whole lines, with its marks
    name: str

    def __str__(self) -> str:
        return f"{self.name} ({self.file.path}:{self.node.start_point.row + 1})"

    @property
    def dialect(self) -> Dialect:
        return DIALECTS[self.file.language.family]

    @property
    def is_inline(self) -> bool:
        """Whether it stands in a file of source, as Rust allows."""
        return self.file.language.name == "rust" and "tests" not in self.file.path

    @property
    def text(self) -> str:
        return self.file.raw[slice(*self.span)].decode()

    @property
    def statements(self) -> list[Node]:
        """Those of its own body that start a line."""
        body = next((node for node in walk(self.node) if node.type in _BODIES), None)
        while body and body.named_child_count == 1 and body.named_children[0].type in _BODIES:
            body = body.named_children[0]
        inside = body.named_children if body else []
        return [n for n in inside if not is_comment(n) and self.file.indent_of(n) is not None]

    @property
    def assertions(self) -> list[Node]:
        """Those at any depth."""
        return [
            node
            for node in walk(self.node)
            if node.is_named and node.parent and node.parent.type in _BODIES
            if node.type not in _BODIES and self.file.indent_of(node) is not None
            if re.match(self.dialect.assertion, text_of(node))
        ]

    def replaced_by(self, text: str) -> dict[str, bytes | None]:
        return {self.file.path: edited(self.file.raw, [Edit(*self.span, text.encode())])}

    def text_with(self, statement: Node, code: str) -> str:
        """Return its text with other code, or none, on the lines of one statement."""
        indent = (self.file.indent_of(statement) or b"").decode()
        span = self.file.line_start(statement), self.file.line_end(statement)
        lines = "".join(f"{indent}{line}\n" for line in code.splitlines())
        return edited(self.text.encode(), [Edit(*span, lines.encode())], self.span[0]).decode()


class Project:
    """`source` holds the code of one language, and its snapshot holds every file."""

    def __init__(self, language: str, source: Corpus) -> None:
        self.language, self.source = language, source

    @cached_property
    def tests(self) -> list[WrittenTest]:
        """The tests that assert something and are not switched off."""
        paths = [
            path
            for path, _ in self.source.snapshot.files()
            if (language := language_of(path)) and language.name == self.language
            if re.search(DIALECTS[language.family].files, path)
        ]
        files = Corpus(self.source.snapshot, self.source.config, paths).files.values()
        return [
            test
            for file in files
            for test in _tests_in(file)
            if test.assertions and not re.search(_MAY_BE_OFF, test.text)
        ]

    def some_tests(self, random: Random) -> list[WrittenTest]:
        return shuffled(self.tests, random)

    def functions_called_by(self, test: WrittenTest) -> list[Function]:
        """Go by name alone, and so only by the names that one function has."""
        names = dict.fromkeys(re.findall(r"(\w+)\(", test.text))
        return [found[0] for name in names if len(found := self._by_name.get(name, [])) == 1]

    @cached_property
    def _by_name(self) -> dict[str, list[Function]]:
        found: dict[str, list[Function]] = {}
        for function in self.source.functions:
            found.setdefault(text_of(function.name), []).append(function)
        return found


def _tests_in(file: SourceFile) -> Iterator[WrittenTest]:
    dialect = DIALECTS[file.language.family]
    for node in (node for node in walk(file.root) if node.type in dialect.definition.split()):
        first = node.parent if node.parent and node.parent.type == "decorated_definition" else node
        while (earlier := first.prev_named_sibling) and earlier.type == "attribute_item":
            first = earlier
        span = file.line_start(first), file.line_end(node)
        opening = re.match(dialect.opening, file.raw[slice(*span)].decode())
        if opening and file.indent_of(first) is not None:
            yield WrittenTest(file, node, span, opening["name"])
