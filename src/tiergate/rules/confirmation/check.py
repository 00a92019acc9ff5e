"""The findings of R1."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.safety.hazards import Hazard, follow_hazards
from tiergate.analysis.sites import Site
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding, Place
from tiergate.syntax.tree import Kind


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    kept, _, new = comparison.once(follow_hazards)
    for (file, node, _, hazard), *others in _unconfirmed(new):
        target = f" of {quoted(hazard.exposure.value)}" if hazard.exposure.value else ""
        rest = f", nor {len(others)} more in the same function" if others else ""
        message = f"nothing confirms this {hazard.action.what}{target} first{rest}{hazard.origin}"
        places = (Place(file.path, other.node.line, other.node.line) for other in others)
        more = {"critical": hazard.is_critical, "related": (*hazard.related, *places)}
        yield at(rule, Effect.VIOLATED, file, node.line, message, **more)
    for before, after in kept:
        if before.fact.needs_confirmation and after.fact.exposure.is_confirmed:
            message = f"the {after.fact.action.what} now has to be confirmed"
            yield at(rule, Effect.IMPROVED, after.file, after.node.line, message)


def _unconfirmed(sites: Iterable[Site[Hazard]]) -> list[list[Site[Hazard]]]:
    """Group the actions that one confirmation would settle. A critical one stands alone."""
    groups: dict[Hashable, list[Site[Hazard]]] = {}
    for site in (site for site in sites if site.fact.needs_confirmation):
        action, exposure = site.fact
        function = site.node.enclosing(Kind.FUNCTION)
        is_alone = site.fact.is_critical or function is None
        key = (site.node if is_alone else function, action.what, exposure.value)
        groups.setdefault(key, []).append(site)
    return list(groups.values())


def measure(comparison: Comparison, findings: Sequence[Finding]) -> int:
    """The rise in irreversible actions that nothing confirms and no waiver covers."""
    kept, gone, new = comparison.once(follow_hazards)
    before = len(_unconfirmed(gone)) + sum(old.fact.needs_confirmation for old, _ in kept)
    after = len(_unconfirmed(new)) + sum(now.fact.needs_confirmation for _, now in kept)
    return after - before - sum(f.code == "R1" and f.effect is Effect.WAIVED for f in findings)
