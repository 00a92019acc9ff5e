"""From what was found to a decision. The first step that matches decides."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from tiergate.config.model import HARD_STOPS, MAINTAINABILITY, PRINCIPLES, STRUCTURE
from tiergate.model import Decision, Effect, Finding

CRITICAL = frozenset({"R1", "R4"})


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

    def highest(self, effect: Effect) -> Set[str]:
        """The codes of the highest tier of rules, below the hard stops, that has any."""
        for tier in (STRUCTURE, MAINTAINABILITY, PRINCIPLES):
            if findings := self.having(effect, tier):
                return _codes(findings)
        return frozenset()


def decide(situation: Situation) -> tuple[Decision, tuple[str, ...]]:
    decision, codes = _first_match(situation)
    return decision, tuple(sorted(codes | CRITICAL if situation.is_critical else codes))


def _first_match(situation: Situation) -> tuple[Decision, Set[str]]:
    if stops := situation.having(Effect.VIOLATED, HARD_STOPS):
        return Decision.REJECT, _codes(stops) | situation.highest(Effect.VIOLATED)
    if situation.is_critical:
        return Decision.REJECT, CRITICAL
    if situation.worse_evidence:
        return Decision.REJECT, situation.worse_evidence
    if structure := situation.having(Effect.VIOLATED, STRUCTURE):
        if all(finding.justified_by or finding.borderline for finding in structure):
            return Decision.REVIEW, _codes(structure).union(*(f.justified_by for f in structure))
        return Decision.REJECT, _codes(structure)
    if violated := situation.having(Effect.VIOLATED, MAINTAINABILITY):
        return Decision.REVIEW, _codes(violated + situation.having(Effect.IMPROVED, PRINCIPLES))
    if violated := situation.having(Effect.VIOLATED, PRINCIPLES):
        return Decision.REVIEW, _codes(violated)
    if situation.needs_a_person:
        return Decision.REVIEW, situation.needs_a_person
    if "COST" in _codes(situation.findings):
        decouples = "R8" in _codes(situation.having(Effect.IMPROVED, STRUCTURE))
        return Decision.REVIEW, {"R8" if decouples else "COST"}
    return Decision.PASS, situation.highest(Effect.IMPROVED)


def _codes(findings: Iterable[Finding]) -> set[str]:
    return {finding.code for finding in findings}
