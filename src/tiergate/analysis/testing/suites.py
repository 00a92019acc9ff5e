"""What a test's assertions are about: the behaviour of the source, or its text."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from tiergate.analysis.flow.parts import Value, enter_test_helper
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.test_files import may_read_source
from tiergate.analysis.testing.assertions import is_assertion, is_vacuous, subject_of
from tiergate.analysis.testing.discovery import Test
from tiergate.analysis.testing.read_screen import may_come_by_text
from tiergate.analysis.testing.source_text import SourceReader, runs_source
from tiergate.syntax.tree import Kind, Node


class Suite:
    """The tests of one file."""

    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self._reader = SourceReader()
        self._may_assert: dict[Node, bool] = {}

    @cached_property
    def may_read_source(self) -> bool:
        is_readable = may_read_source(self.file) and self.file.side.readable_file(self.file.path)
        return bool(is_readable)

    def source_read_by(self, test: Test, *, is_one_of_many: bool = False) -> list[str]:
        """Name the source that each of its assertions on source text reads."""
        if not (self.may_read_source and may_come_by_text(test.file, test.node, is_one_of_many)):
            return []
        assertions = self._assertions(Value(test.file, test.node))
        own = (subject for subject in assertions if not _only_guards_a_helper(subject))
        return list(filter(None, map(self._reader.read_by, own)))

    def asserts_behaviour(self, test: Test) -> bool:
        """Beside assertions on source text, only one on what the source does counts."""
        assertions = self._assertions(Value(test.file, test.node))
        marks = (part.text for decorator in test.node.decorators for part in decorator.walk())
        if any(mark in test.file.blob.vocabulary.failure_marks for mark in marks):
            return True
        if not self.source_read_by(test):
            return any(not is_vacuous(subject.node) for subject in assertions)
        reader = self._reader
        return any(not reader.read_by(found) and runs_source(found) for found in assertions)

    def _assertions(self, function: Value) -> Iterator[Value]:
        """Yield, for each assertion here or in a helper, what it looks at."""
        chained: set[Node] = set()
        for node in function.node.walk():
            if node in chained:
                continue
            if in_helper := self._assertions_behind(function.at(node)):
                yield from in_helper
            elif is_assertion(function.file, node):
                chained.update(node.own())
                yield function.at(subject_of(node))

    def _assertions_behind(self, call: Value) -> list[Value]:
        helper = enter_test_helper(call) if call.node.kind is Kind.CALL else None
        if helper is None or not self._may_assert.get(helper.node, True):
            return []
        self._may_assert[helper.node] = False  # while it is being read, against recursion
        found = list(self._assertions(helper))
        self._may_assert[helper.node] = bool(found)
        return found


def _only_guards_a_helper(subject: Value) -> bool:
    """A helper that fails where it has nothing to return leaves the asserting to its caller."""
    branch, helper = subject.node.parent, subject.node.enclosing(Kind.FUNCTION)
    is_a_guard = bool(subject.stack) and branch is not None and branch.kind is Kind.IF
    return (
        is_a_guard
        and helper is not None
        and any(node.kind is Kind.RETURN and node.result for node in helper.own())
    )


@remembered
def suite_of(file: SourceFile) -> Suite:
    return Suite(file)
