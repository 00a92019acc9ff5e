"""The findings of R3."""

from collections.abc import Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.identity import pair_off
from tiergate.analysis.scripts import is_maintenance_script
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.rules.bounded_memory.candidates import edited_collections
from tiergate.rules.bounded_memory.stores import GrowingCollection, stores_named

_GROWS = "grows with every new input, and nothing removes its entries"


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    names = comparison.once(edited_collections)
    before, after = (stores_named(side, names) for side in comparison.touched_code)
    kept, _, new = pair_off(
        before,
        after,
        lambda store: (store.file.path, store.name),
        lambda store: store.name,
        lambda store: (store.what, store.is_bounded),
    )
    for store in new + [now for was, now in kept if was.is_bounded]:
        # A script ends before its memory matters.
        if not (store.is_bounded or is_maintenance_script(store.file.side, store.file.path)):
            yield _finding(rule, Effect.VIOLATED, store, _GROWS)
    for was, now in kept:
        if now.is_bounded and not was.is_bounded:
            yield _finding(rule, Effect.IMPROVED, now, "now has a bound")


def _finding(rule: Rule, effect: Effect, store: GrowingCollection, predicate: str) -> Finding:
    message = f"the {store.what} {quoted(store.name)} {predicate}"
    return at(rule, effect, store.file, store.at.line, message)
