"""R3: a cache or a history that outlives calls has a bound."""

from collections.abc import Iterator

from tiergate.checks.findings import at, quoted
from tiergate.config.model import Rule
from tiergate.facts.comparison import ChangedFile, Comparison, overlaps
from tiergate.facts.identity import pair_off
from tiergate.facts.side import SourceFile
from tiergate.facts.stores import Store, is_collection_use, memoised, store_of
from tiergate.languages.code import Kind, Node
from tiergate.model import Effect, Finding

_Found = tuple[SourceFile, Store]


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    before: list[_Found] = []
    after: list[_Found] = []
    touched = dict([*comparison.touched_code.before, *comparison.touched_code.after])
    for changed in comparison.source:
        names = _edited_collections(changed, touched)
        for file, found in ((changed.before, before), (changed.after, after)):
            if file in touched and file:
                found += [(file, store) for store in _stores(file, names)]
    kept, _, new = pair_off(
        before,
        after,
        lambda found: (found[0].path, found[1].name),
        lambda found: found[1].name,
        lambda found: (found[1].what, found[1].is_bounded),
    )
    unbounded = new + [now for (_, was), now in kept if was.is_bounded]
    for file, store in unbounded:
        if not store.is_bounded:
            message = (
                f"the {store.what} {quoted(store.name)} grows with every new input, and nothing "
                "evicts from it; if it is there for speed, measure that (E4)"
            )
            yield at(rule, Effect.VIOLATED, file, store.at.line, message)
    for (_, was), (file, store) in kept:
        if store.is_bounded and not was.is_bounded:
            message = f"the {store.what} {quoted(store.name)} now has a bound"
            yield at(rule, Effect.IMPROVED, file, store.at.line, message)


def _edited_collections(changed: ChangedFile, touched: dict[SourceFile, list[Node]]) -> set[str]:
    """The names that the edited lines fill, empty or declare, and the functions they decorate."""
    names = set()
    for file, lines in ((changed.before, changed.removed), (changed.after, changed.added)):
        for node in touched.get(file, ()) if file and lines else ():
            if node.kind is Kind.DECORATED and overlaps(
                lines, node.line, node.children[-1].line - 1
            ):
                names.add(node.children[-1].text)
            elif node.kind in (Kind.NAME, Kind.MEMBER) and file and is_collection_use(file, node):
                variable = file.scopes.variable(node)
                is_plain_local = (
                    variable
                    and variable.scope is node.enclosing(Kind.FUNCTION)
                    and not file.holds("static $")
                )
                if variable and not is_plain_local and overlaps(lines, node.line, node.line):
                    names.add(variable.name)
    return names


def _stores(file: SourceFile, names: set[str]) -> Iterator[Store]:
    scopes = file.scopes
    for name in sorted(names):
        variables = dict.fromkeys(map(scopes.variable, scopes.named(name, scopes.root)))
        yield from filter(None, (store_of(file, variable) for variable in variables if variable))
    for node in scopes.root.own() if names else ():
        if node.kind is Kind.DECORATED and node.children[-1].text in names:
            yield from filter(None, [memoised(file, node)])
