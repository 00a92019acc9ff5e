"""What a library's call performs: a delete, a program, a shell command or a query."""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import NamedTuple

from tiergate.analysis.calls import Definition, called, qualified
from tiergate.analysis.flow.origins import OriginKind, origins, outside
from tiergate.analysis.flow.parts import parts_of
from tiergate.analysis.flow.steps import imported_values
from tiergate.analysis.safety.commands import (
    HOLE,
    NEXT_ARGUMENT,
    SCRIPT_FLAG,
    SHELL,
    Command,
    hole,
    joined,
    spell,
)
from tiergate.analysis.safety.deletes import deleted_tree
from tiergate.analysis.safety.screening import names_a_runner, wrapping_files
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import ADDS_ARGUMENTS, COMMAND_KEYS
from tiergate.syntax.tree import Kind, Node

_SHELL_VARIABLES = ("SHELL", "COMSPEC")
_FALSE = ("false", "null", "0", "")


class Runner(Enum):
    DELETE = auto()
    PROGRAM = auto()
    SHELL = auto()
    DATABASE = auto()


class Wrapper(NamedTuple):
    """A function of the repository that hands a parameter on to the real call."""

    helper: Definition
    call: Node
    command: Command  # as the helper spells it


class Operation(NamedTuple):
    runner: Runner
    command: Command
    wrapper: Wrapper | None = None


def library_operation(file: SourceFile, call: Node) -> Operation | None:
    name, vocabulary = _runner_called(file, call), file.blob.vocabulary
    if not name:
        return None
    if deleted := deleted_tree(file, call, name):
        return Operation(Runner.DELETE, joined([hole(node) for node in deleted]))
    if name in vocabulary.shells and not _continues(file, call):
        return Operation(Runner.SHELL, spell(file, command_arguments(file, call)[:1]))
    if name in vocabulary.shells_for_text:
        first = command_arguments(file, call)[:1]
        is_text = all(_may_be_text(file, argument) for argument in first)
        return Operation(Runner.SHELL if is_text else Runner.PROGRAM, spell(file, first))
    if name in vocabulary.processes and not _continues(file, call):
        arguments = command_arguments(file, call)
        if _asks_for_a_shell(file, call, arguments):
            return Operation(Runner.SHELL, spell(file, arguments))
        return Operation(Runner.PROGRAM, _with_its_shell(file, spell(file, arguments)))
    return None


def _runner_called(file: SourceFile, call: Node) -> str:
    """Another module may export one under a name of its own, as in `run = promisify(exec)`."""
    if any(home is not file for home, _ in wrapping_files(file, call)):
        for home, value in imported_values(file, call.callee):
            if value.kind is not Kind.FUNCTION:
                return qualified(home, value)
    return called(file, call) if names_a_runner(file, call) else ""


def _with_its_shell(file: SourceFile, command: Command) -> Command:
    """Spell out a shell, and its flag, that are looked up or chosen by platform."""

    def spelled(value: Node) -> Command:
        found = origins(file, value)
        texts = [origin.path[0] for origin in found if origin.kind is OriginKind.CONSTANT]
        is_the_users = any(origin.path[-1].upper() in _SHELL_VARIABLES for origin in outside(found))
        if is_the_users or any(re.fullmatch(SHELL, text) for text in texts):
            return Command("sh")
        is_flag = len(texts) == len(found) and any(re.fullmatch(SCRIPT_FLAG, t) for t in texts)
        return Command("-c") if is_flag else hole(value)

    words = command.text.split(NEXT_ARGUMENT)
    may_start_one = words[2:] and (words[0] == HOLE or re.fullmatch(SHELL, words[0]))
    leading = sum(word == HOLE for word in words[:2]) if may_start_one else 0
    values = enumerate(command.values)
    return command.filled(spelled(value) if at < leading else hole(value) for at, value in values)


def _continues(file: SourceFile, call: Node) -> bool:
    """`run(x).wait()` is a further link in a chain whose first link has the command."""
    owner = call.receiver
    if owner is None or owner.kind is not Kind.CALL or not owner.arguments:
        return False
    return called(file, owner) in file.blob.vocabulary.processes


def command_arguments(file: SourceFile, call: Node) -> list[Node]:
    """The positional arguments, with those that a builder adds: `.arg(a).args(b)`."""
    arguments = [a for a in call.arguments if a.kind not in (Kind.DICT, Kind.FUNCTION, Kind.PAIR)]
    arguments += [value for key, value in options_of(call).items() if key.lower() in COMMAND_KEYS]
    is_kept = call.parent is not None and call.parent.kind is Kind.DECLARE
    builder = file.scopes.variable(call.parent.target) if call.parent and is_kept else None
    for link in (call, *(file.scopes.mentions(builder) if builder else ())):
        while link.parent and link.parent.is_callee and link.parent.parent:
            link = link.parent.parent
            arguments += link.arguments if link.method in ADDS_ARGUMENTS else ()
    return arguments


def options_of(call: Node) -> dict[str, Node]:
    given = (o for a in call.arguments for o in (a.children if a.kind is Kind.DICT else [a]))
    return {option.text: option.value for option in given if option.kind is Kind.PAIR}


def _asks_for_a_shell(file: SourceFile, call: Node, arguments: list[Node]) -> bool:
    if shell := options_of(call).get("shell"):
        given = origins(file, shell)
        return all(o.kind is OriginKind.CONSTANT and o.path[0] not in _FALSE for o in given)
    is_alone = file.blob.vocabulary.one_string_means_shell and len(arguments) == 1
    return is_alone and _may_be_text(file, arguments[0])


def _may_be_text(file: SourceFile, command: Node) -> bool:
    """Say whether a command may be one string, and not a list of arguments."""
    if command.kind is Kind.TEMPLATE:
        return True
    is_list = any(node.kind is Kind.LIST for node in parts_of(file, command))
    return not is_list and not file.text(command.parent or command).count(f"*{command.text}")
