"""Who gives a function its values: callers in its module, or anyone at all."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.analysis.calls import arguments_for, callers, local_definition
from tiergate.analysis.flow.library import is_iteration
from tiergate.analysis.flow.origins import Fields
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node

_CONSTRUCTORS = ("__init__", "constructor", "initialize", "__construct")
_HOLDERS = (Kind.CALL, Kind.PAIR, Kind.LIST)


class CallSite(NamedTuple):
    """A call, and those of its values that reach the action."""

    call: Node
    values: list[Node]
    fields: Fields = ()


def call_sites(
    file: SourceFile, parameter: Node, function: Node, fields: Fields
) -> Iterator[CallSite]:
    for call in (*callers(file, function), *_constructions(file, function)):
        if given := arguments_for(parameter, call):
            yield CallSite(call, given, fields)
    yield from filter(None, map(_receiving_call, _references(file, function)))


def is_hidden(file: SourceFile, function: Node) -> bool:
    is_inner = function.enclosing(Kind.FUNCTION) is not None
    return is_inner or file.blob.syntax.is_private(function.syntax, function.text)


def is_handler(file: SourceFile, parameter: Node, function: Node) -> bool:
    """A function that is handed out, or takes a request, is called with whatever arrives."""
    holder = function.parent
    is_in_a_table = holder is not None and holder.kind in (Kind.PAIR, Kind.DICT)
    if not function.text or is_in_a_table or "Request" in parameter.text:
        return True
    return _is_routed(function) or any(
        _receiving_call(reference) is None for reference in _references(file, function)
    )


def _is_routed(function: Node) -> bool:
    is_wrapped = function.parent is not None and function.parent.kind is Kind.DECORATED
    return is_wrapped and any(d.kind is Kind.CALL and d.receiver for d in function.decorators)


@remembered
def _references(file: SourceFile, function: Node) -> list[Node]:
    """Where a function is handed on without being called."""
    named = (n for n in file.scopes.named(function.text, file.scopes.root) if not n.is_callee)
    handed = (node for node in named if node.parent and node.parent.kind in _HOLDERS)
    return [node for node in handed if local_definition(file, node) is function]


def _receiving_call(reference: Node) -> CallSite | None:
    """`folders.forEach(remove)` and `at_exit(remove, folder)` say what they will call it with."""
    call = reference.parent
    if call is None or call.kind is not Kind.CALL:
        return None
    if call.receiver and is_iteration(call):
        return CallSite(call, [call.receiver])
    later = call.arguments[call.arguments.index(reference) + 1 :]
    return CallSite(call, later) if later else None


def _constructions(file: SourceFile, function: Node) -> Iterator[Node]:
    """The calls that make an object of the class, if the function is its constructor."""
    holder = function.enclosing(Kind.CLASS) if function.text in _CONSTRUCTORS else None
    for name in file.scopes.named(holder.text, file.scopes.root) if holder else ():
        callee = name.parent if name.parent and name.parent.text == "new" else name
        if callee.is_callee and callee.parent:
            yield callee.parent
