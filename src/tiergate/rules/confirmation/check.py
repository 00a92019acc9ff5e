"""The findings of R1."""

from collections.abc import Iterable, Iterator, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.safety.hazards import Hazard, follow_hazards, grouped, one_finding
from tiergate.analysis.sites import Site
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    kept, _, new = comparison.once(follow_hazards)
    for group in _unconfirmed(new):
        action, exposure = group[0].fact
        target = f" of {quoted(exposure.value)}" if exposure.value else ""
        yield one_finding(rule, group, f"nothing confirms this {action.what}{target} first")
    for before, after in kept:
        if before.fact.needs_confirmation and after.fact.exposure.is_confirmed:
            message = f"the {after.fact.action.what} now has to be confirmed"
            yield at(rule, Effect.IMPROVED, after.file, after.node.line, message)


def _unconfirmed(sites: Iterable[Site[Hazard]]) -> list[list[Site[Hazard]]]:
    """Group the actions that one confirmation would settle."""
    return grouped(site for site in sites if site.fact.needs_confirmation)


def measure(comparison: Comparison, findings: Sequence[Finding]) -> int:
    """The rise in irreversible actions that nothing confirms and no waiver covers."""
    kept, gone, new = comparison.once(follow_hazards)
    before = len(_unconfirmed(gone)) + sum(old.fact.needs_confirmation for old, _ in kept)
    after = len(_unconfirmed(new)) + sum(now.fact.needs_confirmation for _, now in kept)
    return after - before - sum(f.code == "R1" and f.effect is Effect.WAIVED for f in findings)
