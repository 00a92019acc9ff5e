"""The findings of R1."""

from collections.abc import Iterator, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.safety.hazards import follow_hazards
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    kept, _, new = comparison.once(follow_hazards)
    for file, node, _, hazard in new:
        if hazard.needs_confirmation:
            target = f" of {quoted(hazard.exposure.value)}" if hazard.exposure.value else ""
            message = f"nothing confirms this {hazard.action.what}{target} first{hazard.origin}"
            more = {"critical": hazard.is_critical, "related": hazard.related}
            yield at(rule, Effect.VIOLATED, file, node.line, message, **more)
    for before, after in kept:
        if before.fact.needs_confirmation and after.fact.exposure.is_confirmed:
            message = f"the {after.fact.action.what} now has to be confirmed"
            yield at(rule, Effect.IMPROVED, after.file, after.node.line, message)


def measure(comparison: Comparison, findings: Sequence[Finding]) -> int:
    """The rise in irreversible actions that nothing confirms and no waiver covers."""
    kept, gone, new = comparison.once(follow_hazards)
    before = sum(site.fact.needs_confirmation for site in (*gone, *(old for old, _ in kept)))
    after = sum(site.fact.needs_confirmation for site in (*new, *(now for _, now in kept)))
    return after - before - sum(f.code == "R1" and f.effect is Effect.WAIVED for f in findings)
