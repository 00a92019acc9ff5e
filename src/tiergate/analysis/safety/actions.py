"""Calls that cannot be undone, and values that a shell reads."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tiergate.analysis.safety import destructive
from tiergate.analysis.safety.clients import client_operations
from tiergate.analysis.safety.commands import Command
from tiergate.analysis.safety.destructive import RECURSIVE_DELETE, SHELL_COMMAND, Destruction
from tiergate.analysis.safety.operations import Operation, Runner, Wrapper, library_operation
from tiergate.analysis.safety.wrappers import wrapped_operations
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import Node


class Action(NamedTuple):
    call: Node
    what: str
    target: Command
    wrapper: Wrapper | None = None  # the helper through which the call does it
    is_shared: bool = False  # the helper's own call is the same action
    in_a_shell: bool = False  # a shell reads the target's values

    @property
    def is_irreversible(self) -> bool:
        return self.what != SHELL_COMMAND


def actions_of(file: SourceFile, call: Node) -> Iterator[Action]:
    for operation in _operations(file, call):
        wrapper = operation.wrapper
        inner = _effects(operation._replace(command=wrapper.command)) if wrapper else []
        shared = {what for what, _ in inner}
        for what, target in _effects(operation):
            is_read = not set(target.values).isdisjoint(_script(operation).values)
            yield Action(call, what, target, wrapper, what in shared, is_read)


def runs_or_destroys(file: SourceFile, call: Node) -> bool:
    operations = _operations(file, call)
    return any(found.runner is not Runner.DATABASE or _effects(found) for found in operations)


def _operations(file: SourceFile, call: Node) -> list[Operation]:
    if operation := library_operation(file, call):
        return [operation]
    if not call.arguments:
        return []
    return [*wrapped_operations(file, call)] or [*client_operations(file, call)]


def _script(operation: Operation) -> Command:
    runner, command, _ = operation
    if runner is Runner.PROGRAM:
        return destructive.script_in(command)
    return command if runner is Runner.SHELL else Command()


def _effects(operation: Operation) -> list[Destruction]:
    runner, command, _ = operation
    if runner is Runner.DELETE:
        return [Destruction(RECURSIVE_DELETE, command)]
    if runner is Runner.DATABASE:
        return list(destructive.in_query(command))
    script = _script(operation)
    found = list(destructive.in_command(command))
    judged = {value for _, target in found for value in target.values}
    if rest := tuple(value for value in script.values if value not in judged):
        found.append(Destruction(SHELL_COMMAND, Command(script.text, rest)))
    return found
