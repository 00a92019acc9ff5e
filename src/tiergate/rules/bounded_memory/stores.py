"""Caches and histories: collections that outlive the calls that fill them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.analysis.calls import qualified, results
from tiergate.analysis.lifetimes import only_sets_up, outlives
from tiergate.analysis.scopes import Variable
from tiergate.analysis.side import SourceFile
from tiergate.analysis.uses import Path, Use, uses_from, verb_of
from tiergate.languages.idioms import Verb
from tiergate.rules.bounded_memory.bounds import is_bounded, is_null, limits_itself
from tiergate.rules.bounded_memory.candidates import is_collection, made_from
from tiergate.rules.bounded_memory.fills import FILLS
from tiergate.rules.bounded_memory.keys import has_few_values, is_closed
from tiergate.rules.bounded_memory.owners import lives_for_one_job
from tiergate.rules.bounded_memory.purposes import CACHE, Clients, Purpose
from tiergate.syntax.tree import Kind, Node


class GrowingCollection(NamedTuple):
    file: SourceFile
    name: str
    what: str  # "cache" or "history"
    at: Node
    is_bounded: bool


def stores_named(side: Clients, names: dict[SourceFile, set[str]]) -> Iterator[GrowingCollection]:
    """Yield the collections with these names, given the touched code of one side."""
    for file, _ in side:
        for name in sorted(names[file]):
            yield from _called(file, name, side)


def _called(file: SourceFile, name: str, clients: Clients) -> Iterator[GrowingCollection]:
    named = [node for node in file.scopes.near(name, file.scopes.root) if node.text == name]
    for node in named:
        if node.kind is Kind.FUNCTION and node.parent and node.parent.kind is Kind.DECORATED:
            yield from _memoised(file, node)
    for variable in filter(None, dict.fromkeys(map(file.scopes.variable, named))):
        # A component's variables live only as long as it does, and its template reads them unseen.
        if file.blob.language.container and variable.scope is file.scopes.root:
            continue
        for uses in _uses_by_holder(file, variable):
            yield from _store(file, variable, uses, clients)


def _uses_by_holder(file: SourceFile, variable: Variable) -> list[list[Use]]:
    """The variable and each of its fields may be a collection. Replacing it replaces them."""
    mentions = file.scopes.mentions(variable)
    groups: dict[Path, list[Use]] = {}
    for use in uses_from(file, [*mentions, *_accessor_calls(file, mentions)]):
        groups.setdefault(use.holder, []).append(use)
    resets = [use for use in groups.get((), ()) if use.verb is Verb.REPLACE]
    return [uses + resets if holder else uses for holder, uses in groups.items()]


def _store(
    file: SourceFile, variable: Variable, uses: list[Use], clients: Clients
) -> Iterator[GrowingCollection]:
    fills = [use for use in uses if use.verb in FILLS and use.writes and use.operands]
    if not fills:
        return
    holder = fills[0].holder
    made = _initial_values(file, variable, holder)
    is_capped = any(limits_itself(file, value) for value in made)
    if not (is_capped or is_collection(file, made)):
        return
    purpose = Purpose(file, variable, uses, clients)
    growing = (
        (what, function)
        for fill, function in _at_run_time(file, variable, fills)
        if (what := purpose.of(fill, function))
        if what != CACHE or not is_closed(file, fill.operands[0])
    )
    what, function = next(growing, ("", None))
    if function is None:
        return
    has_bound = is_capped or is_bounded(file, variable, uses, fills)
    if has_bound or not lives_for_one_job(file, variable, function):
        at = next((bound.at for bound in file.scopes.bindings(variable)), fills[0].operation)
        yield GrowingCollection(file, ".".join((variable.name, *holder)), what, at, has_bound)


def _memoised(file: SourceFile, function: Node) -> Iterator[GrowingCollection]:
    """Yield the function if a decorator keeps its results, by arguments."""
    names, outer = file.blob.vocabulary.collections, function.enclosing(Kind.FUNCTION)
    if outer and not outlives(file, Variable(outer, function.text), function):
        return
    for decorator in function.decorators if function.parameters else ():
        name = qualified(file, decorator)
        if name in names.endless_memoisers | names.sized_memoisers:
            is_sized = name in names.sized_memoisers and not any(map(is_null, decorator.own()))
            if is_sized or not all(has_few_values(file, given) for given in function.parameters):
                yield GrowingCollection(file, function.text, CACHE, decorator, is_sized)


def _accessor_calls(file: SourceFile, mentions: list[Node]) -> Iterator[Node]:
    """The calls of functions that take nothing and hand out the variable."""
    mentioned = set(mentions)
    for function in dict.fromkeys(mention.enclosing(Kind.FUNCTION) for mention in mentions):
        if function is None or not function.text or function.parameters:
            continue
        if any(_unwrapped(file, result) in mentioned for result in results(file, function)):
            for name in file.scopes.named(function.text, file.scopes.root):
                yield name.parent if name.parent and name.is_callee else name


def _unwrapped(file: SourceFile, value: Node) -> Node:
    """`x` in `x ||= {}` and in `x.get_or_init(...)`."""
    while value.kind is Kind.CALL and value.receiver and verb_of(file, value) is Verb.VIEW:
        value = value.receiver
    return value.target if value.kind is Kind.ASSIGN else value


def _at_run_time(
    file: SourceFile, variable: Variable, fills: list[Use]
) -> Iterator[tuple[Use, Node]]:
    repeats: dict[Node, bool] = {}
    for fill in fills:
        if function := fill.function:
            if function not in repeats:
                lasts = outlives(file, variable, function)
                repeats[function] = lasts and not only_sets_up(file, function)
            if repeats[function]:
                yield fill, function


def _initial_values(file: SourceFile, variable: Variable, holder: Path) -> list[Node]:
    values = made_from(file, variable)
    if not values and variable.scope.parent is None:  # `this.field` in an object literal
        values, holder = [variable.scope], (variable.name, *holder)
    for field in holder:
        pairs = (node for value in values for node in value.own() if node.kind is Kind.PAIR)
        values = [pair.value for pair in pairs if pair.text == field]
    return values
