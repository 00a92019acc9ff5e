"""Caches and histories: collections that outlive the calls that fill them, and their bounds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiergate.facts.calls import callers, qualified, results
from tiergate.facts.lifetimes import is_constructor, is_shared, only_sets_up, outlives
from tiergate.facts.purposes import CACHE, Purpose
from tiergate.facts.scopes import Variable, parameters_of
from tiergate.facts.side import SourceFile
from tiergate.facts.uses import ITEM, Path, Use, uses_by_helpers, uses_from, verb_of
from tiergate.languages.code import ORDERINGS, Kind, Node
from tiergate.languages.idioms import Verb

_FILLS = (Verb.APPEND, Verb.PUT, Verb.COMPUTE)
_LINKS = (Verb.MEASURE, Verb.VIEW)
_LITERALS = (Kind.LIST, Kind.DICT)
_MAX_RESET_STATEMENTS = 3


class Store(NamedTuple):
    name: str
    what: str  # "cache" or "history"
    at: Node
    is_bounded: bool


def lasting_collection(file: SourceFile, mention: Node) -> Iterator[str]:
    """A quick test: yield the name if it is no plain local, and is made, changed or measured."""
    variable = file.scopes.variable(mention)
    if variable is None:
        return
    if variable.scope is mention.enclosing(Kind.FUNCTION) and not is_shared(file, variable):
        return
    holder = mention.parent
    if holder and holder.kind is Kind.DECLARE and holder.children[0] is mention:
        is_involved = holder.children[-1].kind in (*_LITERALS, Kind.CALL)
    else:
        is_involved = any(u.writes or u.verb in _LINKS for u in uses_from(file, [mention]))
    if is_involved:
        yield variable.name


def stores_in(file: SourceFile, variable: Variable, clients: Sequence[Node]) -> Iterator[Store]:
    """Yield the variable or its fields, if they are such. `clients` are calls that may fill it."""
    mentions = file.scopes.mentions(variable)
    by_holder: dict[Path, list[Use]] = {}
    for use in uses_from(file, [*mentions, *_accessor_calls(file, mentions)]):
        by_holder.setdefault(use.holder, []).append(use)
    for holder, uses in by_holder.items():
        fills = [use for use in uses if use.verb in _FILLS and use.writes and use.operands]
        made = _initial_values(file, variable, holder, fills) if fills else []
        is_capped = any(_limits_itself(file, value) for value in made)
        if not (fills and (is_capped or _is_collection(file, made))):
            continue
        purpose = Purpose(file, variable, uses, clients)
        for fill, function in _at_run_time(file, variable, fills):
            if what := purpose.of(fill, function):
                resets = [use for use in by_holder[()] if holder and use.verb is Verb.REPLACE]
                is_bounded = is_capped or _is_bounded(file, uses + resets, fills)
                at = next((bound.at for bound in file.scopes.bindings(variable)), fill.operation)
                yield Store(".".join((variable.name, *holder)), what, at, is_bounded)
                break


def memoised(file: SourceFile, decorated: Node) -> Iterator[Store]:
    """Yield the function if a decorator keeps its results, by arguments."""
    *decorators, function = decorated.children
    names = file.blob.vocabulary.collections
    for decorator in decorators if parameters_of(function) else ():
        name = qualified(file, decorator)
        if name in names.endless_memoisers | names.sized_memoisers:
            is_sized = name in names.sized_memoisers and not any(map(_is_null, decorator.own()))
            yield Store(function.text, CACHE, decorator, is_sized)


def _accessor_calls(file: SourceFile, mentions: list[Node]) -> Iterator[Node]:
    """The calls of functions that take nothing and hand out the variable."""
    mentioned = set(mentions)
    for function in dict.fromkeys(mention.enclosing(Kind.FUNCTION) for mention in mentions):
        if function is None or not function.text or parameters_of(function):
            continue
        if any(_unwrapped(file, result) in mentioned for result in results(file, function)):
            for name in file.scopes.named(function.text, file.scopes.root):
                yield name.parent if name.parent and name.is_callee else name


def _unwrapped(file: SourceFile, value: Node) -> Node:
    """`x` in `x ||= {}` and in `x.get_or_init(...)`."""
    while value.kind is Kind.CALL and value.receiver and verb_of(file, value) is Verb.VIEW:
        value = value.receiver
    return value.children[0] if value.kind is Kind.ASSIGN else value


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


def _initial_values(
    file: SourceFile, variable: Variable, holder: Path, fills: list[Use]
) -> list[Node]:
    filling = {fill.operation for fill in fills}
    values = [b.value for b in file.scopes.bindings(variable) if b.value and b.at not in filling]
    if not values and variable.scope.parent is None:  # `this.field` in an object literal
        values, holder = [variable.scope], (variable.name, *holder)
    for field in holder:
        pairs = (node for value in values for node in value.own() if node.kind is Kind.PAIR)
        values = [pair.children[1] for pair in pairs if pair.text == field]
    return values


def _is_collection(file: SourceFile, values: list[Node]) -> bool:
    """Anything else, such as a client of a database, is not this code's memory."""
    if file.blob.syntax.has_structs and all(value.kind is Kind.NAME for value in values):
        return True  # A struct's field needs no value, or is given one by a local.
    return any(_makes_a_collection(file, value) for value in values)


def _makes_a_collection(file: SourceFile, value: Node) -> bool:
    if value.kind in (Kind.FUNCTION, Kind.CLASS):
        return False
    if value.kind in (Kind.BINARY, Kind.IF):  # `given or {}`
        return any(_makes_a_collection(file, part) for part in value.children[1:])
    makers = file.blob.vocabulary.collections.makers
    may_wrap = file.blob.syntax.has_structs
    return value.kind in _LITERALS or any(
        node.text.rpartition(".")[2] in makers or (may_wrap and node.kind in _LITERALS)
        for node in value.walk()
        if node.kind is not Kind.TEXT
    )


def _limits_itself(file: SourceFile, value: Node) -> bool:
    """A weak map, a queue with a length, or any other kind of object that is given a size."""
    if value.kind is not Kind.CALL:
        return False
    limits = file.blob.vocabulary.collections.limits
    if any(node.text in limits and not _is_switched_off(node) for node in value.walk()):
        return True
    return bool(value.arguments) and not _makes_a_collection(file, value)


def _is_switched_off(option: Node) -> bool:
    holder = option if option.kind is Kind.PAIR else option.parent
    return holder is not None and holder.kind is Kind.PAIR and _is_null(holder.children[1])


def _is_null(node: Node) -> bool:
    return node.kind is Kind.LITERAL and node.text == "null"


def _is_bounded(file: SourceFile, uses: list[Use], fills: list[Use]) -> bool:
    filling = {fill.function for fill in fills}
    sizes = (use for use in uses if use.verb is Verb.MEASURE and use.function in filling)
    if any(map(_caps, sizes)) or any(_lets_go(file, use) for use in uses if use.writes):
        return True
    return any(use.writes and use.verb is Verb.EVICT for use in uses_by_helpers(file, uses))


def _lets_go(file: SourceFile, use: Use) -> bool:
    function = use.function
    if function and use.verb is Verb.REPLACE and ITEM not in use.path:
        return _resets_in_use(file, use, function)
    return function is not None and use.verb is Verb.EVICT


def _caps(size: Use) -> bool:
    """Its size is compared with a limit."""
    test = size.operation.parent
    if test is None or test.kind is not Kind.BINARY or test.text not in ORDERINGS:
        return False
    is_emptiness = any(side.text in ("0", "1") for side in test.children)
    return not is_emptiness and (test.parent is None or test.parent.kind is not Kind.LOOP)


def _resets_in_use(file: SourceFile, use: Use, function: Node) -> bool:
    """A small `reset()` that nothing here calls is there for tests, and bounds nothing."""
    if is_constructor(file, function):
        return False
    branch = use.operation.enclosing(Kind.IF)
    if branch and use.operands and _asks_if_unset(branch.children[0], use.node):
        return False  # It is only made on first use.
    is_trimmed = any(node.text == use.node.text for value in use.operands for node in value.walk())
    is_routine = not function.text or len(function.children[-1].children) > _MAX_RESET_STATEMENTS
    return bool(branch or is_trimmed or is_routine or callers(file, function))


def _asks_if_unset(condition: Node, variable: Node) -> bool:
    parts = list(condition.own())
    is_about_it = any(part.text == variable.text for part in parts)
    return is_about_it and any(_is_null(part) or part.kind is Kind.NOT for part in parts)
