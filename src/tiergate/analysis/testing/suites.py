"""The tests that a change touches, and what their assertions are about."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tiergate.analysis.calls import called
from tiergate.analysis.comparison import overlaps
from tiergate.analysis.side import SourceFile
from tiergate.analysis.test_files import may_read_source
from tiergate.analysis.testing.source_text import SourceReader
from tiergate.analysis.testing.tracing import Tracer, Value, is_test_code
from tiergate.analysis.words import ASSERTS, FAILS_A_TEST, NOT_A_TEST, hints
from tiergate.syntax.tree import Kind, Node

WHOLE_FILE = [range(1, 2**31)]
_DEFINITIONS = (Kind.FUNCTION, Kind.CLASS, Kind.DECORATED, Kind.DECLARE, Kind.ASSIGN)


class Test(NamedTuple):
    file: SourceFile
    node: Node
    name: str


class Suite:
    """The tests of one file."""

    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self._tracer = Tracer()
        self._reader = SourceReader(self._tracer)
        self._may_assert: dict[Node, bool] = {}

    @cached_property
    def may_read_source(self) -> bool:
        return may_read_source(self.file) and bool(self.file.side.readable_file(self.file.path))

    def tests_at(self, lines: list[range]) -> Iterator[Test]:
        file, root = self.file, self.file.blob.code
        found: set[Node] = set()

        def is_touched(function: Node) -> bool:
            whole = _with_its_table(function)
            return overlaps(lines, whole.line, whole.end_line)

        for node in root.walk(lambda inner: inner not in found and is_touched(inner)):
            if node.kind is Kind.FUNCTION and is_touched(node) and (name := _test_name(file, node)):
                found.add(node)
                yield Test(file, node, name)
        for statement in root.children:
            if overlaps(lines, statement.line, statement.end_line) and _is_script(file, statement):
                yield Test(file, statement, "the script")

    def source_read_by(self, test: Test) -> list[str]:
        """What each assertion on source text reads."""
        assertions = self._assertions(Value(test.file, test.node)) if self.may_read_source else ()
        return list(filter(None, map(self._reader.read_by, assertions)))

    def asserts_behaviour(self, test: Test) -> bool:
        """Beside assertions on source text, only one on what the source does counts."""
        assertions = self._assertions(Value(test.file, test.node))
        if _is_marked(test.file, test.node, test.file.blob.vocabulary.failure_marks):
            return True
        if not self.source_read_by(test):
            return any(not _is_fixed(subject.node) for subject in assertions)
        reader = self._reader
        return any(not reader.read_by(found) and reader.runs_source(found) for found in assertions)

    def _assertions(self, function: Value) -> Iterator[Value]:
        """Yield, for each assertion here or in a helper, what it looks at."""
        chained: set[Node] = set()
        for node in function.node.walk():
            if node in chained:
                continue
            if in_helper := self._assertions_behind(function.at(node)):
                yield from in_helper
            elif _asserts(function.file, node):
                chained.update(node.own())
                yield function.at(_subject(node))

    def _assertions_behind(self, call: Value) -> list[Value]:
        helper = self._tracer.helper_of(call) if call.node.kind is Kind.CALL else None
        if helper is None or not self._may_assert.get(helper.node, True):
            return []
        self._may_assert[helper.node] = False  # while it is being read, against recursion
        found = list(self._assertions(helper))
        self._may_assert[helper.node] = bool(found)
        return found


def _is_script(file: SourceFile, statement: Node) -> bool:
    """Test code that asserts as it goes: with no runner, or inside a macro that makes the test."""
    if statement.kind in _DEFINITIONS or not is_test_code(file, statement):
        return False
    return any(_asserts(file, node) for node in statement.own())


def _with_its_table(function: Node) -> Node:
    """Rows added to a decorator's or an `each`'s table extend the test."""
    holder = function.parent
    return holder if holder and holder.kind in (Kind.DECORATED, Kind.CALL) else function


def _test_name(file: SourceFile, function: Node) -> str:
    vocabulary, call = file.blob.vocabulary, function.parent
    while call and call.kind in (Kind.PAIR, Kind.DICT):  # `test({ name, fn() {} })`
        call = call.parent
    if call and call.kind is Kind.CALL and call.arguments:
        return (call.arguments[0].text or "a test") if _declares_a_test(file, call) else ""
    if function.text.startswith(vocabulary.test_prefixes):
        return function.text if is_test_code(file, function) else ""
    return function.text if _is_marked(file, function, vocabulary.test_marks) else ""


def _declares_a_test(file: SourceFile, call: Node) -> bool:
    """`it(...)`, `vitest.test.each(...)(...)` and the like, by the name written or imported."""
    callee = call.children[0]
    written = [node.text for node in _chain(callee)]
    steps = [*written, *called(file, call).split(".")[-len(written) :]]
    is_other = any(step.startswith(NOT_A_TEST) and step != "skipIf" for step in written)
    return not is_other and not file.blob.vocabulary.test_blocks.isdisjoint(steps)


def _chain(node: Node) -> Iterator[Node]:
    while node.kind in (Kind.MEMBER, Kind.CALL):
        if node.kind is Kind.MEMBER:
            yield node
        node = node.children[0]
    yield node


def _is_marked(file: SourceFile, function: Node, marks: tuple[bytes, ...]) -> bool:
    """Annotations stand inside a function's node, or just above it."""
    if not marks:
        return False
    syntax, source = function.syntax, file.blob.parsed.source
    name, above = syntax.child_by_field_name("name"), syntax.prev_named_sibling
    start = syntax.start_byte
    while above and above.type.endswith(("attribute_item", "comment")):
        start, above = above.start_byte, above.prev_named_sibling
    heading = source[start : name.start_byte] if name else b""
    return any(mark in heading for mark in marks)


def _asserts(file: SourceFile, node: Node) -> bool:
    if node.kind is Kind.THROW:
        return node.enclosing(Kind.IF) is not None
    if node.kind is not Kind.CALL:
        return node.kind is Kind.ASSERT or (node.kind, node.text) == (Kind.MEMBER, "should")
    if any(hints(link.text, ASSERTS) for link in _chain(node)) and not _has_a_body(node):
        return True
    name = called(file, node)
    return name in file.blob.vocabulary.assertions or hints(name.partition(".")[0], ("assert",))


def _has_a_body(call: Node) -> bool:
    """`should "work" do ... end` is a test, and no assertion."""
    return call.method == "should" and call.children[-1].kind is Kind.FUNCTION


def _subject(assertion: Node) -> Node:
    """What only fails the test is about the condition that it stands under."""
    only_fails = assertion.kind is Kind.THROW or (
        assertion.kind is Kind.CALL and assertion.method.lower() in FAILS_A_TEST
    )
    branch = assertion.enclosing(Kind.IF) if only_fails else None
    return branch.children[0] if branch else assertion


def _is_fixed(subject: Node) -> bool:
    """`assert True` and `expect(true).toBe(true)` name nothing but the assertion itself."""
    names = (node for node in subject.own() if node.kind in (Kind.NAME, Kind.FUNCTION))
    has_a_literal = any(node.kind in (Kind.LITERAL, Kind.NUMBER) for node in subject.own())
    return has_a_literal and all(name.text.startswith(("assert", "expect")) for name in names)
