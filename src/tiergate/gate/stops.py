"""The hard stops, which look at what a change brings as a whole."""

from collections.abc import Iterator, Mapping, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.imports import edges
from tiergate.analysis.lines import growth
from tiergate.analysis.test_files import has_behaviour_tests
from tiergate.config.model import Config
from tiergate.gate.precedence import STRUCTURE
from tiergate.model import Effect, Evidence, Finding
from tiergate.rules.findings import finding

_STRICT_FIX = "Add a test that calls the new code and asserts on the result."


def hard_stops(
    comparison: Comparison, findings: Sequence[Finding], evidence: Mapping[str, Evidence]
) -> Iterator[Finding]:
    rules = comparison.config.rules
    violations = [found for found in findings if found.effect is Effect.VIOLATED]
    stop = _surface(comparison, violations) if rules["HS1"].enabled else None
    if stop and not _has_benefit(comparison, findings, evidence):
        yield stop
    if rules["HS2"].enabled and (stop := _coupling(comparison, violations)):
        yield stop


def _surface(comparison: Comparison, violations: Sequence[Finding]) -> Finding | None:
    """HS1, as it stands unless the change has a benefit."""
    config, grown = comparison.config, comparison.once(growth)
    rule = config.rules["HS1"]
    if grown.total > rule.thresholds["max_growth"] and _does_harm(config, violations):
        lines, fix = grown.total, rule.fix
    elif config.strict and grown.source > 0 and not any(map(_asks_for_review, violations)):
        lines, fix = grown.source, rule.fix if violations else _STRICT_FIX
    else:
        return None
    message = (
        f"+{lines} code line{'s' * (lines != 1)} and no benefit: "
        "no behaviour tests, no rule improved"
    )
    return finding(rule, Effect.VIOLATED, "", 0, message, amount=lines, fix=fix)


def _does_harm(config: Config, violations: Sequence[Finding]) -> bool:
    bare_numbers = sum(max(1, found.amount) for found in violations if found.code == "R9")
    return bare_numbers >= config.rules["HS1"].thresholds["bare_thresholds"] or any(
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


def _coupling(comparison: Comparison, violations: Sequence[Finding]) -> Finding | None:
    for found in violations:
        if found.code == "R8" and not _decouples(comparison, found):
            other = found.related[0].path
            message = f"couples {found.path} to {other}, and removes no import of either"
            return finding(comparison.config.rules["HS2"], Effect.VIOLATED, "", 0, message)
    return None


def _decouples(comparison: Comparison, violation: Finding) -> bool:
    file = comparison.after.file(violation.path)
    paths = (violation.path, violation.related[0].path)
    involved = {file.resolver.unit_of(path) if file else path for path in paths}
    gone = comparison.once(edges).only().before
    return any(not involved.isdisjoint((*edge.ends, *edge.units)) for edge in gone)
