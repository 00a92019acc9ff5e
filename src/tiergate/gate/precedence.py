"""From what was found to a decision. The first step that matches decides."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tiergate.model import Decision, Effect, Finding

_CRITICAL = ("R1", "R4")


class Situation(NamedTuple):
    findings: Sequence[Finding]
    tiers: Mapping[str, int]
    worse_evidence: frozenset[str] = frozenset()  # only what the profile rejects for
    needs_a_person: frozenset[str] = frozenset()  # WAIVER, CONFIG, UNPARSED
    is_costly: bool = False

    def having(self, effect: Effect, tier: int) -> list[Finding]:
        return [f for f in self.findings if f.effect is effect and self.tiers[f.code] == tier]

    def highest(self, effect: Effect) -> set[str]:
        """The codes of the highest tier of rules, below the hard stops, that has any."""
        return next(filter(None, (_codes(self.having(effect, t)) for t in (2, 3, 4))), set())


def decide(situation: Situation) -> tuple[Decision, tuple[str, ...]]:
    decision, codes = _first_match(situation)
    if any(finding.critical for finding in situation.findings):
        codes.update(_CRITICAL)
    return decision, tuple(sorted(codes))


def _first_match(situation: Situation) -> tuple[Decision, set[str]]:
    stops, structure, maintainability, principles = (
        situation.having(Effect.VIOLATED, tier) for tier in (1, 2, 3, 4)
    )
    if stops:
        return Decision.REJECT, _codes(stops) | situation.highest(Effect.VIOLATED)
    if any(finding.critical for finding in principles):
        return Decision.REJECT, set(_CRITICAL)
    if situation.worse_evidence:
        return Decision.REJECT, set(situation.worse_evidence)
    if structure and all(finding.justified_by or finding.borderline for finding in structure):
        return Decision.REVIEW, _codes(structure).union(*(f.justified_by for f in structure))
    if structure:
        return Decision.REJECT, _codes(structure)
    if maintainability:
        return Decision.REVIEW, _codes(maintainability + situation.having(Effect.IMPROVED, 4))
    if principles:
        return Decision.REVIEW, _codes(principles)
    if situation.needs_a_person:
        return Decision.REVIEW, set(situation.needs_a_person)
    improved = _codes(
        finding for finding in situation.findings if finding.effect is Effect.IMPROVED
    )
    if situation.is_costly:
        return Decision.REVIEW, {"R8" if "R8" in improved else "COST"}
    return Decision.PASS, situation.highest(Effect.IMPROVED)


def _codes(findings: Iterable[Finding]) -> set[str]:
    return {finding.code for finding in findings}
