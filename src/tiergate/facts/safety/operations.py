"""What a call asks of the world outside: a delete, a program, a shell command or a query."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from tiergate.errors import UnreadableError
from tiergate.facts.calls import (
    Definition,
    arguments_for,
    called,
    function_named,
    imported_from,
    local_definition,
)
from tiergate.facts.carriers import carries
from tiergate.facts.flow import feeding
from tiergate.facts.library import Blob
from tiergate.facts.origins import origins
from tiergate.facts.safety.commands import HOLE, Command, hole, joined, spell
from tiergate.facts.safety.deletes import deleted_tree
from tiergate.facts.side import SourceFile
from tiergate.facts.words import word_set, words_of
from tiergate.languages.code import Kind, Node
from tiergate.languages.tables import spelled_words

_QUERYING = word_set(
    "execute executescript executemany exec query run raw prepare statement unprepared sql"
)
# Calls that only show, keep or search a text, whatever it says.
_HANDLING_TEXT = word_set(
    "log debug info warn warning error errorf exception trace fatal print println printf puts echo "
    "write send json emit append push add put starts startswith ends endswith includes include "
    "contains equals index test match search compile text prefix confirm prompt message"
)
_RUNNING = word_set("run call cmd command exec execute spawn shell sh system output")
_ADDING_ARGUMENTS = word_set("arg args")
_COMMAND_KEYS = word_set("args cmd command")
_GIT_VERBS = word_set("push reset")
_MAX_WRAPPER_LINES = 25


class Runner(Enum):
    DELETE = auto()
    PROGRAM = auto()
    SHELL = auto()
    DATABASE = auto()


class Wrapper(NamedTuple):
    """A short function of the repository that hands a parameter on to the real call."""

    helper: Definition
    call: Node
    command: Command  # as the helper spells it


class Operation(NamedTuple):
    runner: Runner
    command: Command
    wrapper: Wrapper | None = None


class _Mentions(NamedTuple):
    """What the words of a file allow; most files are ruled out here, without a look at a call."""

    library_calls: bool
    git_or_rm: bool
    sql: bool


@lru_cache(32)
def _mentions(blob: Blob) -> _Mentions:
    try:
        words = set(spelled_words(blob.source.decode(errors="replace")))
    except UnreadableError:
        words = set()
    names = blob.vocabulary
    acting = (names.shells, names.processes, names.recursive_deletes, names.deletes_if_recursive)
    lower = {word.lower() for word in words}
    return _Mentions(
        library_calls=any(some.may_be_among(words) for some in acting),
        git_or_rm=not words.isdisjoint(("git", "rm", "hard", "force")),
        sql=not lower.isdisjoint(("drop", "truncate", "delete")),
    )


def operations_of(file: SourceFile, call: Node) -> list[Operation]:
    if operation := _of_library(file, call):
        return [operation]
    if not call.arguments:
        return []
    return [*_of_wrapper(file, call)] or [*_of_unknown_callee(file, call)]


def _of_library(file: SourceFile, call: Node) -> Operation | None:
    if not _mentions(file.blob).library_calls:
        return None
    name, vocabulary = called(file, call), file.blob.vocabulary
    if deleted := deleted_tree(file, call, name):
        return Operation(Runner.DELETE, joined([hole(node) for node in deleted]))
    if name in vocabulary.shells and not _continues(file, call):
        return Operation(Runner.SHELL, spell(file, _command_arguments(file, call)[:1]))
    if name in vocabulary.processes and not _continues(file, call):
        arguments = _command_arguments(file, call)
        runner = Runner.SHELL if _asks_for_a_shell(file, call, arguments) else Runner.PROGRAM
        return Operation(runner, spell(file, arguments))
    return None


def _continues(file: SourceFile, call: Node) -> bool:
    """`run(x).wait()` is a further link in a chain whose first link has the command."""
    owner = call.receiver
    if owner is None or owner.kind is not Kind.CALL or not owner.arguments:
        return False
    return called(file, owner) in file.blob.vocabulary.processes


def _command_arguments(file: SourceFile, call: Node) -> list[Node]:
    """The positional arguments, with those that a builder adds: `.arg(a).args(b)`."""
    arguments = [a for a in call.arguments if a.kind not in (Kind.DICT, Kind.FUNCTION, Kind.PAIR)]
    arguments += [value for key, value in _options(call).items() if key in _COMMAND_KEYS]
    is_kept = call.parent is not None and call.parent.kind is Kind.DECLARE
    builder = file.scopes.variable(call.parent.children[0]) if call.parent and is_kept else None
    for link in (call, *(file.scopes.mentions(builder) if builder else ())):
        while link.parent and link.parent.is_callee and link.parent.parent:
            link = link.parent.parent
            arguments += link.arguments if link.method in _ADDING_ARGUMENTS else ()
    return arguments


def _options(call: Node) -> dict[str, Node]:
    given = (o for a in call.arguments for o in (a.children if a.kind is Kind.DICT else [a]))
    return {option.text: option.children[1] for option in given if option.kind is Kind.PAIR}


def _asks_for_a_shell(file: SourceFile, call: Node, arguments: list[Node]) -> bool:
    if shell := _options(call).get("shell"):
        return shell.kind is Kind.TEXT or shell.text == "true"
    if not file.blob.vocabulary.one_string_means_shell or len(arguments) != 1:
        return False
    is_list = any(node.kind is Kind.LIST for node in feeding(file, arguments[0]))
    return not is_list and " " in spell(file, arguments).text.strip()


def _of_wrapper(file: SourceFile, call: Node) -> Iterator[Operation]:
    helper = _acting_helper(file, call.children[0])
    if helper is None or helper.function in call.ancestors():
        return
    for inner in helper.function.own():
        is_plain = inner.kind is Kind.CALL and not inner.enclosing(Kind.SWITCH)
        operation = _of_library(helper.file, inner) if is_plain else None
        if operation is None:
            continue
        command = operation.command
        given = [_given(helper, value, call) for value in command.values]
        if any(given):
            is_delete = operation.runner is Runner.DELETE
            fillings = [hole(n[0]) if n and is_delete else spell(file, n) for n in given]
            yield Operation(
                operation.runner, command.filled(fillings), Wrapper(helper, inner, command)
            )


def _acting_helper(file: SourceFile, callee: Node) -> Definition | None:
    function = local_definition(file, callee) if _mentions(file.blob).library_calls else None
    helper = Definition(file, function) if function else _imported_helper(file, callee)
    is_short = helper and helper.function.end_line - helper.function.line < _MAX_WRAPPER_LINES
    return helper if is_short else None


def _imported_helper(file: SourceFile, callee: Node) -> Definition | None:
    target, name = imported_from(file, callee)
    for path in file.resolver.files_of(target.module) if target else ():
        other = file.side.file(path)
        if not (other and other.holds(name) and _mentions(other.blob).library_calls):
            continue
        if file.side.readable_file(path) and (
            found := function_named(other, other.blob.code, name)
        ):
            return Definition(other, found)
    return None


def _given(helper: Definition, value: Node, call: Node) -> list[Node]:
    """The arguments that a value in a helper stands for, if it is one of its parameters whole."""
    parameters = [
        origin.parameter
        for origin in origins(helper.file, value)
        if origin.parameter and origin.function is helper.function
        if not (origin.fields or origin.passed or origin.quoted or origin.is_root)
    ]
    if len(parameters) != 1:
        return []
    given = arguments_for(parameters[0], call)
    if (
        given
        and given[0] in call.arguments
        and re.search(r"^\*|\.\.\.", helper.file.text(parameters[0]))
    ):
        return [
            a for a in call.arguments[call.arguments.index(given[0]) :] if a.kind is not Kind.PAIR
        ]
    return given


def _of_unknown_callee(file: SourceFile, call: Node) -> Iterator[Operation]:
    """Drivers and clients are too many to list, so here the text must speak for itself."""
    mentions = _mentions(file.blob)
    if mentions.sql and _may_query(file, call):
        yield from _query(file, call)
    if mentions.git_or_rm and (command := _wrapped_command(file, call)):
        yield Operation(Runner.PROGRAM, command)


def _may_query(file: SourceFile, call: Node) -> bool:
    words = words_of(call.method)
    if not _HANDLING_TEXT.isdisjoint(words):
        return False
    if not _QUERYING.isdisjoint(words):
        return True
    owner = call.receiver
    return owner is not None and file.scopes.variable(owner) is not None and not carries(file, call)


def _query(file: SourceFile, call: Node) -> Iterator[Operation]:
    """The query may follow a context or a connection. What follows it are its bound values."""
    spelled = (spell(file, [argument]) for argument in call.arguments[:2])
    if query := next((command for command in spelled if command.text != HOLE), None):
        yield Operation(Runner.DATABASE, query)


def _wrapped_command(file: SourceFile, call: Node) -> Command | None:
    """`run("rm", "-rf", x)`, `git("push", "--force")` or `repository.reset("--hard")`."""
    words = words_of(call.method)
    if call.method not in _GIT_VERBS and "git" not in words and _RUNNING.isdisjoint(words):
        return None
    command = spell(file, _command_arguments(file, call))
    written = command.text.split()
    if written[:1] in (["git"], ["rm"], ["sudo"]):
        return command if call.method not in _GIT_VERBS else None
    is_git = "git" in words_of(called(file, call))
    if call.method in _GIT_VERBS and (is_git or "--hard" in written):
        forced = "--force" * any(
            k == "force" and v.text == "true" for k, v in _options(call).items()
        )
        return joined([Command(f"git {call.method} {forced}"), command], " ")
    return joined([Command("git"), command], " ") if is_git else None
