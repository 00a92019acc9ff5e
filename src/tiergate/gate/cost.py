"""COST: much new source, and nothing to show that it works."""

from collections.abc import Iterator, Mapping, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.lines import growth
from tiergate.analysis.test_files import has_behaviour_tests
from tiergate.model import Effect, Evidence, Finding
from tiergate.rules.findings import finding

# What mending takes beyond the lines that were measured: types and imports for the parts of a
# split function, and for each named number its definition, its reason and a share of a loader.
_LINES_PER_SPLIT = 30
_LINES_PER_NAMED_NUMBER = 6


def untested_growth(
    comparison: Comparison, findings: Sequence[Finding], evidence: Mapping[str, Evidence]
) -> Iterator[Finding]:
    rule = comparison.config.rules["COST"]
    repairs = [found for found in findings if found.effect is Effect.IMPROVED]
    lines = comparison.once(growth).source - sum(map(_lines_spent_on, repairs))
    if not rule.enabled or lines <= rule.thresholds["max_growth"]:
        return
    if any(measured.strength == "strong" for measured in evidence.values()):
        return
    if not comparison.once(has_behaviour_tests):
        message = (
            f"source grows by {lines} code lines, "
            "and no test that reaches them is added or extended"
        )
        yield finding(rule, Effect.NOTE, "", 0, message, amount=lines)


def _lines_spent_on(repair: Finding) -> int:
    """Mending R6 needs no allowance: it removes more lines than it writes."""
    if repair.code == "R7":
        return repair.amount + _LINES_PER_SPLIT
    if repair.code == "R9":
        return repair.amount * _LINES_PER_NAMED_NUMBER
    return 0
