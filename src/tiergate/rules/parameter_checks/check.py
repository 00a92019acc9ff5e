"""The findings of R2."""

from collections.abc import Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.identity import Sides, Unit
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.rules.parameter_checks.added_checks import added_check
from tiergate.rules.parameter_checks.guards import Check
from tiergate.rules.parameter_checks.screening import is_edited, may_lose_a_check
from tiergate.rules.parameter_checks.versions import Moves


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    for pair in filter(is_edited, comparison.functions.pairs):
        finding = _violation(comparison, rule, pair) or _improvement(comparison, rule, pair)
        if finding:
            yield finding


def _violation(comparison: Comparison, rule: Rule, pair: Sides[Unit]) -> Finding | None:
    if not may_lose_a_check(pair.before):
        return None
    # This loads all of the safety analysis, which a credit does not need.
    from tiergate.rules.parameter_checks.removed_checks import removed_check

    old, new = pair
    removed = removed_check(pair, comparison.once(_moves))
    if removed is None:
        return None
    message = (
        f"{_named(new)} runs a command or an irreversible action, "
        f"and no longer checks {_listed(removed)}: {quoted(old.file.text(removed.test))}"
    )
    return at(rule, Effect.VIOLATED, new.file, new.function.line, message)


def _improvement(comparison: Comparison, rule: Rule, pair: Sides[Unit]) -> Finding | None:
    added = added_check(pair, comparison.once(_moves))
    if added is None:
        return None
    message = f"{_named(pair.after)} now checks {_listed(added)} and refuses"
    return at(rule, Effect.IMPROVED, pair.after.file, added.test.line, message)


def _moves(comparison: Comparison) -> Moves:
    return Moves(comparison.functions)


def _named(unit: Unit) -> str:
    return unit.function.name or "this callback"


def _listed(found: Check) -> str:
    return ", ".join(map(quoted, sorted(found.parameters)))
