"""Calls that cannot be undone, and commands that a shell reads."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from tiergate.facts.calls import called, qualified
from tiergate.facts.commands import HOLE, Command, spell
from tiergate.facts.origins import feeding
from tiergate.facts.side import SourceFile
from tiergate.facts.words import word_set, words_of
from tiergate.languages.code import Kind, Node

_COMMAND_START = r"(?:^|[\s;&|(/\"'])"
_REST = r"[^;&|\n]*"
_TARGET = rf"(?P<target>{_REST})"
_GIT = rf"{_COMMAND_START}git\s(?:{_REST}\s)?"
_DESTRUCTIVE_COMMANDS = {
    "recursive delete": rf"{_COMMAND_START}(?<!git )(?:"
    r"rm\s+(?:-\S+\s+)*?(?:-[a-zA-Z]*[rR][a-zA-Z]*|--recursive)\b"
    rf"|(?:rmdir|rd)\s+/[sS]\b|find\s(?={_REST}\s-delete\b)){_TARGET}",
    "forced push": rf"{_GIT}push(?=\s(?:{_REST}\s)?(?:--force|-f|--mirror)(?![\w-])){_TARGET}",
    "hard reset": rf"{_GIT}reset(?={_REST}\s--hard\b){_TARGET}",
}
_STATEMENT_START = r"(?is)(?:^|[;\"'])\s*"
_DESTRUCTIVE_QUERIES = {
    "DROP": rf"{_STATEMENT_START}drop\s+(?:table|database|schema)\s+(?P<target>[^;]+)",
    "TRUNCATE": rf"{_STATEMENT_START}truncate\s+(?P<target>[^;]+)",
    "DELETE with no WHERE": rf"{_STATEMENT_START}delete\s+from\s+(?P<target>[^\s;]+)\s*(?:;|$)",
}
_TEMPORARY_TABLE = r"(?i)(?:^|[\s_.\"`#])te?mp(?:orary)?(?:[\s_.\"`]|$)"
_SHELL_PROGRAM = (
    r"(?i)^(?:\S*/)?(?:(?:ba|z|da)?sh|cmd(?:\.exe)?|powershell|pwsh)\s+(?:-\w*c|/c|-command)\s"
)
_QUERYING = word_set(
    "execute executescript executemany exec query run raw prepare statement unprepared update sql"
)
_LISTING = word_set("listdir scandir iterdir readdir list files glob children entries")
_ADDING_ARGUMENTS = word_set("arg args")
_RUNNING = word_set("run call cmd command exec execute spawn shell sh system output")


class Action(NamedTuple):
    call: Node
    what: str
    targets: tuple[Node, ...]  # none if the whole command is fixed
    is_irreversible: bool = True
    written: str = ""  # the fixed part of a command's target


def actions_of(file: SourceFile, call: Node) -> Iterator[Action]:
    name, vocabulary = called(file, call), file.blob.vocabulary
    if name in vocabulary.recursive_deletes or (
        name in vocabulary.deletes_if_recursive and _is_recursive(file, call)
    ):
        yield Action(call, "recursive delete", _deleted(call))
    elif _deletes_what_it_visits(file, call, name):
        yield Action(
            call,
            "recursive delete",
            _deleted(call) if call.method != "forEach" else (call.children[0],),
        )
    elif runs_a_process(file, call, name):
        yield from _of_command(file, call, name)
    elif call.arguments:
        words = set(words_of(call.method))
        if words & _QUERYING and words.isdisjoint(("error", "log")):
            yield from _of_query(call, _query(file, call))
        if words & _RUNNING or "git" in name.lower():
            yield from _of_wrapped_command(file, call, name)


def runs_a_process(file: SourceFile, call: Node, name: str) -> bool:
    vocabulary = file.blob.vocabulary
    is_further_link = call.receiver is not None and call.receiver.kind is Kind.CALL
    if name in vocabulary.shells or name in vocabulary.processes:
        return (
            not is_further_link or call.method in ("exec", "command") or name in vocabulary.shells
        )
    return False


def _deleted(call: Node) -> tuple[Node, ...]:
    first = [argument for argument in call.arguments if argument.kind is not Kind.PAIR][:1]
    named = [a.children[1] for a in call.arguments if a.kind is Kind.PAIR and a.text == "path"]
    if first and first[0].kind is Kind.TEXT and first[0].text.startswith("-"):
        return tuple(call.arguments[1:])
    return tuple(first or named or ([call.receiver] if call.receiver else []))


def _is_recursive(file: SourceFile, call: Node) -> bool:
    """An option says so, or it is the last delete of a walk: a library's, or one by recursion."""
    for node in (node for operand in call.arguments for node in feeding(file, operand)):
        if node.kind is Kind.PAIR and node.text == "recursive":
            return node.children[1].text != "false"
        if node.kind is Kind.TEXT and re.fullmatch(r"-[a-z]*[rR][a-z]*", node.text):
            return True
    function = call.enclosing(Kind.FUNCTION)
    if function is None or not (_is_walked(file, call) or _calls_itself(function)):
        return False
    deletes = [node for node in function.own() if _deletes_one(file, node)]
    branch = call.enclosing(Kind.IF)
    is_selective = branch and branch.enclosing(Kind.LOOP) and len(deletes) == 1
    return deletes[-1] is call and not is_selective


def _deletes_one(file: SourceFile, node: Node) -> bool:
    """A call of a plain delete, or a reference to one that is handed to a call."""
    is_reference = node.kind is Kind.MEMBER and not node.is_callee
    if node.kind is not Kind.CALL and not is_reference:
        return False
    name = qualified(file, node) if is_reference else called(file, node)
    return name in file.blob.vocabulary.deletes_if_recursive


def _is_walked(file: SourceFile, call: Node) -> bool:
    sources = [node for operand in call.children for node in feeding(file, operand)]
    calls = (node for node in sources if node.kind is Kind.CALL)
    names = [called(file, node) for node in calls]
    is_selective = any(name.endswith(".filter") for name in names)
    return not is_selective and any(name in file.blob.vocabulary.tree_walks for name in names)


def _calls_itself(function: Node) -> bool:
    calls = [node.method for node in function.walk() if node.kind is Kind.CALL]
    lists = any(word in _LISTING for method in calls for word in words_of(method))
    return bool(function.text) and function.text in calls and lists


def _deletes_what_it_visits(file: SourceFile, call: Node, name: str) -> bool:
    """`walkFileTree(root, visitor)` or `walk(root).forEach(File::delete)`."""
    if name in file.blob.vocabulary.tree_walks:
        visitors = (node for argument in call.arguments[1:] for node in argument.walk())
        return any(_deletes_one(file, node) and not node.enclosing(Kind.IF) for node in visitors)
    handed = call.arguments[-1] if call.method == "forEach" and call.arguments else None
    is_delete = handed is not None and handed.kind is Kind.MEMBER and _deletes_one(file, handed)
    return is_delete and _is_walked(file, call)


def _command_arguments(call: Node) -> list[Node]:
    """The positional arguments, with those that a builder adds: `.arg(a).args(b)`."""
    arguments = [
        argument.children[1] if argument.kind is Kind.PAIR else argument
        for argument in call.arguments
        if argument.kind not in (Kind.DICT, Kind.FUNCTION)
        and (argument.kind is not Kind.PAIR or argument.text in ("args", "cmd", "command"))
    ]
    if call.method.endswith("Context"):
        del arguments[:1]
    while call.parent and call.parent.is_callee and call.parent.parent:
        call = call.parent.parent
        arguments += call.arguments if call.method in _ADDING_ARGUMENTS else ()
    return arguments


def _of_command(file: SourceFile, call: Node, name: str) -> Iterator[Action]:
    arguments = _command_arguments(call)
    is_shell = name in file.blob.vocabulary.shells or _asks_for_a_shell(file, call, arguments)
    command = spell(file, arguments[:1] if name in file.blob.vocabulary.shells else arguments)
    destructive = [*_destructive(call, command), *_of_query(call, command)]
    yield from destructive
    script = re.match(_SHELL_PROGRAM, command.text)
    values = command.values
    if script and not is_shell:
        # What follows the script is passed to it as arguments, which the shell does not read.
        words = [w for a in arguments for w in (a.children if a.kind is Kind.LIST else [a])]
        values = spell(file, words[:3]).values
    judged = {value for action in destructive for value in action.targets}
    if (is_shell or script) and (rest := tuple(v for v in values if v not in judged)):
        yield Action(call, "shell command", rest, is_irreversible=False)


def _asks_for_a_shell(file: SourceFile, call: Node, arguments: list[Node]) -> bool:
    options = [o for a in call.arguments for o in (a.children if a.kind is Kind.DICT else [a])]
    if any(
        o.kind is Kind.PAIR and o.text == "shell" and o.children[1].text != "false" for o in options
    ):
        return True
    is_one_string = len(arguments) == 1 and " " in spell(file, arguments).text.strip()
    is_list = any(node.kind is Kind.LIST for a in arguments for node in feeding(file, a))
    return file.blob.vocabulary.one_string_means_shell and is_one_string and not is_list


def _of_wrapped_command(file: SourceFile, call: Node, name: str) -> Iterator[Action]:
    """A project's own `run("rm", "-rf", x)` or `git("push", "--force")`."""
    command = spell(file, _command_arguments(call))
    if "git" in words_of(name) and not command.text.startswith("git"):
        verb = call.method if call.method in ("push", "reset") else ""
        command = command._replace(text=f"git {verb} {command.text}")
    if re.match(r"(?:sudo )?(?:git|rm) ", command.text):
        yield from _destructive(call, command)


def _destructive(call: Node, command: Command) -> Iterator[Action]:
    for what, pattern in _DESTRUCTIVE_COMMANDS.items():
        if found := re.search(pattern, command.text):
            yield _action(call, what, command, found)


def _query(file: SourceFile, call: Node) -> Command:
    """The query may follow a context or a connection. What follows it are its bound values."""
    first, *second = (spell(file, [argument]) for argument in call.arguments[:2])
    return second[0] if second and first.text == HOLE else first


def _of_query(call: Node, query: Command) -> Iterator[Action]:
    if not any(word in query.text.lower() for word in ("drop", "truncate", "delete")):
        return
    for what, pattern in _DESTRUCTIVE_QUERIES.items():
        found = re.search(pattern, query.text)
        if found and not re.search(_TEMPORARY_TABLE, found["target"]):
            yield _action(call, what, query, found)


def _action(call: Node, what: str, command: Command, found: re.Match[str]) -> Action:
    words = [word for word in found["target"].replace(HOLE, " ").split() if word[0] != "-"]
    return Action(call, what, command.values_in(*found.span("target")), written=" ".join(words))
