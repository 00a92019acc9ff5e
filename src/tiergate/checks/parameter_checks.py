"""R2: functions judge a call by its parameters."""

from collections.abc import Iterator

from tiergate.checks.findings import at, quoted
from tiergate.config.model import Rule
from tiergate.facts.comparison import Comparison
from tiergate.facts.safety.guard_changes import GuardChange
from tiergate.facts.safety.guards import Check
from tiergate.model import Effect, Finding


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    for old, new in comparison.functions.pairs:
        is_same = old.shape == new.shape and old.function.cognitive == new.function.cognitive
        if is_same or old.node is None or new.node is None:
            continue
        change = GuardChange(comparison.functions, old, new)
        name = new.function.name or "the function"
        if removed := change.removed():
            message = (
                f"{name} runs a command or an irreversible action, "
                f"and no longer checks {_listed(removed)}: {quoted(old.file.text(removed.test))}"
            )
            yield at(rule, Effect.VIOLATED, new.file, new.function.line, message)
        elif added := change.added():
            message = f"{name} now checks {_listed(added)} and refuses"
            yield at(rule, Effect.IMPROVED, new.file, added.test.line, message)


def _listed(found: Check) -> str:
    return ", ".join(map(quoted, sorted(found.parameters)))
