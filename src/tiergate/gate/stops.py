"""What the change costs and brings as a whole: the hard stops, and growth without tests."""

from collections.abc import Iterator, Mapping, Sequence

from tiergate.checks.findings import finding
from tiergate.facts.behaviour import has_behaviour_tests
from tiergate.facts.comparison import Comparison
from tiergate.facts.imports import edges
from tiergate.facts.lines import growth
from tiergate.model import Effect, Evidence, Finding

# What mending takes beyond the lines that were measured: types and imports for the parts of a
# split function, and for each named number its definition, its reason and a share of a loader.
_LINES_PER_SPLIT = 30
_LINES_PER_NAMED_NUMBER = 6


def hard_stops(
    comparison: Comparison, findings: Sequence[Finding], has_measured_benefit: bool
) -> Iterator[Finding]:
    rules = comparison.config.rules
    standing = [f for f in findings if f.effect is Effect.VIOLATED and not f.borderline]
    lines = _lines_without_benefit(comparison, standing)
    may_stop = rules["HS1"].enabled and lines and not has_measured_benefit
    if may_stop and not comparison.once(has_behaviour_tests):
        message = f"+{lines} code lines and no benefit: no behaviour tests, no rule improved"
        yield finding(rules["HS1"], Effect.VIOLATED, "", 0, message, amount=lines)
    coupling = [f for f in standing if f.code == "R8" and not _decouples(comparison, f)]
    if rules["HS2"].enabled and coupling:
        first = coupling[0]
        message = (
            f"couples {first.path} to {first.related[0].path}, and removes no import of either"
        )
        yield finding(rules["HS2"], Effect.VIOLATED, "", 0, message)


def _lines_without_benefit(comparison: Comparison, standing: Sequence[Finding]) -> int:
    """The growth that HS1 stops unless it brings a benefit, or 0."""
    config, grown = comparison.config, comparison.once(growth)
    limits = config.rules["HS1"].thresholds
    codes = [violation.code for violation in standing]
    is_harmful = (
        any(config.rules[f.code].tier == 2 and not f.justified_by for f in standing)
        or "R10" in codes
        or codes.count("R9") >= limits["bare_thresholds"]
    )
    if is_harmful and sum(grown) > limits["max_growth"]:
        return sum(grown)
    goes_to_review = "R3" in codes or any(violation.justified_by for violation in standing)
    return max(0, grown.source) if config.strict and not goes_to_review else 0


def _decouples(comparison: Comparison, violation: Finding) -> bool:
    file = comparison.after.file(violation.path)
    unit_of = file.resolver.unit_of if file else str
    involved = {unit_of(violation.path), unit_of(violation.related[0].path)}
    gone = comparison.once(edges).only().before
    return any(not involved.isdisjoint((*edge.ends, *edge.units)) for edge in gone)


def untested_growth(
    comparison: Comparison, findings: Sequence[Finding], evidence: Mapping[str, Evidence]
) -> Finding | None:
    rule, lines = comparison.config.rules["COST"], comparison.once(growth).source
    for found in findings:
        if found.effect is Effect.IMPROVED and found.code == "R7":
            lines -= found.amount + _LINES_PER_SPLIT
        elif found.effect is Effect.IMPROVED and found.code == "R9":
            lines -= found.amount * _LINES_PER_NAMED_NUMBER
    if not rule.enabled or lines <= rule.thresholds["max_growth"]:
        return None
    if any(e.strength == "strong" for e in evidence.values()) or comparison.once(
        has_behaviour_tests
    ):
        return None
    message = (
        f"source grows by {lines} code lines, and no test that reaches them is added or extended"
    )
    return finding(rule, Effect.NOTE, "", 0, message, amount=lines)
