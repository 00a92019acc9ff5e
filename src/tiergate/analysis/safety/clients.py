"""Calls of database drivers and git clients. Too many exist to list, so their text decides."""

from __future__ import annotations

from collections.abc import Iterator

from tiergate.analysis.calls import called
from tiergate.analysis.flow.library import passes_value_on
from tiergate.analysis.safety.commands import HOLE, Command, joined, spell
from tiergate.analysis.safety.operations import Operation, Runner, command_arguments, options_of
from tiergate.analysis.safety.screening import GIT_VERBS, holds_sql, may_be_a_command
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import (
    ONLY_HANDLES_TEXT,
    QUERY_KEYS,
    RUNS_A_QUERY,
    words_of,
)
from tiergate.syntax.tree import Kind, Node


def client_operations(file: SourceFile, call: Node) -> Iterator[Operation]:
    if holds_sql(file) and _may_query(file, call):
        yield from _query(file, call)
    if may_be_a_command(file, call) and (command := _command(file, call)):
        yield Operation(Runner.PROGRAM, command)


def _may_query(file: SourceFile, call: Node) -> bool:
    if not ONLY_HANDLES_TEXT.isdisjoint(words_of(call.method)) or _only_builds_a_query(call):
        return False
    if _is_named_a_query(call):
        return True
    owner = call.receiver
    return (
        owner is not None
        and file.scopes.variable(owner) is not None
        and not passes_value_on(file, call)
    )


def _only_builds_a_query(call: Node) -> bool:
    """`sql(text)` in `execute(sql(text))` or `sql(text).format(name)`."""
    holder = call.parent
    if holder is None or holder.kind is not Kind.CALL:
        return holder is not None and holder.is_callee and holder.text == "format"
    return _is_named_a_query(holder)


def _query(file: SourceFile, call: Node) -> Iterator[Operation]:
    """The query may follow a context or a connection. What follows it are its bound values."""
    keyed = [value for key, value in options_of(call).items() if key in QUERY_KEYS]
    spelled = (spell(file, [argument]) for argument in (*call.arguments[:2], *keyed))
    query = next((command for command in spelled if command.text.strip(HOLE)), Command())
    # "Drop table here" is only a label, unless the method is named like a query.
    if _is_named_a_query(call) or "".join(query.text.split()[:1]).isupper():
        yield Operation(Runner.DATABASE, query)


def _is_named_a_query(call: Node) -> bool:
    return not RUNS_A_QUERY.isdisjoint(words_of(call.method))


def _command(file: SourceFile, call: Node) -> Command | None:
    """`run("rm", "-rf", x)` or `git("push", "--force")`."""
    if call.method in GIT_VERBS:
        return _git_method(file, call)
    command = spell(file, command_arguments(file, call))
    if command.text.split()[:1] in (["git"], ["rm"], ["sudo"]):
        return command
    return joined([Command("git"), command], " ") if _is_git(file, call) else None


def _git_method(file: SourceFile, call: Node) -> Command | None:
    """`repository.reset("--hard")` or `git.push(branch, force=True)`, but no list's `push`."""
    if call.method == "push" and not _is_git(file, call):
        return None
    arguments = spell(file, command_arguments(file, call))
    if "--hard" not in arguments.text and not _is_git(file, call):
        return None
    flags = [f"--{key}" for key, value in options_of(call).items() if value.text == "true"]
    return joined([Command(" ".join(["git", call.method, *flags])), arguments], " ")


def _is_git(file: SourceFile, call: Node) -> bool:
    return "git" in words_of(called(file, call))
