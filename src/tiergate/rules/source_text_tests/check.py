"""R10: tests look at what code does, not at how it is written."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.test_files import files_with_tests, has_behaviour_tests, may_read_source
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.rules.findings import finding

if TYPE_CHECKING:
    from tiergate.analysis.testing.suites import Test


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    files = list(filter(_is_suspect, files_with_tests(comparison)))
    if not files:
        return
    from tiergate.rules.source_text_tests.text_tests import gone_and_new

    gone, new = gone_and_new(files)
    for test, reads in new:
        message = f"{test.name} asserts on the text of {reads[0]}"
        yield _finding(rule, Effect.VIOLATED, test, message, len(reads))
    if len(gone) > len(new) and comparison.once(has_behaviour_tests):
        message = f"tests of behaviour replace {len(gone)} of source text"
        assertions = sum(len(found.reads) for found in gone)
        yield _finding(rule, Effect.IMPROVED, gone[0].test, message, assertions)


def _is_suspect(changed: ChangedFile) -> bool:
    versions = ((changed.after, changed.added), (changed.before, changed.removed))
    return any(file and lines and may_read_source(file) for file, lines in versions)


def _finding(rule: Rule, effect: Effect, test: Test, message: str, amount: int) -> Finding:
    place = {"end_line": test.node.end_line, "symbol": test.name}
    return finding(rule, effect, test.file.path, test.node.line, message, amount=amount, **place)
