"""Which findings a REJECT rests on: with all of them mended or lowered, it would not stand."""

from collections.abc import Mapping

from tiergate.analysis.comparison import Comparison
from tiergate.config.model import HARD_STOPS
from tiergate.gate.precedence import Situation, rejects_alone
from tiergate.gate.severity import graded, is_lowered
from tiergate.gate.whole_change import run_whole_change_check
from tiergate.model import Effect, Evidence, Finding


def mark_blocking(
    comparison: Comparison, situation: Situation, evidence: Mapping[str, Evidence]
) -> list[Finding]:
    """A hard stop is traced to the violations that feed it, and is blocking itself if none does."""
    findings = situation.findings
    violations = [f for f in findings if f.effect is Effect.VIOLATED and not is_lowered(f)]
    stops = situation.standing(HARD_STOPS)
    blocking = {
        f for f in violations if f not in stops and rejects_alone(f, situation.tiers[f.code])
    }
    others = {found for found in violations if found.path} - blocking

    def stands_with(stop: Finding, code: str) -> bool:
        """Say whether the stop would still reject with only this rule's other violations."""
        rest = [
            graded(f, "review") if f in blocking or (f in others and f.code != code) else f
            for f in findings
            if f.path and f.effect is not Effect.IMPROVED  # Beside a stop, that is only a claim.
        ]
        again = run_whole_change_check(
            comparison, comparison.config.registry[stop.code], rest, evidence
        )
        return not all(map(is_lowered, again))

    behind_stops = set()
    for stop in stops:
        if stands_with(stop, ""):
            behind_stops.add(stop)
        else:
            codes = {code for code in {f.code for f in others} if stands_with(stop, code)}
            behind_stops.update(found for found in others if found.code in codes)
    blocking |= behind_stops
    return [found._replace(blocking=found in blocking) for found in findings]
