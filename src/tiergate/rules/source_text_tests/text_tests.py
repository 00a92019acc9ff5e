"""The tests of source text that a change brings and takes away."""

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.analysis.comparison import ChangedFile
from tiergate.analysis.identity import Sides, pair_off
from tiergate.analysis.sites import shape_of
from tiergate.analysis.testing.suites import WHOLE_FILE, Suite, Test


class TextTest(NamedTuple):
    test: Test
    reads: list[str]  # by each of its assertions on source text


def gone_and_new(files: list[ChangedFile]) -> Sides[list[TextTest]]:
    """A test that is moved, renamed or edited is neither."""
    before: list[TextTest] = []
    after: list[TextTest] = []
    for changed in files:
        was, now = (Suite(file) if file else None for file in (changed.before, changed.after))
        if any(_text_tests(was, changed.removed)) or any(_text_tests(now, changed.added)):
            before += _text_tests(was, WHOLE_FILE)
            after += _text_tests(now, WHOLE_FILE)
    _, gone, new = pair_off(
        before,
        after,
        lambda found: (found.test.name, shape_of(found.test.node)),
        lambda found: found.test.name,
        lambda found: shape_of(found.test.node),
    )
    return Sides(gone, new)


def _text_tests(suite: Suite | None, lines: list[range]) -> Iterator[TextTest]:
    if suite and lines and suite.may_read_source:
        found = (TextTest(test, suite.source_read_by(test)) for test in suite.tests_at(lines))
        yield from (text_test for text_test in found if text_test.reads)
