"""The tests that a change adds or extends, including those that it only hands to a suite."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from tiergate.analysis.comparison import ChangedFile, overlaps
from tiergate.analysis.lines import code_lines_in
from tiergate.analysis.side import SourceFile
from tiergate.analysis.test_files import helper_files, is_test_code
from tiergate.analysis.testing.assertions import links_of
from tiergate.analysis.testing.discovery import WHOLE_FILE, Test, tests_at
from tiergate.syntax.tree import Kind, Node

_LAYOUT = b" \t,;()\"'"
_DEFINITIONS = (Kind.FUNCTION, Kind.CLASS)


def extended_tests(changed: ChangedFile) -> Iterator[Test]:
    """Yield the tests that run new test code, the cheapest to find first. None is skipped."""
    file = changed.after
    added = [lines for lines in changed.added if code_lines_in(file, [lines])]
    if not (file and added) or _squeezed(changed.before, changed.removed) == _squeezed(
        file, changed.added
    ):
        return
    yield from (test for test in _AddedTestCode(file, added).tests() if not test.is_skipped)


def _squeezed(file: SourceFile | None, ranges: list[range]) -> bytes:
    lines = (file.blob.lines[number - 1] for span in ranges for number in span) if file else ()
    return b"".join(lines).translate(None, _LAYOUT)


class _AddedTestCode:
    """The lines that a change adds to one file of tests."""

    def __init__(self, file: SourceFile, added: list[range]) -> None:
        self._file, self._added = file, added

    def tests(self) -> Iterator[Test]:
        edited = list(tests_at(self._file, self._added))
        yield from edited
        for test in edited:
            yield from self._handed_on(test, set())
        outside = list(self._outside(edited))
        if any(node.kind in (Kind.LIST, Kind.DICT) and self._gains_rows(node) for node in outside):
            yield from tests_at(self._file, WHOLE_FILE)
        for node in outside:
            if self._is_added(node):
                yield from self._brought_by(node)
        if any(node.kind is Kind.FUNCTION and self._is_edited(node) for node in outside):
            for test in tests_at(self._file, WHOLE_FILE):
                cases = self._handed_on(test, set())
                yield from (c for c in cases if c.file is self._file and self._is_edited(c.node))

    def _outside(self, tests: list[Test]) -> Iterator[Node]:
        """Walk the edited test code that belongs to no test."""
        known = {test.node for test in tests}
        nodes = self._file.blob.code.walk(
            lambda inner: inner not in known and self._is_edited(inner)
        )
        return (node for node in nodes if node not in known and is_test_code(self._file, node))

    def _is_edited(self, node: Node) -> bool:
        return overlaps(self._added, node.line, node.end_line)

    def _is_added(self, node: Node) -> bool:
        return overlaps(self._added, node.line, node.line)

    def _gains_rows(self, table: Node) -> bool:
        """New rows in a table of cases extend the tests that run through it."""
        return any(table.line < lines.start <= table.end_line for lines in self._added)

    def _handed_on(self, test: Test, seen: set[Node]) -> Iterator[Test]:
        """Yield the functions that a test passes by name, as in `s.Run("a", s.case)`."""
        for node in () if test.is_skipped else test.node.walk():
            is_value = node.kind in (Kind.NAME, Kind.MEMBER) and not node.is_callee
            for file, function in self._definitions.get(node.text, ()) if is_value else ():
                if function.kind is Kind.FUNCTION and function not in seen:
                    seen.add(function)
                    yield (case := Test(file, function, function.text))
                    yield from self._handed_on(case, seen)

    def _brought_by(self, node: Node) -> Iterator[Test]:
        """Yield the tests that a new class inherits, or that a new call declares or includes."""
        names = [base.rpartition(".")[2] for base in node.bases]
        if node.kind is Kind.CALL:
            names = [node.method, *(given.text for given in node.arguments)]
            steps = [link.text for link in links_of(node.callee)]
            if len(steps) == 1 and steps[0] in self._file.blob.vocabulary.test_blocks:
                yield from self._handed_on(Test(self._file, node, node.method), set())
        for file, suite in (found for name in names for found in self._definitions.get(name, ())):
            if suite is not node.enclosing(Kind.FUNCTION) and suite.parent is not node:
                yield from tests_at(file, [range(suite.line, suite.end_line + 1)])

    @cached_property
    def _definitions(self) -> dict[str, list[tuple[SourceFile, Node]]]:
        """The functions, classes and titled blocks of the test code that this file can use."""
        found = defaultdict(list)
        for file in dict.fromkeys([self._file, *helper_files(self._file), *self._base_files()]):
            for node in file.blob.code.own() if file.side.readable_file(file.path) else ():
                name = _name_of(node) if node.kind in _DEFINITIONS else ""
                if name and is_test_code(file, node):
                    found[name].append((file, node))
        return found

    def _base_files(self) -> Iterator[SourceFile]:
        """The files of the classes that this one extends with no import."""
        file = self._file
        for base in (base for node in file.blob.code.own() for base in node.bases):
            target = file.resolver.implicit(file.path, base)
            if target and (found := file.side.file(target.module)):
                yield found


def _name_of(definition: Node) -> str:
    """Shared examples are a block that is known by its title."""
    call = definition.parent
    if definition.text or call is None or call.kind is not Kind.CALL:
        return definition.text
    return next((given.text for given in call.arguments if given.kind is Kind.TEXT), "")
