"""E1-E6: what was measured about a change, and how much it says."""

from collections.abc import Mapping, Sequence
from typing import Literal

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.safety.screening import hazards
from tiergate.config.catalog import evidence_measures
from tiergate.config.model import Config
from tiergate.gate.syntax_errors import is_misread
from tiergate.gate.unwaived import added_imports, duplicated_lines, waived, waived_functions
from tiergate.model import Evidence, Finding, Supplied
from tiergate.rules.dependencies.check import changed_dependencies

_SUPPLIED = ("E1", "E4")
_HOW_TO_SUPPLY = {
    "E1": "--coverage-before FILE --coverage-after FILE",
    "E2": "mend the manifest or lock file that could not be read",
    "E4": "--bench-before FILE --bench-after FILE",
}
_MEND_THE_SOURCE = "the source must parse on both sides of the change"
_COSTLY_PACKAGES = 1  # E2 alone counts as worse sooner than it counts as better


def weigh_evidence(
    comparison: Comparison, supplied: Supplied, findings: Sequence[Finding]
) -> dict[str, Evidence]:
    values: dict[str, float | None] = {
        "E1": supplied.coverage[1] - supplied.coverage[0] if supplied.coverage else None,
        "E2": comparison.once(changed_dependencies).net_packages,
        "E4": supplied.run_time_change,
    }
    if not is_misread(comparison):  # Code that a syntax error hides would count as removed.
        values["E3"] = _mean_complexity_change(comparison, findings)
        values["E5"] = _unguarded_actions(comparison) - len(waived(findings, "R1"))
        values["E6"] = duplicated_lines(comparison, findings) + added_imports(comparison, findings)
    return {
        code: _evidence(code, values.get(code), comparison.config.evidence[code])
        for code in evidence_measures()
    }


def rejecting(evidence: Mapping[str, Evidence], config: Config) -> set[str]:
    """The codes of the evidence that is bad enough to reject a change."""
    worse = {code for code, measured in evidence.items() if measured.worse}
    return worse if config.strict else worse.intersection(_SUPPLIED)


def _evidence(code: str, value: float | None, threshold: float) -> Evidence:
    measure = evidence_measures()[code]
    if value is None:
        way = _HOW_TO_SUPPLY.get(code, _MEND_THE_SOURCE)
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


def _unguarded_actions(comparison: Comparison) -> int:
    kept, gone, new = comparison.once(hazards)
    before = sum(site.fact.needs_confirmation for site in (*gone, *(old for old, _ in kept)))
    after = sum(site.fact.needs_confirmation for site in (*new, *(now for _, now in kept)))
    return after - before
