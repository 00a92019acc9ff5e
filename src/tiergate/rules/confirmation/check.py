"""R1: an irreversible action needs a confirmation, a token or a dry run before it."""

from collections.abc import Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.safety.screening import hazards
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.rules.findings import at, quoted


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    kept, _, new = comparison.once(hazards)
    for file, node, _, hazard in new:
        if hazard.needs_confirmation:
            target = f" of {quoted(hazard.exposure.value)}" if hazard.exposure.value else ""
            message = f"nothing confirms this {hazard.action.what}{target} first"
            yield at(rule, Effect.VIOLATED, file, node.line, message, critical=hazard.is_critical)
    for before, after in kept:
        if before.fact.needs_confirmation and after.fact.exposure.is_confirmed:
            message = f"the {after.fact.action.what} now has to be confirmed"
            yield at(rule, Effect.IMPROVED, after.file, after.node.line, message)
