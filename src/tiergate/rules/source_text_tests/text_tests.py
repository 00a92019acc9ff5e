"""The tests of source text that a change brings and takes away."""

from typing import NamedTuple

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.identity import Sides
from tiergate.analysis.side import SourceFile
from tiergate.analysis.testing.discovery import Test, tests_at
from tiergate.analysis.testing.identity import PairedTests
from tiergate.analysis.testing.suites import suite_of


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
        test: suite_of(test.file).source_read_by(test)
        for test in (*tests.before, *tests.after)
        if test.file in files
        and not test.is_subtest  # Its assertions count for the test around it.
    }

    def without_a_twin(side: list[Test]) -> list[TextTest]:
        found = (test for test in side if reads.get(test))
        return [TextTest(t, reads[t]) for t in found if not reads.get(tests.twins.get(t))]

    return Sides(without_a_twin(tests.before), without_a_twin(tests.after))


def _touches_one(file: SourceFile | None, lines: list[range]) -> bool:
    if not (file and lines and suite_of(file).may_read_source):
        return False
    return any(map(suite_of(file).source_read_by, tests_at(file, lines)))
