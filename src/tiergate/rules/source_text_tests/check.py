"""The findings of R10."""

from collections.abc import Iterator

from tiergate.analysis.benefits import has_behaviour_tests
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import finding
from tiergate.analysis.testing.discovery import Test
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.rules.source_text_tests import suspect_files
from tiergate.rules.source_text_tests.text_tests import gone_and_new


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    gone, new = gone_and_new(comparison, comparison.once(suspect_files))
    for test, reads in new:
        message = f"{test.name} asserts on the text of {reads[0]}"
        yield _finding(rule, Effect.VIOLATED, test, message, len(reads))
    if len(gone) > len(new) and comparison.once(has_behaviour_tests):
        message = f"tests of behaviour replace {len(gone)} of source text"
        assertions = sum(len(found.reads) for found in gone)
        yield _finding(rule, Effect.IMPROVED, gone[0].test, message, assertions)


def _finding(rule: Rule, effect: Effect, test: Test, message: str, amount: int) -> Finding:
    place = {"end_line": test.node.end_line, "symbol": test.name}
    return finding(rule, effect, test.file.path, test.node.line, message, amount=amount, **place)
