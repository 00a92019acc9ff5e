"""A helper that hands its parameter on to a library does what the library's call does."""

from __future__ import annotations

from collections.abc import Iterator

from tiergate.analysis.calls import Definition, arguments_for, function_named, local_definition
from tiergate.analysis.flow.origins import Origin, origins, outside
from tiergate.analysis.safety.commands import Command, hole, spell
from tiergate.analysis.safety.conditions import conditions_before
from tiergate.analysis.safety.operations import Operation, Runner, Wrapper, library_operation
from tiergate.analysis.safety.protections import protections_from
from tiergate.analysis.safety.screening import modules_that_act, names_a_runner
from tiergate.analysis.safety.sources import Entry, entry_of
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node

_MAX_LINES = 25
_MAX_FURTHER_HELPERS = 2


def wrapped_operations(file: SourceFile, call: Node) -> Iterator[Operation]:
    helper = _helper(file, call.callee)
    if helper is None or helper.function in call.ancestors() or not _may_act(*helper):
        return
    # A long or indirect helper is read only for a call that hands it request data.
    is_far_read = any(entry_of(o) is Entry.REQUEST for o in outside(origins(file, *call.arguments)))
    if is_far_read or helper.function.end_line - helper.function.line < _MAX_LINES:
        yield from _through(file, call, helper, _MAX_FURTHER_HELPERS * is_far_read)


@remembered
def _may_act(file: SourceFile, helper: Node) -> bool:
    """Most helpers run nothing, and then the arguments of their calls need no tracing."""
    calls = (node for node in helper.own() if node.kind is Kind.CALL)
    return any(any(_done_by(file, call, _MAX_FURTHER_HELPERS)) for call in calls)


def _through(file: SourceFile, call: Node, helper: Definition, further: int) -> Iterator[Operation]:
    for inner in helper.function.own():
        is_plain = inner.kind is Kind.CALL and not inner.enclosing(Kind.SWITCH)
        for runner, command, _ in _done_by(helper.file, inner, further) if is_plain else ():
            given = [_given(helper, value, call) for value in command.values]
            if any(given):
                filled = command.filled(_filling(file, runner, nodes) for nodes in given)
                yield Operation(runner, filled, Wrapper(helper, inner, command))


def _done_by(file: SourceFile, call: Node, further: int) -> Iterator[Operation]:
    """Yield what a call in a helper does: itself, or by a further one that deletes unchecked."""
    if operation := library_operation(file, call):
        yield operation
    elif further and call.arguments and (helper := _helper(file, call.callee)):
        for found in _through(file, call, helper, further - 1):
            if found.runner is Runner.DELETE and found.wrapper:
                tests = conditions_before(helper.file, found.wrapper.call)
                if not any(protections_from(helper.file, tests)):
                    yield found


def _helper(file: SourceFile, callee: Node) -> Definition | None:
    if names_a_runner(file) and (function := local_definition(file, callee)):
        return Definition(file, function)
    for module, name in modules_that_act(file, callee):
        is_readable = file.side.readable_file(module.path)
        if is_readable and (function := function_named(module, module.blob.code, name)):
            return Definition(module, function)
    return None


def _filling(file: SourceFile, runner: Runner, given: list[Node]) -> Command:
    return hole(given[0]) if given and runner is Runner.DELETE else spell(file, given)


def _given(helper: Definition, value: Node, call: Node) -> list[Node]:
    """The arguments that a value in a helper stands for, if it is one of its parameters."""
    found = [o for o in origins(helper.file, value) if o.function is helper.function]
    whole = [origin.parameter for origin in found if origin.parameter and _is_unchanged(origin)]
    if len(whole) != 1:
        return []
    given, written = arguments_for(whole[0], call), helper.file.text(whole[0])
    takes_the_rest = written.startswith("*") or "..." in written
    if not (takes_the_rest and given and given[0] in call.arguments):
        return given
    rest = call.arguments[call.arguments.index(given[0]) :]
    return [argument for argument in rest if argument.kind is not Kind.PAIR]


def _is_unchanged(origin: Origin) -> bool:
    return not (origin.fields or origin.passed or origin.quoted or origin.is_root)
