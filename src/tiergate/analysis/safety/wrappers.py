"""A helper that hands its parameter on to a library does what the library's call does."""

from __future__ import annotations

from collections.abc import Iterator

from tiergate.analysis.calls import Definition, arguments_for, function_named, local_definition
from tiergate.analysis.flow.origins import Origin, origins, outside
from tiergate.analysis.safety.commands import Command, hole, spell
from tiergate.analysis.safety.conditions import conditions_before
from tiergate.analysis.safety.operations import Operation, Runner, Wrapper, library_operation
from tiergate.analysis.safety.protections import protections_from
from tiergate.analysis.safety.screening import (
    MAX_FURTHER_HELPERS,
    calls_that_may_act,
    wrapping_files,
)
from tiergate.analysis.safety.sources import Entry, entry_of, may_see_a_request
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node

_MAX_LINES = 25


def wrapped_operations(file: SourceFile, call: Node) -> Iterator[Operation]:
    helper = _helper(file, call)
    if helper is None or helper.function in call.ancestors():
        return
    # A long or indirect helper is read only for a call that hands it request data.
    far = _handed_on(*helper, MAX_FURTHER_HELPERS) if may_see_a_request(file, call) else []
    given = outside(origins(file, *call.arguments)) if far else ()
    if any(entry_of(origin) is Entry.REQUEST for origin in given):
        yield from _at_call(file, call, far)
    elif helper.function.end_line - helper.function.line < _MAX_LINES:
        yield from _at_call(file, call, _handed_on(*helper, 0))


@remembered
def _handed_on(file: SourceFile, function: Node, further: int) -> list[Operation]:
    """Return what a helper does with its parameters, as it spells them."""
    acting = calls_that_may_act(file, function)
    calls = (
        c for c in acting if c.enclosing(Kind.FUNCTION) is function and not c.enclosing(Kind.SWITCH)
    )
    return [
        Operation(runner, command, Wrapper(Definition(file, function), call, command))
        for call in calls
        for runner, command, _ in _done_by(file, call, further)
        if any(_parameter_in(file, function, value) for value in command.values)
    ]


def _at_call(file: SourceFile, call: Node, done: list[Operation]) -> Iterator[Operation]:
    for runner, command, wrapper in done:
        assert wrapper
        parameters = (_parameter_in(*wrapper.helper, value) for value in command.values)
        given = [arguments_for(parameter, call) if parameter else [] for parameter in parameters]
        if any(given):
            filled = command.filled(_filling(file, runner, nodes) for nodes in given)
            yield Operation(runner, filled, wrapper)


def _done_by(file: SourceFile, call: Node, further: int) -> Iterator[Operation]:
    """Yield what a call in a helper does: itself, or by a further one that deletes unchecked."""
    if operation := library_operation(file, call):
        yield operation
    elif further and call.arguments and (helper := _helper(file, call)):
        deletes = [o for o in _handed_on(*helper, further - 1) if o.runner is Runner.DELETE]
        for found in _at_call(file, call, deletes):
            assert found.wrapper
            tests = conditions_before(helper.file, found.wrapper.call)
            if not any(protections_from(helper.file, tests)):
                yield found


def _helper(file: SourceFile, call: Node) -> Definition | None:
    for home, name in wrapping_files(file, call):
        function = (
            local_definition(file, call.callee)
            if home is file
            else function_named(home, home.blob.code, name)
        )
        if function:
            return Definition(home, function)
    return None


def _filling(file: SourceFile, runner: Runner, given: list[Node]) -> Command:
    return hole(given[0]) if given and runner is Runner.DELETE else spell(file, given)


def _parameter_in(file: SourceFile, helper: Node, value: Node) -> Node | None:
    """Return the parameter that a value in a helper is, if it is one."""
    found = [o for o in origins(file, value) if o.function is helper and _is_unchanged(o)]
    return found[0].parameter if len(found) == 1 else None


def _is_unchanged(origin: Origin) -> bool:
    return not (origin.fields or origin.passed or origin.quoted or origin.is_root)
