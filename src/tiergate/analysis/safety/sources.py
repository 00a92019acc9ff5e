"""Where outside data enters the program, and which calls hand a parameter its value."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum
from itertools import chain
from typing import NamedTuple

from tiergate.analysis.calls import arguments_for
from tiergate.analysis.flow.callers import Callers, Mention
from tiergate.analysis.flow.library import is_iteration
from tiergate.analysis.flow.origins import Fields, Origin, OriginKind
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import (
    DECLARES_A_COMMAND,
    DELETES,
    ENVIRONMENT,
    INJECTED,
    PROGRAM_INPUT,
    REGISTERS_A_HANDLER,
    REQUEST_DATA,
    ROUTES,
    says,
    words_of,
)
from tiergate.syntax.tree import Kind, Node


class Entry(Enum):
    """How a value enters. Each value completes the sentence "It comes from ..."."""

    REQUEST = "a request"
    ARGUMENT = "the program's input"
    ENVIRONMENT = "the environment"
    PUBLIC = "a parameter of a public function that nothing in the repository calls"
    UNKNOWN = "a value that could not be traced further"


class ValueSource(NamedTuple):
    entry: Entry
    name: str  # as the code spells it
    path: str
    line: int


class CallSite(NamedTuple):
    """A call, and those of its values that reach the action."""

    file: SourceFile
    call: Node
    values: tuple[Node, ...] = ()
    fields: Fields = ()
    is_certain: bool = True


def source_at(origin: Origin, entry: Entry) -> ValueSource:
    assert origin.file is not None
    steps = (step for step in origin.path if not step.endswith(("()", "[]")))
    return ValueSource(entry, ".".join(steps).replace(".[", "["), origin.file.path, origin.line)


def entry_of(origin: Origin) -> Entry | None:
    """Say how a value enters, if that shows without looking for its function's callers."""
    parameter, function = origin.parameter, origin.function
    if parameter is None or function is None:
        if says(origin.path[0], PROGRAM_INPUT):
            return Entry.ARGUMENT
        return Entry.ENVIRONMENT if says(origin.path[0], ENVIRONMENT) else Entry.REQUEST
    if _is_injected(parameter):
        return Entry.UNKNOWN
    if _is_a_request(origin, parameter):
        return Entry.REQUEST
    for decorator in (*function.decorators, *parameter.decorators):
        if entry := _declared_by(decorator):
            return entry
    holder = function.parent
    if holder and holder.kind is Kind.PAIR and holder.parent and holder.parent.kind is Kind.CALL:
        return Entry.UNKNOWN  # A keyword argument is a callback, though it has a name.
    if function.text:
        return None
    if holder and holder.kind is Kind.CALL and not function.is_callee:
        return registered_by(holder) or Entry.UNKNOWN
    return Entry.UNKNOWN if function.enclosing(Kind.FUNCTION) else Entry.PUBLIC


def may_see_a_request(file: SourceFile, code: Node) -> bool:
    """A quick test: a function around the code is handed a request, or its file may read one."""
    functions = (node for node in code.ancestors() if node.kind is Kind.FUNCTION)
    handed = (
        Origin(OriginKind.OUTSIDE, (parameter.pattern.text, "body"), parameter)
        for function in functions
        for parameter in function.parameters
        if parameter.kind is Kind.PARAMETER
    )
    words = filter(file.holds, file.blob.vocabulary.outside.last_words())
    read = (Origin(OriginKind.OUTSIDE, (word,)) for word in words)
    return any(entry_of(origin) is Entry.REQUEST for origin in chain(handed, read))


def is_asked_to_delete(action: Node) -> bool:
    """Say whether the handler around an action is named, decorated or registered as a delete."""
    for function in (node for node in action.ancestors() if node.kind is Kind.FUNCTION):
        holders = [*function.decorators, *filter(None, [function.parent])]
        routes = (part for call in holders if call.kind is Kind.CALL for part in call.children[:2])
        if any(says(node.text, DELETES) for node in (function, *function.decorators, *routes)):
            return True
    return False


def registered_by(call: Node) -> Entry | None:
    """`app.post("/x", handler)` and `command.action(handler)` call it with whatever arrives."""
    is_named = any(argument.kind in (Kind.TEXT, Kind.TEMPLATE) for argument in call.arguments[:1])
    is_routed = is_named and (call.arguments[0].text[:1] == "/" or says(call.method, ROUTES))
    if not (is_routed or says(call.method, REGISTERS_A_HANDLER)):
        return None
    return Entry.ARGUMENT if says(call.method, DECLARES_A_COMMAND) else Entry.REQUEST


def _declared_by(decorator: Node) -> Entry | None:
    """`@app.post("/x")`, `@tool` and `@RequestParam` say who calls a function."""
    is_a_call = decorator.kind is Kind.CALL
    name = decorator.method if is_a_call else decorator.text
    if says(name, DECLARES_A_COMMAND):
        return Entry.ARGUMENT
    if says(name, REQUEST_DATA | REGISTERS_A_HANDLER | ROUTES):
        return Entry.REQUEST
    return registered_by(decorator) if is_a_call else None


def _is_a_request(origin: Origin, parameter: Node) -> bool:
    """A web framework's request is known by its type, or by the fields that are read from it."""
    if re.search(r"\b(?:Http\w*|Next|Server|Fastify)?Request(?:Interface)?\b", parameter.text):
        return True
    name, field, *_ = (*origin.path, "")
    return name in ("req", "request") and says(field, REQUEST_DATA)


def _is_injected(parameter: Node) -> bool:
    """A handler's `State<App>` or `Depends(settings)` is the program's own, and no request data."""
    default = parameter.default
    wrapper = default.method if default and default.kind is Kind.CALL else parameter.text
    return not INJECTED.isdisjoint(words_of(wrapper)[:1]) and wrapper != "State"


def call_sites(callers: Callers, parameter: Node, fields: Fields) -> Iterator[CallSite]:
    for file, call, is_certain in callers.calls:
        given = arguments_for(parameter, call)
        # A default belongs to the function's own file, and the caller chose nothing.
        if given and given[0] is not parameter.default:
            yield CallSite(file, call, tuple(given), fields, is_certain)
    yield from filter(None, map(receiving_call, callers.references))


def receiving_call(reference: Mention) -> CallSite | None:
    """`folders.forEach(remove)` and `at_exit(remove, folder)` say what they will call it with."""
    file, name, _ = reference
    call = name.parent
    if call is None or call.kind is not Kind.CALL or registered_by(call):
        return None
    if call.receiver and is_iteration(call):
        return CallSite(file, call, (call.receiver,))
    later = call.arguments[call.arguments.index(name) + 1 :]
    return CallSite(file, call, tuple(later)) if later else None
