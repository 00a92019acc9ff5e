"""`tiergate scope`: declare, show, clear or infer the scope of the current branch."""

import argparse
import os
import shlex

from tiergate.cli.output import add_output_arguments, emit
from tiergate.config.load import config_at
from tiergate.git import sources
from tiergate.git.repository import Repository
from tiergate.history import scope as scopes
from tiergate.history.proposal import propose_scope
from tiergate.history.scope import Scope
from tiergate.report import escape

_EXAMPLES = """\
examples:
  tiergate scope set src/auth docs/auth.md --task "Refresh expired tokens"
  tiergate scope infer
  tiergate scope clear

Once a scope is set, `tiergate check` and `tiergate history` report files touched outside it."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    for name, action, summary in (
        ("set", _set, "declare the files, folders or globs that this branch is about"),
        ("show", _show, "print this branch's scope"),
        ("clear", _clear, "forget this branch's scope"),
        ("infer", _infer, "propose a scope from what is staged and how this session began"),
    ):
        subparser = actions.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(action=action)
        if action is _set:
            subparser.add_argument("paths", nargs="+", metavar="PATH")
            subparser.add_argument("--task", default="", metavar="TEXT", help="what the work is")
        add_output_arguments(subparser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    with Repository.discover() as repository:
        scope, lines = arguments.action(repository, arguments)
        document = {
            "schema_version": 1,
            "branch": repository.branch(),
            "paths": scope.paths,
            "task": scope.task,
        }
    text = "\n".join(map(escape.terminal, lines))
    emit(arguments, lambda format, _: escape.json_document(document) if format == "json" else text)
    return 0


def _set(repository: Repository, arguments: argparse.Namespace) -> tuple[Scope, list[str]]:
    wanted = scopes.scope_of(repository, arguments.paths)._replace(task=arguments.task)
    scopes.declare(repository, wanted)
    return _show(repository, arguments)


def _show(repository: Repository, _: argparse.Namespace) -> tuple[Scope, list[str]]:
    branch = repository.branch() or "a detached HEAD"
    scope = scopes.declared_scope(repository)
    if scope is None:
        return Scope(()), [f"No scope on {branch}. Declare one with `tiergate scope set PATH...`."]
    title = f"Scope of {branch}: {scope.task}".rstrip()
    return scope, [title, *(f"  {path}" for path in scope.paths)]


def _clear(repository: Repository, _: argparse.Namespace) -> tuple[Scope, list[str]]:
    outcome = "Cleared the scope of" if scopes.clear(repository) else "There was no scope on"
    return Scope(()), [f"{outcome} {repository.branch()}."]


def _infer(repository: Repository, _: argparse.Namespace) -> tuple[Scope, list[str]]:
    paths = propose_scope(sources.staged(repository), config_at(repository))
    if not paths:
        return Scope(()), ["Nothing to infer a scope from. Stage or commit some of the work first."]
    typed = [os.path.relpath(os.path.join(repository.root, path)) for path in paths]
    command = shlex.join(f"./{path}" if path.startswith("-") else path for path in typed)
    return Scope(tuple(paths)), ["Proposed, not yet set:", f"  tiergate scope set {command}"]
