"""The tests of source text that a change brings and takes away."""

import posixpath
from typing import NamedTuple

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.identity import Sides
from tiergate.analysis.side import SourceFile
from tiergate.analysis.testing.assertions import is_assertion
from tiergate.analysis.testing.discovery import Test, tests_at
from tiergate.analysis.testing.identity import PairedTests
from tiergate.analysis.testing.suites import suite_of
from tiergate.syntax.tree import Kind

_FEW_LINES_IN = 8  # An edit of one line in so many, or fewer, touches few tests.


class TextTest(NamedTuple):
    test: Test
    reads: list[str]  # the source that each of its assertions on source text reads


def gone_and_new(comparison: Comparison, suspects: list[ChangedFile]) -> Sides[list[TextTest]]:
    """A test of source text that is only moved, renamed or edited is neither gone nor new."""
    files = {
        file
        for changed in suspects
        if _touches_one(changed.before, changed.removed)
        or _touches_one(changed.after, changed.added)
        for file in (changed.before, changed.after)
    }
    if not files:
        return Sides([], [])
    tests = comparison.once(PairedTests)
    reads: dict[Test | None, list[str]] = {
        test: suite_of(test.file).source_read_by(test, is_one_of_many=True)
        for test in (*tests.before, *tests.after)
        if test.file in files
        and not test.is_subtest  # Its assertions count for the test around it.
    }

    def without_a_twin(side: list[Test]) -> list[TextTest]:
        found = ((test, tests.twins.get(test)) for test in side if reads.get(test))
        return [
            TextTest(test, reads[test])
            for test, twin in found
            if not (reads.get(twin) or _differs_only_in_its_path(test, twin, reads[test]))
        ]

    return Sides(without_a_twin(tests.before), without_a_twin(tests.after))


def _differs_only_in_its_path(test: Test, twin: Test | None, read: list[str]) -> bool:
    """The twin asserts the same, and names the same file by a path that leads nowhere here."""
    if twin is None or not all(twin.file.holds(posixpath.basename(path)) for path in read):
        return False
    asserted = _asserted_texts(twin)
    others = (text.strip("./") for text in _asserted_texts(test) - asserted)
    return bool(asserted) and all(any(text in p or p in text for p in read) for text in others)


def _asserted_texts(test: Test) -> set[str]:
    assertions = (node for node in test.node.walk() if is_assertion(test.file, node))
    constants = (part for node in assertions for part in node.own())
    return {part.text for part in constants if part.kind in (Kind.TEXT, Kind.LITERAL)}


def _touches_one(file: SourceFile | None, lines: list[range]) -> bool:
    if not (file and lines and suite_of(file).may_read_source):
        return False
    are_many = sum(map(len, lines)) * _FEW_LINES_IN > len(file.blob.lines)
    tests = tests_at(file, lines)
    return any(suite_of(file).source_read_by(test, is_one_of_many=are_many) for test in tests)
