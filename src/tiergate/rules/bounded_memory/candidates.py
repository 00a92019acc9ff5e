"""The variables on the edited lines that could be a cache or a history."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.edited import edited_nodes
from tiergate.analysis.scopes import Variable
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node

_DEFINITIONS = (Kind.FUNCTION, Kind.CLASS)
_MENTIONS = frozenset({Kind.NAME, Kind.MEMBER, Kind.DECORATED})
_OPERATIONS = frozenset({Kind.CALL, Kind.ASSIGN, Kind.FUNCTION, Kind.DECORATED})
_LITERALS = (Kind.LIST, Kind.DICT)


def edited_collections(comparison: Comparison) -> dict[SourceFile, set[str]]:
    """For each file, the names on either version's edited lines that could be a cache."""
    names: dict[SourceFile, set[str]] = {}
    for changed in comparison.source:
        if changed.before:
            versions = dict(edited_nodes(comparison, changed, _MENTIONS))
        else:  # Its fills are all edited too, and are far fewer than its names.
            edited = edited_nodes(comparison, changed, _OPERATIONS)
            versions = {file: _decorated_or_filled(file, nodes) for file, nodes in edited}
        found = {name for file, nodes in versions.items() for name in _lasting_names(file, nodes)}
        names |= dict.fromkeys(versions, found)
    return names


def _decorated_or_filled(file: SourceFile, nodes: list[Node]) -> list[Node]:
    from tiergate.rules.bounded_memory.fills import filled_mentions  # Most changes add no file.

    decorated = (node for node in nodes if node.kind is Kind.DECORATED)
    return [*decorated, *filled_mentions(file, nodes)]


def _lasting_names(file: SourceFile, nodes: list[Node]) -> Iterator[str]:
    names = file.blob.vocabulary.collections
    memoisers = names.endless_memoisers | names.sized_memoisers
    may_memoise = any(file.holds(name.rpartition(".")[2]) for name in memoisers)
    # One mention of a name in a function stands for all the others there.
    mentions: dict[Hashable, Node] = {}
    for node in nodes:
        if node.kind is Kind.DECORATED:
            yield from [node.definition.text] if may_memoise else ()
        elif not node.is_callee:
            mentions[node if node.kind is Kind.MEMBER else (node.text, _scope_around(node))] = node
    variables = {
        variable
        for node in mentions.values()
        if _may_last(file, node) and (variable := file.scopes.variable(node))
        if not _is_local(file, variable, node)
    }
    yield from (variable.name for variable in variables if _may_hold_items(file, variable))


def _scope_around(node: Node) -> Node:
    while node.parent:
        node = node.parent
        if node.kind in _DEFINITIONS:
            break
    return node


def _may_last(file: SourceFile, mention: Node) -> bool:
    """Most names in a function are no data outside it, which spares finding its own variables."""
    scope, name = _scope_around(mention), mention.text
    if mention.kind is Kind.MEMBER or name.startswith(("$", "@")):
        return True
    if scope.kind is Kind.FUNCTION and not _may_have_statics(file, scope):
        scope = _scope_around(scope)
    return name in _data_seen_from(file, scope)


@remembered
def _may_have_statics(file: SourceFile, function: Node) -> bool:
    return file.scopes.holds(function, b"static")


@remembered
def _data_seen_from(file: SourceFile, scope: Node) -> set[str]:
    """Functions are none, unless a bare name can call one that hands out a field of that name."""
    own = {
        name
        for name, bindings in file.scopes.declared(scope).items()
        if file.blob.syntax.calls_without_brackets
        or any(binding.at.kind not in _DEFINITIONS for binding in bindings)
    }
    return own | _data_seen_from(file, _scope_around(scope)) if scope.parent else own


def _is_local(file: SourceFile, variable: Variable, mention: Node) -> bool:
    return variable.scope is mention.enclosing(Kind.FUNCTION) and not _is_static(file, variable)


@remembered
def _is_static(file: SourceFile, variable: Variable) -> bool:
    declared = file.scopes.declared(variable.scope).get(variable.name, ())
    return any(binding.at.text == "static" for binding in declared)


def _may_hold_items(file: SourceFile, variable: Variable) -> bool:
    declared = file.scopes.declared(variable.scope).get(variable.name, ())
    if any(binding.at.kind is Kind.PARAMETER for binding in declared):
        return False
    if declared and len(file.scopes.offsets(variable.name, variable.scope)) == 1:
        return False  # Nothing that could fill it names it.
    values = made_from(file, variable)
    is_a_key_of_an_object = variable.scope.parent is None and not declared and not values
    return is_a_key_of_an_object or is_collection(file, values)


def made_from(file: SourceFile, variable: Variable) -> list[Node]:
    """The values that it is given, but for those that grow or trim its earlier one."""

    def is_new(value: Node) -> bool:
        named = (part for part in value.own() if part.text == variable.name)
        return value.text in ("||", "??") or variable not in map(file.scopes.variable, named)

    values = (binding.value for binding in file.scopes.bindings(variable) if binding.value)
    return list(filter(is_new, values))


def is_collection(file: SourceFile, values: list[Node]) -> bool:
    """Anything else, such as a client of a database, is not this code's memory."""
    if file.blob.syntax.literals_construct and all(value.kind is Kind.NAME for value in values):
        return True  # A struct's field needs no value, or is given one by a local.
    return any(makes_a_collection(file, value) for value in values)


def makes_a_collection(file: SourceFile, value: Node) -> bool:
    if value.kind in (Kind.FUNCTION, Kind.CLASS):
        return False
    if value.kind in (Kind.BINARY, Kind.IF):  # `given or {}`
        _, *alternatives = value.children
        return any(makes_a_collection(file, part) for part in alternatives)
    makers = file.blob.vocabulary.collections.makers
    may_wrap = file.blob.syntax.literals_construct
    return value.kind in _LITERALS or any(
        node.text.rpartition(".")[2] in makers or (may_wrap and node.kind in _LITERALS)
        for node in value.walk()
        if node.kind is not Kind.TEXT
    )
