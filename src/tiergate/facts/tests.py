"""The tests that a change touches, and what their assertions are about."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.facts.calls import called, local_definition
from tiergate.facts.comparison import ChangedFile, Comparison, overlaps
from tiergate.facts.side import SourceFile
from tiergate.facts.source_text import may_read_source, source_read_by
from tiergate.facts.words import hints, stems, words_of
from tiergate.languages.code import Kind, Node

WHOLE_FILE = [range(1, 2**31)]
_ASSERTING = stems("assert expect refute should verify")


class Test(NamedTuple):
    file: SourceFile
    node: Node
    name: str
    source_reads: tuple[str, ...]  # what each assertion on source text reads
    asserts_behaviour: bool


def files_with_tests(comparison: Comparison) -> list[ChangedFile]:
    inline = [
        changed
        for changed in comparison.source
        if any(file and file.outline.test_lines for file in (changed.before, changed.after))
    ]
    return comparison.tests + inline


def tests_at(file: SourceFile, lines: list[range]) -> Iterator[Test]:
    def is_touched(function: Node) -> bool:
        whole = function.parent if _is_wrapped(function) and function.parent else function
        return overlaps(lines, whole.line, whole.end_line)

    names: dict[Node, str] = {}
    may_read = may_read_source(file)
    for node in file.blob.code.walk(lambda inner: inner not in names and is_touched(inner)):
        if node.kind is Kind.FUNCTION and is_touched(node) and (name := _test_name(file, node)):
            names[node] = name
            subjects = list(_assertions(file, node, 0))
            reads = [source_read_by(file, subject) if may_read else "" for subject in subjects]
            yield Test(file, node, name, tuple(filter(None, reads)), not all(reads))


def _is_wrapped(function: Node) -> bool:
    """Rows added to a decorator's or an `each`'s table extend the test."""
    return function.parent is not None and function.parent.kind in (Kind.DECORATED, Kind.CALL)


def _test_name(file: SourceFile, function: Node) -> str:
    vocabulary, call = file.blob.vocabulary, function.parent
    if call and call.kind is Kind.CALL and not function.text:
        name = called(file, call)
        is_test = name in vocabulary.test_blocks and not hints(
            name, ("describe", "before", "after")
        )
        return (
            (call.arguments[0].text or call.method or "test") if is_test and call.arguments else ""
        )
    if function.text.startswith(vocabulary.test_prefixes):
        return function.text
    return function.text if vocabulary.test_marks and _is_marked(file, function) else ""


def _is_marked(file: SourceFile, function: Node) -> bool:
    """Annotations stand inside a function's node, or just above it."""
    syntax, source = function.syntax, file.blob.parsed.source
    name, above = syntax.child_by_field_name("name"), syntax.prev_named_sibling
    start = syntax.start_byte
    while above and above.type.startswith(("attribute", "comment")):
        start, above = above.start_byte, above.prev_named_sibling
    heading = source[start : name.start_byte] if name else b""
    return any(mark in heading for mark in file.blob.vocabulary.test_marks)


def _assertions(file: SourceFile, function: Node, depth: int) -> Iterator[Node]:
    """Yield what each assertion looks at."""
    seen: set[Node] = set()
    for node in function.walk():
        if node.kind is Kind.ASSERT:
            yield node
        elif node.kind is Kind.CALL and node not in seen and _asserts(file, node, depth):
            whole = node
            while (
                whole.parent
                and whole.parent.kind in (Kind.MEMBER, Kind.CALL)
                and whole.parent.children[0] is whole
            ):
                whole = whole.parent
            seen.update(whole.own())
            branch = node.enclosing(Kind.IF)
            only_fails = branch and called(file, node) in file.blob.vocabulary.assertions
            yield branch.children[0] if branch and only_fails else whole


def _asserts(file: SourceFile, call: Node, depth: int) -> bool:
    name = called(file, call)
    if name in file.blob.vocabulary.assertions or hints(name, _ASSERTING):
        return True
    if {"require", "check"} & set(words_of(name)[-2:]) and name != "require":
        return True
    helper = local_definition(file, call.children[0]) if depth < 2 else None
    return helper is not None and any(_assertions(file, helper, depth + 1))
