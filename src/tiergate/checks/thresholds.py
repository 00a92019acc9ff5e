"""R9: a number that steers behaviour has a name or a reason."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tiergate.checks.findings import at, quoted
from tiergate.config.model import Rule
from tiergate.facts.comparison import Comparison
from tiergate.facts.identity import Sides
from tiergate.facts.numbers import has_reason, steering_at, value_of
from tiergate.facts.sites import Site, find_sites, turnover
from tiergate.languages.code import Kind, Node
from tiergate.model import Effect, Finding


class _Number(NamedTuple):
    what: str
    node: Node


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    steering = find_sites(comparison, (Kind.BINARY, Kind.CALL), steering_at)
    before, after = (
        [
            Site(file, node, unit, _Number(fact.what, number))
            for file, node, unit, fact in side
            for number in fact.numbers
        ]
        for side in steering
    )
    _, gone, new = turnover(
        comparison,
        Sides(before, after),
        moved=lambda site: (site.fact.what, value_of(site.fact.node)),
        edited=_without_numbers,
    )
    for file, node, _, (what, number) in new:
        if not has_reason(file, number):
            message = (
                f"{number.text} steers the {what} {quoted(file.text(node))} with no name or reason"
            )
            yield at(rule, Effect.VIOLATED, file, number.line, message)

    # A number was given a name if its function now has one more place that only names steer.
    key = comparison.functions.key
    named = Counter(key(site.unit) for site in steering.after if site.fact.is_named)
    named.subtract(key(site.unit) for site in steering.before if site.fact.is_named)
    by_function: dict[object, list[Site[_Number]]] = {}
    for site in gone:
        if named[key(site.unit)] > 0 and not has_reason(site.file, site.fact.node):
            by_function.setdefault(key(site.unit), []).append(site)
    for sites in by_function.values():
        unit = comparison.functions.twin(sites[0].unit)
        file, line = (
            (unit.file, unit.function.line) if unit else (sites[0].file, sites[0].node.line)
        )
        values = ", ".join(site.fact.node.text for site in sites)
        yield at(rule, Effect.IMPROVED, file, line, f"now named: {values}", amount=len(sites))


def _without_numbers(site: Site[_Number]) -> tuple[str, ...]:
    """A number that is only retuned was bare before."""
    return tuple(node.text for node in site.node.own() if node.kind is not Kind.NUMBER)
