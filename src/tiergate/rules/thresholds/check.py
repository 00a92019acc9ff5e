"""The findings of R9."""

from collections.abc import Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.rules.thresholds.changes import new_and_named


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    new, named = new_and_named(comparison)
    for file, node, _, (what, number) in new:
        place = f"the {what} {quoted(file.text(node))}"
        message = f"{number.text} steers {place} with no name or reason"
        yield at(rule, Effect.VIOLATED, file, number.line, message)
    for sites in named:
        first = sites[0]
        unit = comparison.functions.twin(first.unit)
        file, line = (unit.file, unit.function.line) if unit else (first.file, first.node.line)
        values = ", ".join(site.fact.node.text for site in sites)
        yield at(rule, Effect.IMPROVED, file, line, f"now named: {values}", amount=len(sites))
