"""Finds the tests of a file: functions, blocks such as `it(...)`, and their subtests."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.analysis.calls import called
from tiergate.analysis.comparison import overlaps
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.test_files import is_test_code
from tiergate.analysis.testing.assertions import is_assertion, links_of
from tiergate.analysis.testing.skips import skip_of
from tiergate.analysis.words import NOT_A_TEST
from tiergate.syntax.tree import Kind, Node

WHOLE_FILE = [range(1, 2**31)]
_DEFINITIONS = (Kind.FUNCTION, Kind.CLASS, Kind.DECORATED, Kind.DECLARE, Kind.ASSIGN)
_EXPRESSIONS = (Kind.CALL, Kind.MEMBER, Kind.LIST, Kind.DICT)
_NAMED = (Kind.FUNCTION, Kind.CLASS)


class Test(NamedTuple):
    file: SourceFile
    node: Node  # its function, or a statement of a script that asserts as it goes
    name: str
    is_subtest: bool = False

    @property
    def qualified_name(self) -> tuple[str, ...]:
        """The names of the classes, groups and tests around it, and then its own."""
        holders = (node for node in self.node.ancestors() if node.kind in _NAMED)
        names = (_title(self.file, holder) or holder.text for holder in holders)
        return (*reversed(list(filter(None, names))), self.name)

    @property
    def is_skipped(self) -> bool:
        return skip_of(self.file, self.node) is not None

    @property
    def text(self) -> str:
        """Its code, with its title, its decorators and its table of cases."""
        return "\n".join(map(self.file.text, self.parts))

    @property
    def parts(self) -> list[Node]:
        """Its definition, after any annotations that stand outside that."""
        whole = _with_its_table(self.node) if self.node.kind is Kind.FUNCTION else self.node
        while whole.parent and whole.parent.kind in (Kind.MEMBER, Kind.CALL):  # `it()->skip()`
            if whole.parent.callee is not whole:
                break
            whole = whole.parent
        return [*(mark for mark in self.node.decorators if mark.start < whole.start), whole]

    @property
    def lines(self) -> range:
        parts = self.parts
        return range(min(part.line for part in parts), parts[-1].end_line + 1)


@remembered
def all_tests(file: SourceFile) -> list[Test]:
    """Return every test of a file, each followed by its subtests."""
    tests = tests_at(file, WHOLE_FILE)
    return [found for test in tests for found in (test, *subtests_of(file, test.node))]


def tests_at(file: SourceFile, lines: list[range]) -> Iterator[Test]:
    """Yield the outermost tests that reach into these lines."""
    root = file.blob.code

    def is_touched(function: Node) -> bool:
        whole = _with_its_table(function)
        return lines is WHOLE_FILE or overlaps(lines, whole.line, whole.end_line)

    # Unless calls declare tests, expressions hold none, and need not be lowered.
    skipped = () if file.blob.vocabulary.test_blocks else _EXPRESSIONS
    pending = [root]
    while pending:
        node = pending.pop()
        if node.kind is not Kind.FUNCTION:
            pending += () if node.kind in skipped else reversed(node.children)
        elif is_touched(node) and (name := name_of_test(file, node)):
            yield Test(file, node, name)
        elif is_touched(node) and is_test_code(file, node):
            pending += reversed(node.children)
    for statement in (node for node in root.children if node.kind not in _DEFINITIONS):
        if overlaps(lines, statement.line, statement.end_line) and _is_script(file, statement):
            yield Test(file, statement, "the script")


@remembered
def subtests_of(file: SourceFile, test: Node) -> list[Test]:
    words = sorted(file.blob.vocabulary.subtest_blocks) if test.kind is Kind.FUNCTION else ()
    names = (name for word in words for name in file.scopes.named(word, test))
    return [
        Test(file, body, title, is_subtest=True)
        for name in names
        for body in (name.parent.arguments if name.parent and name.is_callee else ())
        if body.kind is Kind.FUNCTION and (title := _title(file, body))
    ]


def _title(file: SourceFile, body: Node) -> str:
    """Return the first argument of the call that takes a block, as in `describe("a", body)`."""
    call = body.parent
    if call is None or call.kind is not Kind.CALL or body.is_callee:
        return ""
    title = call.arguments[0]
    return "" if title is body else title.text if title.kind is Kind.TEXT else file.text(title)


def _is_script(file: SourceFile, statement: Node) -> bool:
    """Test code that asserts as it goes: with no runner, or inside a macro that makes the test."""
    return is_test_code(file, statement) and any(is_assertion(file, n) for n in statement.own())


def _with_its_table(function: Node) -> Node:
    """Rows added to a decorator's or an `each`'s table extend the test."""
    holder = function.parent
    return holder if holder and holder.kind in (Kind.DECORATED, Kind.CALL) else function


def name_of_test(file: SourceFile, function: Node) -> str:
    vocabulary, call = file.blob.vocabulary, function.parent
    while call and call.kind in (Kind.PAIR, Kind.DICT):  # `test({ name, fn() {} })`
        call = call.parent
    if call and call.kind is Kind.CALL and call.arguments:
        title = call.arguments[0]
        is_a_condition = title is function and call.method in vocabulary.frameworks.skips_if
        is_a_test = _declares_a_test(file, call) and not is_a_condition
        return (title.text or "a test") if is_a_test else ""
    if function.text.startswith(vocabulary.test_prefixes):
        return function.text if is_test_code(file, function) else ""
    decorators = function.decorators if vocabulary.test_marks else ()
    names = (found.method if found.kind is Kind.CALL else found.text for found in decorators)
    return function.text if any(name.endswith(vocabulary.test_marks) for name in names) else ""


def _declares_a_test(file: SourceFile, call: Node) -> bool:
    """`it(...)`, `vitest.test.each(...)(...)` and the like, by the name written or imported."""
    if not file.blob.vocabulary.test_blocks:
        return False
    callee = call.callee
    written = [node.text for node in links_of(callee)]
    if file.holds(".skip") and (choice := _choice_behind(file, callee)):
        written = [node.text for node in links_of(choice.then)]
    steps = [*written, *called(file, call).split(".")[-len(written) :]]
    is_other = any(step.startswith(NOT_A_TEST) for step in written)
    return not is_other and not file.blob.vocabulary.test_blocks.isdisjoint(steps)


def _choice_behind(file: SourceFile, callee: Node) -> Node | None:
    """Return what a callee is or holds, if that is such as `isWindows ? it.skip : it`."""
    variable = file.scopes.variable(callee) if callee.kind is Kind.NAME else None
    values = [binding.value for binding in file.scopes.bindings(variable)] if variable else [callee]
    return next((value for value in values if value and value.kind is Kind.IF), None)
