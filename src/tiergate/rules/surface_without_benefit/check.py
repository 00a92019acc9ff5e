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
    harmed = _harmed(config, rule, violations)
    if grown.total > rule.thresholds["max_growth"] and harmed:
        lines, fix = grown.total, rule.fix
    elif (
        config.strict and grown.source > 0 and not any(map(_asks_for_review, violations + lowered))
    ):
        lines, fix = grown.source, rule.fix if violations else _STRICT_FIX
    else:
        return None
    harm = f" and violates {', '.join(harmed)}" if harmed else ""
    message = (
        f"the change adds {lines} code line{'s' * (lines != 1)}{harm}, "
        "with no behaviour test and no rule improved"
    )
    return finding(rule, Effect.VIOLATED, "", 0, message, amount=lines, fix=fix)


def _harmed(config: Config, rule: Rule, violations: Sequence[Finding]) -> list[str]:
    """Return the codes of the violations that are grave enough to stop a change."""
    codes = {
        found.code
        for found in violations
        if found.code == "R10"
        or (config.rules[found.code].tier == STRUCTURE and not _is_excused(found))
    }
    bare_numbers = sum(max(1, found.amount) for found in violations if found.code == "R9")
    if bare_numbers >= rule.thresholds["bare_thresholds"]:
        codes.add("R9")
    return sorted(codes)


def _is_excused(violation: Finding) -> bool:
    return violation.borderline or bool(violation.justified_by)


def _asks_for_review(violation: Finding) -> bool:
    return violation.code == "R3" or bool(violation.justified_by)


def _has_benefit(
    comparison: Comparison, findings: Sequence[Finding], evidence: Mapping[str, Evidence]
) -> bool:
    registry = comparison.config.registry
    return (
        any(f.effect is Effect.IMPROVED and registry[f.code].is_benefit for f in findings)
        or any(measured.strength != "none" for measured in evidence.values())
        or comparison.once(has_behaviour_tests)
    )
