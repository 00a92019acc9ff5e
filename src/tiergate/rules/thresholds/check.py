"""The findings of R9."""

from collections.abc import Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.scripts import is_maintenance_script
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.rules.thresholds.changes import new_and_named
from tiergate.syntax.tree import Kind


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    new, named = new_and_named(comparison)
    for file, node, _, (what, number) in new:
        if is_maintenance_script(file.side, file.path):
            continue
        is_a_long_call = node.kind is Kind.CALL and node.end_line > node.line
        code = f"{node.method}(...)" if is_a_long_call else file.text(node)
        message = f"{number.text} in {quoted(code)} is an unexplained {what}"
        yield at(rule, Effect.VIOLATED, file, number.line, message)
    for sites in named:
        first = sites[0]
        unit = comparison.functions.twin(first.unit)
        file, line = (unit.file, unit.function.line) if unit else (first.file, first.node.line)
        values = ", ".join(site.fact.node.text for site in sites)
        message = f"{values} now {'have names' if len(sites) > 1 else 'has a name'}"
        yield at(rule, Effect.IMPROVED, file, line, message, amount=len(sites))
