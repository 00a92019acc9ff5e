"""Installs the plain git hooks from `hooks/`."""

import os
import re
import shlex
import sys
from pathlib import Path

from tiergate.data import data_path
from tiergate.errors import UsageError
from tiergate.git.repository import Repository
from tiergate.git.settings import hooks_path, is_hooks_path_shared
from tiergate.install import files

CHECK_OF_STAGE = {"pre-commit": "check", "pre-push": "check --pre-push"}
_KEPT_SUFFIX = ".before-tiergate"  # the shipped hooks run the file of this name first
_EXECUTABLE = 0o755
_INTERPRETER_LINE = re.compile(rb"^python=.*(?= # `tiergate init`)", re.MULTILINE)
_RUNS_THE_GATE = re.compile(rb"^[^#\n]*\btiergate['\"]? +check\b", re.MULTILINE)
# Hook managers pick what to run by the script's name, so under another they would run nothing.
_READS_ITS_NAME = re.compile(rb"\$\{?0|BASH_SOURCE|argv\[0\]|__file__|__FILE__|\x00")


def tiergate_command() -> str:
    """Return shell words that run this tiergate, whatever PATH is."""
    return f"{shlex.quote(sys.executable)} -P -m tiergate"


def install(repository: Repository, stage: str) -> str:
    """Make git run the gate at one stage, and say what was done."""
    hook = _hooks_folder(repository, stage) / stage
    present = hook.read_bytes() if hook.exists() else b""
    if _RUNS_THE_GATE.search(present):
        return _refresh(hook, present)
    outcome = f"Wrote {hook}"
    if os.path.lexists(hook):
        kept = hook.with_name(hook.name + _KEPT_SUFFIX)
        if _READS_ITS_NAME.search(present) or os.path.lexists(kept):
            raise _left_alone(f"{hook} cannot be moved aside safely", stage)
        hook.rename(kept)
        outcome += f". The hook that was there is now {kept.name}, and still runs first"
    hook.parent.mkdir(parents=True, exist_ok=True)
    shipped = Path(data_path("hooks", stage)).read_bytes()
    files.replace(hook, _with_interpreter(shipped), _EXECUTABLE)
    return outcome


def _refresh(hook: Path, present: bytes) -> str:
    """Change only the interpreter and the mode, so that the user's edits stay."""
    wanted = _with_interpreter(present)
    if wanted == present and os.access(hook, os.X_OK):
        return f"Kept {hook}, which already runs tiergate"
    files.replace(hook, wanted, _EXECUTABLE)
    return f"Updated {hook}"


def _with_interpreter(script: bytes) -> bytes:
    line = os.fsencode(f"python={shlex.quote(sys.executable)}")
    return _INTERPRETER_LINE.sub(lambda _: line, script, count=1)


def _hooks_folder(repository: Repository, stage: str) -> Path:
    folder = Path(repository.root, hooks_path(repository))
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"core.hooksPath is {folder}, which turns hooks off. Unset it first.")
    own = (repository.root, repository.common_dir)
    is_own = any(Path(os.path.normpath(folder)).is_relative_to(each) for each in own)
    if not is_own and is_hooks_path_shared(repository):
        raise _left_alone(f"the hooks in {folder} serve all your repositories", stage)
    return folder


def _left_alone(why: str, stage: str) -> UsageError:
    return UsageError(
        f"{why}, so no hook was installed. Add this line to the {stage} hook, or to the tool "
        f"that manages it: {tiergate_command()} {CHECK_OF_STAGE[stage]}"
    )
