"""Reads shell commands and SQL for what cannot be undone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tiergate.analysis.safety.commands import (
    HOLE,
    NEXT_ARGUMENT,
    SCRIPT_FLAG,
    SHELL,
    Command,
    joined,
)
from tiergate.analysis.safety.deletes import RECURSIVE_FLAG
from tiergate.analysis.words import word_set

RECURSIVE_DELETE = "recursive delete"
SHELL_COMMAND = "shell command"

_SIMPLE_COMMAND = r"[^;&|\n()]+"
_WORD = r"\S+"
# What runs the command that follows it. So may a value.
_LAUNCHERS = word_set(
    f"sudo doas env nohup nice time timeout xargs exec ssh docker podman kubectl adb sh bash zsh "
    f"dash cmd cmd.exe then do else {HOLE}"
)
_SQL_CLIENT = r"\b(?:psql|mysql|mariadb|sqlite3|sqlcmd|duckdb)\b"
_NAMES = r"(?P<target>[^\s;,]+(?:\s*,\s*[^\s;,]+)*)"
_OPTIONS = r"(?:\s+(?:cascade|restrict|purge|restart|continue|identity|with|\(force\)))*"
SQL_STATEMENTS = {
    "DROP": rf"drop\s+(?:table|database|schema)\s+(?:if\s+exists\s+)?{_NAMES}{_OPTIONS}",
    "TRUNCATE": rf"truncate\s+(?:table\s+)?(?:only\s+)?{_NAMES}{_OPTIONS}",
    "unconditional DELETE": rf"delete\s+from\s+{_NAMES}(?:\s+returning\s[^;]*)?",
}
_TEMPORARY_TABLE = r"(?i)(?:^|[_.\"`#])te?mp(?:orary)?(?:[_.\"`]|$)"


class Destruction(NamedTuple):
    what: str
    target: Command


def in_query(query: Command) -> Iterator[Destruction]:
    text = query.text.replace("\\n", "  ")
    for what, statement in SQL_STATEMENTS.items():
        for found in re.finditer(rf"(?i)(?:^|;)\s*{statement}\s*(?=;|$)", text):
            if not re.search(_TEMPORARY_TABLE, found["target"]):
                yield Destruction(what, query.part(*found.span("target")))


def in_command(command: Command) -> Iterator[Destruction]:
    for simple in command.parts(_SIMPLE_COMMAND):
        yield from _in_words(simple.parts(_WORD))
    if re.search(_SQL_CLIENT, command.text):
        for quoted in command.parts(rf"[^\"'{NEXT_ARGUMENT}]+"):
            yield from in_query(quoted)


def script_in(command: Command) -> Command:
    """What follows `sh -c`. Later arguments are handed to the script, and no shell reads them."""
    words = command.parts(f"[^{NEXT_ARGUMENT}]+")
    has_a_shell = False
    for word, following in pairwise(words):
        has_a_shell = has_a_shell or _may_be(SHELL, word)
        is_last_flag = _may_be(SCRIPT_FLAG, word) and not _may_be(SHELL, following)
        if has_a_shell and is_last_flag:
            return following
    # Java splits one string into words, and the shell then reads the third.
    program, flag, *_ = (*command.parts(_WORD), Command(), Command())
    is_one_string = len(words) == 1 and _may_be(SHELL, program) and _may_be(SCRIPT_FLAG, flag)
    return command if is_one_string else Command()


def _may_be(pattern: str, word: Command) -> bool:
    """A variable that is given several values is spelled as all of them, with `;` between."""
    return any(re.fullmatch(pattern, text) for text in word.text.split(";"))


def _in_words(words: list[Command]) -> Iterator[Destruction]:
    texts = [word.text.strip("\"'").rpartition("/")[2] for word in words]
    is_launched = bool(texts) and (texts[0] in _LAUNCHERS or "=" in texts[0])
    for at, program in enumerate(texts if is_launched else texts[:1]):
        if reader := _READERS.get(program):
            yield from reader(words[at + 1 :])
            return


def _flags(words: list[Command]) -> set[str]:
    return {word.text.strip("\"'") for word in words if word.text.startswith("-")}


def _operands(words: list[Command]) -> list[Command]:
    return [word for word in words if not word.text.startswith("-")]


def _rm(words: list[Command]) -> Iterator[Destruction]:
    if any(re.fullmatch(RECURSIVE_FLAG, flag) for flag in _flags(words)):
        yield Destruction(RECURSIVE_DELETE, joined(_operands(words), " "))


def _rmdir(words: list[Command]) -> Iterator[Destruction]:
    if any(word.text.lower() == "/s" for word in words):
        yield Destruction(RECURSIVE_DELETE, words[-1])


def _find(words: list[Command]) -> Iterator[Destruction]:
    flags = _flags(words)
    deletes = "-delete" in flags or ("-exec" in flags and any(w.text == "rm" for w in words))
    if deletes and flags.isdisjoint(("-name", "-iname", "-empty")):
        yield Destruction(RECURSIVE_DELETE, words[0])


def _git(words: list[Command]) -> Iterator[Destruction]:
    texts = [word.text for word in words]
    verb = next((text for text in texts if text in ("push", "reset", "commit", "stash")), None)
    rest = words[texts.index(verb) + 1 :] if verb else []
    flags, operands = _flags(rest), _operands(rest)
    if verb == "reset" and "--hard" in flags:
        yield Destruction("hard reset", joined(operands[:1]))
    is_forced = flags & {"-f", "--force", "--mirror"} or any(o.text[0] == "+" for o in operands)
    if verb == "push" and is_forced and "--dry-run" not in flags:
        yield Destruction("forced push", joined(operands[1:2] or operands))


_READERS = {"rm": _rm, "rmdir": _rmdir, "rd": _rmdir, "find": _find, "git": _git}
