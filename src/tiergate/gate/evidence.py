"""E1-E6: what was measured about a change, and how much it says."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tiergate.checks.dependencies import changed_dependencies
from tiergate.checks.duplication import duplication
from tiergate.config.catalog import evidence_measures
from tiergate.facts.comparison import Comparison
from tiergate.facts.hazards import hazards
from tiergate.facts.imports import edges
from tiergate.model import Effect, Evidence, Finding

_HOW_TO_SUPPLY = {
    "E1": "--coverage-before FILE --coverage-after FILE",
    "E2": "mend the manifest or lock file that could not be read",
    "E4": "--bench-before FILE --bench-after FILE",
}


class Supplied(NamedTuple):
    """What the user measured. Both are in percent."""

    coverage: tuple[float, float] | None = None  # before and after
    run_time_change: float | None = None


def weigh_evidence(
    comparison: Comparison, supplied: Supplied, findings: Sequence[Finding]
) -> dict[str, Evidence]:
    coverage = supplied.coverage
    values = {
        "E1": coverage[1] - coverage[0] if coverage else None,
        "E2": comparison.once(changed_dependencies).net_packages,
        "E3": _mean_complexity_change(comparison),
        "E4": supplied.run_time_change,
        "E5": _unguarded_actions(comparison) - len(_waived(findings, "R1")),
        "E6": duplicated_lines(comparison, findings) + added_imports(comparison, findings),
    }
    thresholds = comparison.config.evidence
    return {code: _evidence(code, value, thresholds[code]) for code, value in values.items()}


def _evidence(code: str, value: float | None, threshold: float) -> Evidence:
    measure = evidence_measures()[code]
    if value is None:
        return Evidence(
            code,
            measure.title,
            "not measured",
            unit=measure.unit,
            how_to_supply=_HOW_TO_SUPPLY[code],
        )
    gain = round(value if code == "E1" else -value, 6)  # 85.1 - 80.1 is a hair under 5
    best: Literal["strong", "moderate"] = "moderate" if code == "E6" else "strong"
    return Evidence(
        code,
        measure.title,
        "supplied" if code in ("E1", "E4") else "computed",
        round(value, 2),
        measure.unit,
        strength=best if gain >= threshold else "none",
        worse=-gain >= threshold,
    )


def duplicated_lines(comparison: Comparison, findings: Sequence[Finding]) -> int:
    """The net rise. It is not looked for when R6 is off, since that needs the index."""
    rise = comparison.once(duplication).rise if comparison.config.rules["R6"].enabled else 0
    if rise < 0:  # Copies that only drift apart are still there.
        return -sum(f.amount for f in findings if f.code == "R6" and f.effect is Effect.IMPROVED)
    return max(0, rise - sum(finding.amount for finding in _waived(findings, "R6")))


def added_imports(comparison: Comparison, findings: Sequence[Finding]) -> int:
    gone, new = comparison.once(edges).only()
    return max(0, len(new) - len(_waived(findings, "R8"))) - len(gone)


def _waived(findings: Sequence[Finding], code: str) -> list[Finding]:
    return [f for f in findings if f.code == code and f.effect is Effect.WAIVED]


def _mean_complexity_change(comparison: Comparison) -> float:
    functions = comparison.functions
    pairs = [(old, new) for old, new in functions.pairs if old.shape != new.shape]
    if not pairs:
        return 0
    after = {new for _, new in pairs}.union(*(functions.parts_of(old) for old, _ in pairs))
    mean_before = sum(old.function.cyclomatic for old, _ in pairs) / len(pairs)
    return sum(unit.function.cyclomatic for unit in after) / len(after) - mean_before


def _unguarded_actions(comparison: Comparison) -> int:
    kept, gone, new = comparison.once(hazards)
    before = [*gone, *(sides.before for sides in kept)]
    after = [*new, *(sides.after for sides in kept)]
    return sum(site.fact.needs_confirmation for site in after) - sum(
        site.fact.needs_confirmation for site in before
    )
