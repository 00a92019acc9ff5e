"""E1-E6: what was measured about a change, and how much it says."""

from collections.abc import Mapping, Sequence
from typing import Literal

from tiergate.analysis.comparison import Comparison
from tiergate.config.catalog import evidence_measures
from tiergate.config.model import Config
from tiergate.gate.checks import measured
from tiergate.gate.syntax_errors import is_misread
from tiergate.gate.waivers import waived_functions
from tiergate.model import Evidence, Finding, Supplied

_SUPPLIED = ("E1", "E4")
# Reports put "needs" before each of these.
_HOW_TO_SUPPLY = {
    "E1": "--coverage-before FILE --coverage-after FILE",
    "E2": "manifests and lock files that can be read",
    "E4": "--bench-before FILE --bench-after FILE",
}
_PARSED_SOURCE = "source that parses on both sides of the change"
_COSTLY_PACKAGES = 1  # E2 alone counts as worse sooner than it counts as better


def weigh_evidence(
    comparison: Comparison, supplied: Supplied, findings: Sequence[Finding]
) -> dict[str, Evidence]:
    values: dict[str, float | None] = {
        "E1": supplied.coverage[1] - supplied.coverage[0] if supplied.coverage else None,
        "E2": _from_rules(comparison, "E2", findings),
        "E4": supplied.run_time_change,
    }
    if not is_misread(comparison):  # Code that a syntax error hides would count as removed.
        values["E3"] = _mean_complexity_change(comparison, findings)
        values["E5"] = _from_rules(comparison, "E5", findings)
        values["E6"] = _from_rules(comparison, "E6", findings)
    return {
        code: _evidence(code, values.get(code), comparison.config.evidence[code])
        for code in evidence_measures()
    }


def rejecting(evidence: Mapping[str, Evidence], config: Config) -> set[str]:
    """The codes of the evidence that is bad enough to reject a change."""
    worse = {code for code, found in evidence.items() if found.worse}
    return worse if config.strict else worse.intersection(_SUPPLIED)


def _from_rules(comparison: Comparison, code: str, findings: Sequence[Finding]) -> float | None:
    rules = (rule for rule in comparison.config.registry.values() if rule.evidence == code)
    values = [measured(comparison, rule, findings) for rule in rules]
    return None if None in values else sum(filter(None, values))


def _evidence(code: str, value: float | None, threshold: float) -> Evidence:
    measure = evidence_measures()[code]
    if value is None:
        way = _HOW_TO_SUPPLY.get(code, _PARSED_SOURCE)
        return Evidence(code, measure.title, "not measured", unit=measure.unit, how_to_supply=way)
    gain = round(value if code == "E1" else -value, 6)  # 85.1 - 80.1 is a hair under 5
    best: Literal["strong", "moderate"] = "moderate" if code == "E6" else "strong"
    return Evidence(
        code,
        measure.title,
        "supplied" if code in _SUPPLIED else "computed",
        round(value, 2),
        measure.unit,
        strength=best if gain >= threshold else "none",
        worse=-gain >= (_COSTLY_PACKAGES if code == "E2" else threshold),
    )


def _mean_complexity_change(comparison: Comparison, findings: Sequence[Finding]) -> float:
    functions, left_out = comparison.functions, waived_functions(comparison, findings)
    pairs = [(old, new) for old, new in functions.pairs if old.shape != new.shape]
    pairs = [(old, new) for old, new in pairs if new not in left_out]
    if not pairs:
        return 0
    after = {new for _, new in pairs}.union(*(functions.parts_of(old) for old, _ in pairs))
    mean_before = sum(old.function.cyclomatic for old, _ in pairs) / len(pairs)
    return sum(unit.function.cyclomatic for unit in after) / len(after) - mean_before
