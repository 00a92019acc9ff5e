"""Writes the shell command that runs the gate."""

CHECK_OF_STAGE = {"pre-commit": "check", "pre-push": "check --pre-push"}
PATH_SETTING = "tiergate.path"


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
