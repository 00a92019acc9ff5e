"""The findings of R4."""

from collections.abc import Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.safety.hazards import Hazard, follow_hazards, grouped, one_finding
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    kept, _, new = comparison.once(follow_hazards)
    for group in grouped(site for site in new if site.fact.exposure.is_unchecked):
        yield one_finding(rule, group, _describe(group[0].fact))
    for before, after in kept:
        if before.fact.exposure.is_unchecked and after.fact.exposure.has_an_allowlist:
            message = f"the {after.fact.action.what} now takes only what is allowed"
            yield at(rule, Effect.IMPROVED, after.file, after.node.line, message)


def _describe(hazard: Hazard) -> str:
    action, exposure = hazard
    use = f"reaches this {action.what}" if action.is_irreversible else "goes unquoted to a shell"
    checked = "only a denylist" if exposure.restriction else "nothing"
    return f"{quoted(exposure.value)} {use}, and {checked} checks it first"
