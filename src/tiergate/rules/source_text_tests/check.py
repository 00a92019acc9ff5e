"""The findings of R10."""

from collections.abc import Iterator

from tiergate.analysis.benefits import has_behaviour_tests
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import finding, quoted
from tiergate.analysis.testing.discovery import Test
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.rules.source_text_tests import suspect_files
from tiergate.rules.source_text_tests.text_tests import gone_and_new


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    gone, new = gone_and_new(comparison, comparison.once(suspect_files))
    for test, reads in new:
        source = reads[0].removeprefix("the source of ")
        message = f"the test {quoted(test.name)} asserts on the source text of {source}"
        yield _finding(rule, Effect.VIOLATED, test, message, len(reads))
    if len(gone) > len(new) and comparison.once(has_behaviour_tests):
        message = f"behaviour tests replace {len(gone)} test{'s' * (len(gone) > 1)} of source text"
        assertions = sum(len(found.reads) for found in gone)
        yield _finding(rule, Effect.IMPROVED, gone[0].test, message, assertions)


def _finding(rule: Rule, effect: Effect, test: Test, message: str, amount: int) -> Finding:
    place = {"end_line": test.node.end_line, "symbol": test.name}
    return finding(rule, effect, test.file.path, test.node.line, message, amount=amount, **place)
