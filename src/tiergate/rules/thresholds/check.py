"""The findings of R9."""

from collections.abc import Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import at, quoted
from tiergate.analysis.scripts import is_maintenance_script
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding, Place
from tiergate.rules.thresholds.changes import Group, new_and_named
from tiergate.rules.thresholds.display import gives_a_label
from tiergate.syntax.tree import Kind


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    new, named = new_and_named(comparison)
    for sites in new:
        if not is_maintenance_script(sites[0].file.side, sites[0].file.path):
            yield _violation(rule, sites)
    for sites in named:
        first = sites[0]
        unit = comparison.functions.twin(first.unit)
        file, line = (unit.file, unit.function.line) if unit else (first.file, first.node.line)
        values = ", ".join(site.fact.node.text for site in sites)
        message = f"{values} now {'have names' if len(sites) > 1 else 'has a name'}"
        yield at(rule, Effect.IMPROVED, file, line, message, amount=len(sites))


def _violation(rule: Rule, sites: Group) -> Finding:
    (file, node, _, (what, number)), *others = sites
    is_a_long_call = node.kind is Kind.CALL and node.end_line > node.line
    code = f"{node.method}(...)" if is_a_long_call else file.text(node)
    message = f"{number.text} in {quoted(code)} is an unexplained {what}"
    if not others:
        return at(rule, Effect.VIOLATED, file, number.line, message)
    numbers = [site.fact.node for site in others]
    message += f", and so {'are' if others[1:] else 'is'} {', '.join(n.text for n in numbers)}"
    # A formula is one choice, and so is a scale that only sorts a value under labels.
    tests = {site.node for site in sites}
    amount = 1 if all(map(gives_a_label, tests)) else len(tests)
    related = tuple(Place(file.path, other.line, other.line) for other in numbers)
    return at(rule, Effect.VIOLATED, file, number.line, message, amount=amount, related=related)
