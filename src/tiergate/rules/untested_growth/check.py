"""The findings of COST."""

from collections.abc import Iterator, Mapping, Sequence

from tiergate.analysis.benefits import has_behaviour_tests
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import finding
from tiergate.analysis.lines import growth
from tiergate.config.model import Rule
from tiergate.model import Effect, Evidence, Finding


def check(
    comparison: Comparison,
    rule: Rule,
    findings: Sequence[Finding],
    evidence: Mapping[str, Evidence],
) -> Iterator[Finding]:
    repairs = [found for found in findings if found.effect is Effect.IMPROVED]
    lines = comparison.once(growth).source - sum(_lines_spent_on(comparison, f) for f in repairs)
    if lines <= rule.thresholds["max_growth"]:
        return
    if any(measured.strength == "strong" for measured in evidence.values()):
        return
    if not comparison.once(has_behaviour_tests):
        message = (
            f"source grows by {lines} code lines, "
            "and no test that reaches them is added or extended"
        )
        yield finding(rule, Effect.NOTE, "", 0, message, amount=lines)


def _lines_spent_on(comparison: Comparison, repair: Finding) -> int:
    for_the_repair, for_each_thing = comparison.config.registry[repair.code].repair_lines
    return for_the_repair + for_each_thing * repair.amount
