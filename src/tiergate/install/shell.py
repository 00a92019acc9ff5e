"""Writes the shell command that runs the gate, and finds it in hooks and CI scripts."""

import re

CHECK_OF_STAGE = {"pre-commit": "check", "pre-push": "check --pre-push"}
PATH_SETTING = "tiergate.path"
_GATE = re.compile(r"\btiergate\b(?:\.exe|@\S+)?['\"]? +check\b|-m +tiergate_ci\b")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_PRINTS = re.compile(r"\s*(?:echo|printf)\b[^|;&]*$")
_NEVER_FAILS = re.compile(r"--fail-on[= ]+['\"]?never\b")
_IGNORES_FAILURE = re.compile(r"\|\|\s*(?:true\b|:|exit 0\b|echo\b[^;&]*$)|(?<![&>])&\s*$")


def gate_command(stage: str) -> str:
    """Return a command that a team can commit: where tiergate is installed is each clone's setting.

    Editors run hooks without the user's virtual environment, so PATH alone would not do.
    """
    folder = f"$(git config --default .venv/bin {PATH_SETTING})"
    return f"PATH=$PATH:{folder} tiergate {CHECK_OF_STAGE[stage]}"


def push_script(command: str) -> str:
    """Return lines that give `command` git's list of refs, and keep it for the next lines."""
    return (
        "pushed_refs=$(cat)\n"
        f'[ -z "$pushed_refs" ] || printf \'%s\\n\' "$pushed_refs" | {command} || exit\n'
        '[ -z "$pushed_refs" ] || exec <<PUSHED_REFS\n$pushed_refs\nPUSHED_REFS\n'
    )


def commands(script: str) -> list[str]:
    """Return the lines of a script without comments, with continued lines joined."""
    lines = (_COMMENT.sub("", line) for line in re.sub(r"\\\r?\n", " ", script).splitlines())
    return [line.rstrip() for line in lines if line.strip()]


def runs_gate(command: str) -> bool:
    return bool(_GATE.search(command)) and not _PRINTS.match(command)


def why_it_cannot_fail(command: str) -> str | None:
    """Quote the part of a command that makes a REJECT exit 0."""
    found = _NEVER_FAILS.search(command) or _IGNORES_FAILURE.search(command)
    return found.group().strip() if found else None
