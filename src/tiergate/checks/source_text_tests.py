"""R10: tests look at what code does, not at how it is written."""

from collections.abc import Iterator

from tiergate.checks.findings import finding
from tiergate.config.model import Rule
from tiergate.facts.behaviour import has_behaviour_tests
from tiergate.facts.comparison import Comparison
from tiergate.facts.identity import pair_off
from tiergate.facts.side import SourceFile
from tiergate.facts.sites import shape_of
from tiergate.facts.source_text import may_read_source
from tiergate.facts.tests import WHOLE_FILE, Test, files_with_tests, tests_at
from tiergate.model import Effect, Finding


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    before: list[Test] = []
    after: list[Test] = []
    for changed in files_with_tests(comparison):
        if _of_source_text(changed.before, changed.removed) or _of_source_text(
            changed.after, changed.added
        ):
            before += _of_source_text(changed.before, WHOLE_FILE)
            after += _of_source_text(changed.after, WHOLE_FILE)
    _, gone, new = pair_off(
        before,
        after,
        lambda test: (test.name, shape_of(test.node)),
        lambda test: test.name,
        lambda test: shape_of(test.node),
    )
    for test in new:
        message = f"{test.name} asserts on the text of {test.source_reads[0]}"
        yield _finding(rule, Effect.VIOLATED, test, message, len(test.source_reads))
    if len(gone) > len(new) and comparison.once(has_behaviour_tests):
        message = f"tests of behaviour replace {len(gone)} of source text"
        yield _finding(
            rule, Effect.IMPROVED, gone[0], message, sum(len(t.source_reads) for t in gone)
        )


def _of_source_text(file: SourceFile | None, lines: list[range]) -> list[Test]:
    if not (file and lines and may_read_source(file) and file.side.readable_file(file.path)):
        return []
    return [test for test in tests_at(file, lines) if test.source_reads]


def _finding(rule: Rule, effect: Effect, test: Test, message: str, amount: int) -> Finding:
    path, node = test.file.path, test.node
    return finding(
        rule,
        effect,
        path,
        node.line,
        message,
        end_line=node.end_line,
        symbol=test.name,
        amount=amount,
    )
