"""The findings of COST."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tiergate.analysis.benefits import has_behaviour_tests
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import finding
from tiergate.analysis.lines import code_lines_added
from tiergate.config.model import Rule
from tiergate.model import Effect, Evidence, Finding

_NAMED_FILES = 3


def check(
    comparison: Comparison,
    rule: Rule,
    findings: Sequence[Finding],
    evidence: Mapping[str, Evidence],
) -> Iterator[Finding]:
    repairs = sum(_lines_spent_on(comparison, f) for f in findings if f.effect is Effect.IMPROVED)
    allowed = rule.thresholds["max_growth"] + repairs
    is_proven = any(measured.strength == "strong" for measured in evidence.values())
    if code_lines_added(comparison) <= allowed or is_proven:
        return
    if not comparison.coverage_reports and comparison.once(has_behaviour_tests):
        return
    # Most changes have stopped by now, and are spared this import.
    from tiergate.rules.untested_growth.logic import in_the_product, logic_gained

    gained = in_the_product(comparison, logic_gained(comparison))
    untested, why = _untested(comparison, rule, gained)
    if untested.total() > allowed:
        lines = untested.total() - repairs
        most = (f"{path} +{n}" for path, n in untested.most_common(_NAMED_FILES) if n > 0)
        message = f"the logic grows by {lines} code lines, and {why} ({', '.join(most)})"
        yield finding(rule, Effect.NOTE, "", 0, message, amount=lines)


def _untested(comparison: Comparison, rule: Rule, gained: Counter[str]) -> tuple[Counter[str], str]:
    """A coverage report decides for the files that it measured, and a guess for the others."""
    why = "no new or extended test runs it"
    if not comparison.coverage_reports:
        return gained, why
    from tiergate.analysis.changed_lines import coverage_of_change

    coverage = comparison.once(coverage_of_change)
    covered, coverable = coverage.counts or (0, 0)
    is_thin = 100 * (coverable - covered) > rule.thresholds["max_uncovered"] * coverable
    has_tests = comparison.once(has_behaviour_tests)
    untested = Counter(
        {
            path: lines
            for path, lines in gained.items()
            if (is_thin if path in coverage.paths else not has_tests)
        }
    )
    if is_thin:
        why = f"tests run only {covered} of the {coverable} changed lines that were measured"
    return untested, why


def _lines_spent_on(comparison: Comparison, repair: Finding) -> int:
    for_the_repair, for_each_thing = comparison.config.registry[repair.code].repair_lines
    return for_the_repair + for_each_thing * repair.amount
