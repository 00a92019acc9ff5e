"""From what was found to a decision. The first step that matches decides."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from tiergate.config.model import HARD_STOPS, MAINTAINABILITY, PRINCIPLES, STRUCTURE
from tiergate.gate.severity import is_lowered
from tiergate.model import Decision, Effect, Finding, Severity

CRITICAL = frozenset({"R1", "R4"})
_RULE_TIERS = (STRUCTURE, MAINTAINABILITY, PRINCIPLES)


class Situation(NamedTuple):
    findings: Sequence[Finding]
    tiers: Mapping[str, int]
    worse_evidence: Set[str] = frozenset()  # only what the profile rejects for
    needs_a_person: Set[str] = frozenset()  # WAIVER, CONFIG, UNPARSED

    @property
    def is_critical(self) -> bool:
        return any(finding.critical for finding in self.findings)

    def having(self, effect: Effect, tier: int) -> list[Finding]:
        return [f for f in self.findings if f.effect is effect and self.tiers[f.code] == tier]

    def standing(self, tier: int) -> list[Finding]:
        """The violations of a tier that the config has not lowered."""
        return [found for found in self.having(Effect.VIOLATED, tier) if not is_lowered(found)]

    def set_to(self, severity: Severity) -> set[str]:
        """The codes of the violations that the config gives this severity."""
        violations = (found for found in self.findings if found.effect is Effect.VIOLATED)
        return _codes(found for found in violations if found.severity == severity)


def decide(situation: Situation) -> tuple[Decision, tuple[str, ...]]:
    decision, codes = _first_match(situation)
    if raised := situation.set_to("reject"):
        decision, codes = (
            Decision.REJECT,
            raised.union(codes if decision is Decision.REJECT else ()),
        )
    elif decision is not Decision.REJECT and (lowered := situation.set_to("review")):
        decision, codes = (
            Decision.REVIEW,
            lowered.union(codes if decision is Decision.REVIEW else ()),
        )
    return decision, tuple(sorted(codes | CRITICAL if situation.is_critical else codes))


def rejects_alone(finding: Finding, tier: int) -> bool:
    """Say whether a finding rejects the change whatever else was found."""
    if finding.effect is not Effect.VIOLATED or is_lowered(finding):
        return False
    is_excused = finding.borderline or finding.justified_by
    return (
        finding.critical or finding.severity == "reject" or (tier == STRUCTURE and not is_excused)
    )


def _first_match(situation: Situation) -> tuple[Decision, Set[str]]:
    if stops := situation.standing(HARD_STOPS):
        return Decision.REJECT, _codes(stops) | _highest(map(situation.standing, _RULE_TIERS))
    if situation.is_critical:
        return Decision.REJECT, CRITICAL
    if situation.worse_evidence:
        return Decision.REJECT, situation.worse_evidence
    if structure := situation.having(Effect.VIOLATED, STRUCTURE):
        if any(rejects_alone(finding, STRUCTURE) for finding in structure):
            return Decision.REJECT, _codes(situation.standing(STRUCTURE))
        return Decision.REVIEW, _codes(structure).union(*(f.justified_by for f in structure))
    if violated := situation.having(Effect.VIOLATED, MAINTAINABILITY):
        return Decision.REVIEW, _codes(violated + situation.having(Effect.IMPROVED, PRINCIPLES))
    if violated := situation.having(Effect.VIOLATED, PRINCIPLES):
        return Decision.REVIEW, _codes(violated)
    if situation.needs_a_person:
        return Decision.REVIEW, situation.needs_a_person
    if any(found.code == "COST" and found.severity != "note" for found in situation.findings):
        decouples = "R8" in _codes(situation.having(Effect.IMPROVED, STRUCTURE))
        return Decision.REVIEW, {"R8" if decouples else "COST"}
    return Decision.PASS, _highest(situation.having(Effect.IMPROVED, t) for t in _RULE_TIERS)


def _highest(tiers: Iterable[list[Finding]]) -> set[str]:
    """The codes of the first tier that has any findings."""
    return _codes(next(filter(None, tiers), ()))


def _codes(findings: Iterable[Finding]) -> set[str]:
    return {finding.code for finding in findings}
