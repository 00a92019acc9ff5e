"""R10: tests look at what code does, not at how it is written."""

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.checks.findings import finding
from tiergate.config.model import Rule
from tiergate.facts.behaviour import has_behaviour_tests
from tiergate.facts.comparison import Comparison
from tiergate.facts.identity import pair_off
from tiergate.facts.side import SourceFile
from tiergate.facts.sites import shape_of
from tiergate.facts.tests import WHOLE_FILE, Suite, Test, files_with_tests
from tiergate.model import Effect, Finding


class _TextTest(NamedTuple):
    test: Test
    reads: list[str]  # by each of its assertions on source text


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    before: list[_TextTest] = []
    after: list[_TextTest] = []
    for changed in files_with_tests(comparison):
        old, new_suite = _suite(changed.before), _suite(changed.after)
        if any(_text_tests(old, changed.removed)) or any(_text_tests(new_suite, changed.added)):
            before += _text_tests(old, WHOLE_FILE)
            after += _text_tests(new_suite, WHOLE_FILE)
    _, gone, new = pair_off(
        before,
        after,
        lambda found: (found.test.name, shape_of(found.test.node)),
        lambda found: found.test.name,
        lambda found: shape_of(found.test.node),
    )
    for test, reads in new:
        message = f"{test.name} asserts on the text of {reads[0]}"
        yield _finding(rule, Effect.VIOLATED, test, message, len(reads))
    if len(gone) > len(new) and comparison.once(has_behaviour_tests):
        message = f"tests of behaviour replace {len(gone)} of source text"
        assertions = sum(len(found.reads) for found in gone)
        yield _finding(rule, Effect.IMPROVED, gone[0].test, message, assertions)


def _suite(file: SourceFile | None) -> Suite | None:
    return Suite(file) if file else None


def _text_tests(suite: Suite | None, lines: list[range]) -> Iterator[_TextTest]:
    if suite and lines and suite.may_read_source:
        found = (_TextTest(test, suite.source_read_by(test)) for test in suite.tests_at(lines))
        yield from (text_test for text_test in found if text_test.reads)


def _finding(rule: Rule, effect: Effect, test: Test, message: str, amount: int) -> Finding:
    place = {"end_line": test.node.end_line, "symbol": test.name}
    return finding(rule, effect, test.file.path, test.node.line, message, amount=amount, **place)
