"""Finds commands in a shell script, and the ways in which the script loses their exit status."""

import re
import shlex
from collections.abc import Iterator, Sequence
from functools import lru_cache

_REMEMBERED_COMMANDS = 2048  # Most are the same on both sides of a change.
PIPE = "a pipe with no pipefail"
_GATE = re.compile(r"\btiergate\b(?:\.exe|@\S+)?['\"]? +check\b|-m +tiergate_ci\b")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_PRINTS = re.compile(r"\s*(?:echo|printf)\b[^|;&]*$")
_NEVER_FAILS = re.compile(r"--fail-on[= ]+['\"]?never\b")
_IGNORES_FAILURE = re.compile(
    r"\|\|\s*(?:(?:/usr)?(?:/bin/)?true\b|:|exit 0\b"
    r"|(?:echo|printf)\b[^;&]*(?:&& *(?:exit 0|true))?$"
    r"|[({](?!.*(?:exit(?! 0)|false|return|=)).*[)}]$)"
    r"|;\s*(?:true|exit 0)['\"]?\s*$|(?<![&>])&\s*$"
)
_QUOTED = r"\"(?:[^\"\\]|\\.)*\"|'[^']*'|\$\{\{.*?\}\}"
_SIMPLE_COMMAND = re.compile(rf"(?:{_QUOTED}|[<>]&|&>|[^;&|])+")
_PIPES_ON = re.compile(rf"(?:{_QUOTED}|[<>]&|[^;&|\"'])*+\|(?!\|)")
_BRANCHES_ON_IT = re.compile(r"if\b|.*\|\| *[({]$")
_MAY_FAIL_LATER = re.compile(r"\b(?:exit(?! 0)|false|return)\b|\w=")
_ENDS_THE_SCRIPT = re.compile(r"exit\b|exec +[^<>\d]")


def commands(script: str) -> list[str]:
    """Return the lines of a script without comments, with continued lines joined."""
    joined = re.sub(r"\\\r?\n|(?<=\|\||&&)[ \t]*\r?\n", " ", script)
    lines = (_COMMENT.sub("", line) for line in joined.splitlines())
    return [line.rstrip() for line in lines if line.strip()]


def simple_commands(line: str) -> Iterator[tuple[list[str], str]]:
    """Yield the words of each command in a line, and the line from that command on."""
    for found in _SIMPLE_COMMAND.finditer(line):
        if words := words_of(found[0]):
            yield words, line[found.start() :].strip()


def words_of(command: str) -> list[str]:
    return list(_split(command))


@lru_cache(_REMEMBERED_COMMANDS)
def _split(command: str) -> tuple[str, ...]:
    command = re.sub(r"\$\{\{.*?\}\}", lambda found: found[0].replace(" ", ""), command)
    try:
        return tuple(shlex.split(command))
    except ValueError:
        return tuple(command.split())


def runs_gate(command: str) -> bool:
    return bool(_GATE.search(command)) and not _PRINTS.match(command)


def why_it_cannot_fail(command: str) -> str | None:
    """Quote the part of a command that makes it exit 0 when it should fail."""
    gate = _GATE.search(command)
    start = gate.start() if gate else 0  # A `||` before the gate is about another command.
    found = _NEVER_FAILS.search(command) or _IGNORES_FAILURE.search(command, start)
    return found.group().strip() if found else None


def early_ending(lines: Sequence[str]) -> str | None:
    """Return the line that ends a script, if one of these does so outside any condition."""
    return next(filter(_ENDS_THE_SCRIPT.match, lines), None)


def lost_status(
    lines: Sequence[str], position: int, command: str, *, has_pipefail: bool
) -> str | None:
    """Say how a script loses the status of `command`, which is the end of one of its lines."""
    script, above = "\n".join(lines), lines[:position]
    if excuse := why_it_cannot_fail(command):
        is_awaited = excuse == "&" and re.search(r"\bwait\b", script)
        return None if is_awaited else excuse
    if branch := _BRANCHES_ON_IT.match(command):
        rest = "\n".join([command.partition(";")[2], *lines[position + 1 :]])
        return None if _MAY_FAIL_LATER.search(rest) else branch[0][-4:].strip()
    if _PIPES_ON.match(command) and not (has_pipefail or re.search("pipefail|PIPESTATUS", script)):
        return PIPE
    modes = [line.strip() for line in above if re.match(r"\s*set [-+]e", line)]
    is_followed = lines[position + 1 :] and "||" not in command
    if modes[-1:] == ["set +e"] and is_followed and not re.search(r"\$\?|PIPESTATUS", script):
        return "set +e"
    is_conditional = any(re.match(r"\s*(?:if|case)\b", line) for line in above)
    return None if is_conditional else early_ending(above)
