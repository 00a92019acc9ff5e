"""R2: functions judge a call by its parameters."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Sides, Unit
from tiergate.analysis.safety.screening import may_gain_a_check, may_lose_a_check
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.rules.findings import at, quoted

if TYPE_CHECKING:
    from tiergate.rules.parameter_checks.guards import Check
    from tiergate.rules.parameter_checks.versions import Moves


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    for pair in filter(_is_edited, comparison.functions.pairs):
        finding = _violation(comparison, rule, pair) or _improvement(comparison, rule, pair)
        if finding:
            yield finding


def _is_edited(pair: Sides[Unit]) -> bool:
    old, new = pair
    differs = old.shape != new.shape or old.function.cognitive != new.function.cognitive
    return differs and old.node is not None and new.node is not None


def _violation(comparison: Comparison, rule: Rule, pair: Sides[Unit]) -> Finding | None:
    if not may_lose_a_check(pair):
        return None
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
    if not may_gain_a_check(pair):
        return None
    from tiergate.rules.parameter_checks.added_checks import added_check

    added = added_check(pair, comparison.once(_moves))
    if added is None:
        return None
    message = f"{_named(pair.after)} now checks {_listed(added)} and refuses"
    return at(rule, Effect.IMPROVED, pair.after.file, added.test.line, message)


def _moves(comparison: Comparison) -> Moves:
    from tiergate.rules.parameter_checks.versions import Moves

    return Moves(comparison.functions)


def _named(unit: Unit) -> str:
    return unit.function.name or "the function"


def _listed(found: Check) -> str:
    return ", ".join(map(quoted, sorted(found.parameters)))
