"""The findings of COST."""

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
    if code_lines_added(comparison) <= allowed or _is_backed(comparison, evidence):
        return
    # Most changes have stopped by now, and are spared this import.
    from tiergate.rules.untested_growth.logic import in_the_product, logic_gained

    gained = in_the_product(comparison, logic_gained(comparison))
    if gained.total() > allowed:
        lines = gained.total() - repairs
        most = (f"{path} +{n}" for path, n in gained.most_common(_NAMED_FILES) if n > 0)
        message = (
            f"the logic grows by {lines} code lines, and no new or extended test runs it "
            f"({', '.join(most)})"
        )
        yield finding(rule, Effect.NOTE, "", 0, message, amount=lines)


def _is_backed(comparison: Comparison, evidence: Mapping[str, Evidence]) -> bool:
    is_strong = any(measured.strength == "strong" for measured in evidence.values())
    return is_strong or comparison.once(has_behaviour_tests)


def _lines_spent_on(comparison: Comparison, repair: Finding) -> int:
    for_the_repair, for_each_thing = comparison.config.registry[repair.code].repair_lines
    return for_the_repair + for_each_thing * repair.amount
