"""The findings of HS1."""

from collections.abc import Iterator, Mapping, Sequence

from tiergate.analysis.benefits import has_behaviour_tests
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import finding
from tiergate.analysis.lines import growth
from tiergate.config.model import STRUCTURE, Config, Rule
from tiergate.model import Effect, Evidence, Finding

_STRICT_FIX = "Add a test that calls the new code and asserts on the result."


def check(
    comparison: Comparison,
    rule: Rule,
    findings: Sequence[Finding],
    evidence: Mapping[str, Evidence],
) -> Iterator[Finding]:
    stop = _surface(comparison, rule, findings)
    if stop and not _has_benefit(comparison, findings, evidence):
        yield stop


def _surface(comparison: Comparison, rule: Rule, findings: Sequence[Finding]) -> Finding | None:
    """HS1, as it stands unless the change has a benefit."""
    config, grown = comparison.config, comparison.once(growth)
    violations = [found for found in findings if found.effect is Effect.VIOLATED]
    lowered = [f for f in findings if f.effect is Effect.NOTE and f.severity == "review"]
    if grown.total > rule.thresholds["max_growth"] and _does_harm(config, rule, violations):
        lines, fix = grown.total, rule.fix
    elif (
        config.strict and grown.source > 0 and not any(map(_asks_for_review, violations + lowered))
    ):
        lines, fix = grown.source, rule.fix if violations else _STRICT_FIX
    else:
        return None
    message = (
        f"+{lines} code line{'s' * (lines != 1)} and no benefit: "
        "no behaviour tests, no rule improved"
    )
    return finding(rule, Effect.VIOLATED, "", 0, message, amount=lines, fix=fix)


def _does_harm(config: Config, rule: Rule, violations: Sequence[Finding]) -> bool:
    bare_numbers = sum(max(1, found.amount) for found in violations if found.code == "R9")
    return bare_numbers >= rule.thresholds["bare_thresholds"] or any(
        found.code == "R10"
        or (config.rules[found.code].tier == STRUCTURE and not _is_excused(found))
        for found in violations
    )


def _is_excused(violation: Finding) -> bool:
    return violation.borderline or bool(violation.justified_by)


def _asks_for_review(violation: Finding) -> bool:
    return violation.code == "R3" or bool(violation.justified_by)


def _has_benefit(
    comparison: Comparison, findings: Sequence[Finding], evidence: Mapping[str, Evidence]
) -> bool:
    return (
        any(found.effect is Effect.IMPROVED for found in findings)
        or any(measured.strength != "none" for measured in evidence.values())
        or comparison.once(has_behaviour_tests)
    )
