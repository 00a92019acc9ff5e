"""R3: a cache or a history that outlives calls has a bound."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from tiergate.checks.findings import at, quoted
from tiergate.config.model import Rule
from tiergate.facts.comparison import Comparison, overlaps
from tiergate.facts.identity import pair_off
from tiergate.facts.side import SourceFile
from tiergate.facts.stores import Store, lasting_collection, memoised, stores_in
from tiergate.languages.code import Kind, Node
from tiergate.model import Effect, Finding


class _Found(NamedTuple):
    file: SourceFile
    store: Store

    def finding(self, rule: Rule, effect: Effect, predicate: str) -> Finding:
        message = f"the {self.store.what} {quoted(self.store.name)} {predicate}"
        return at(rule, effect, self.file, self.store.at.line, message)


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    names = _edited_names(comparison)
    before, after = (_stores(side, names) for side in comparison.touched_code)
    kept, _, new = pair_off(
        before,
        after,
        lambda found: (found.file.path, found.store.name),
        lambda found: found.store.name,
        lambda found: (found.store.what, found.store.is_bounded),
    )
    for found in new + [now for was, now in kept if was.store.is_bounded]:
        if not found.store.is_bounded:
            yield found.finding(
                rule,
                Effect.VIOLATED,
                "grows with every new input, and nothing evicts from it; "
                "if it is there for speed, measure that (E4)",
            )
    for was, now in kept:
        if now.store.is_bounded and not was.store.is_bounded:
            yield now.finding(rule, Effect.IMPROVED, "now has a bound")


def _edited_names(comparison: Comparison) -> dict[SourceFile, set[str]]:
    """For both versions of each file: the collections and memoised functions on edited lines."""
    touched = dict(chain(*comparison.touched_code))
    names: dict[SourceFile, set[str]] = {}
    for changed in comparison.source:
        shared: set[str] = set()
        for file, lines in ((changed.before, changed.removed), (changed.after, changed.added)):
            if file:
                names[file] = shared
                shared.update(_names_on(file, touched.get(file, []), lines))
    return names


def _names_on(file: SourceFile, nodes: list[Node], lines: list[range]) -> Iterator[str]:
    for node in nodes if lines else ():
        if node.kind is Kind.DECORATED and overlaps(lines, node.line, node.children[-1].line):
            yield node.children[-1].text
        elif node.kind in (Kind.NAME, Kind.MEMBER) and overlaps(lines, node.line, node.line):
            yield from lasting_collection(file, node)


def _stores(
    side: list[tuple[SourceFile, list[Node]]], names: dict[SourceFile, set[str]]
) -> list[_Found]:
    edited = [file for file, _ in side if names[file]]
    calls = (
        [node for _, nodes in side for node in nodes if node.kind is Kind.CALL] if edited else []
    )
    return [
        _Found(file, store) for file in edited for store in _named_stores(file, names[file], calls)
    ]


def _named_stores(file: SourceFile, names: set[str], calls: list[Node]) -> Iterator[Store]:
    scopes = file.scopes
    for name in sorted(names):
        named = [node for node in scopes.near(name, scopes.root) if node.text == name]
        for node in named:
            if node.kind is Kind.FUNCTION and node.parent and node.parent.kind is Kind.DECORATED:
                yield from memoised(file, node.parent)
        for variable in filter(None, dict.fromkeys(map(scopes.variable, named))):
            yield from stores_in(file, variable, calls)
