"""What the CI platforms share: finding the gate in a job's script, and wording the result."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tiergate.install import pre_commit
from tiergate.install.checkup import Checkup
from tiergate.readers.automation import shell
from tiergate.readers.automation.gate_runs import RUNS_PRE_COMMIT

SUBJECT = "CI"
_DEEPENS = re.compile(r"\bgit\b.* (?:fetch|pull)\b.*--(?:unshallow|deepen)")


class WorkTreeFiles:
    """The files on disk, for the readers that are otherwise given one side of a change."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def is_file(self, path: str) -> bool:
        return (self._root / path).is_file()

    def entries(self, folder: str) -> dict[str, bool]:
        found = sorted((self._root / folder).glob("*"))
        return {path.name: path.is_dir() and not path.is_symlink() for path in found}

    def read(self, path: str) -> bytes | None:
        return (self._root / path).read_bytes() if self.is_file(path) else None


def gate_in(script: str, root: Path) -> str | None:
    """Return the command that runs the gate, by itself or through pre-commit or prek."""
    for command in shell.commands(script):
        if shell.runs_gate(command):
            return command
        if RUNS_PRE_COMMIT.search(command) and pre_commit.names_the_gate(root):
            return command
    return None


def fetches_history(script: str) -> bool:
    return any(map(_DEEPENS.search, shell.commands(script)))


def script_faults(script: str, gate: str, *, has_pipefail: bool) -> Iterator[Checkup]:
    """Find the ways in which a shell script loses the gate's exit status."""
    commands = shell.commands(script)
    from_gate = gate[max(gate.rfind("tiergate"), 0) :]
    lost = shell.why_it_cannot_fail(gate) or shell.lost_status(
        commands, commands.index(gate), from_gate, has_pipefail=has_pipefail
    )
    if lost == shell.PIPE:
        yield broken("a pipe hides tiergate's exit status", "Start with `set -o pipefail`.")
    elif lost:
        yield cannot_fail(lost)


def cannot_fail(setting: str) -> Checkup:
    return broken(f"`{setting}` keeps it green on a REJECT", "Remove that.")


def broken(message: str, fix: str) -> Checkup:
    return Checkup(SUBJECT, "broken", message, fix)


def warning(message: str, fix: str) -> Checkup:
    return Checkup(SUBJECT, "warning", message, fix)


def of_job(file: str, job: str, faults: Iterable[Checkup]) -> list[Checkup]:
    """Name the job in each fault, or say that it has none."""
    where = f"The job {job} in {file}"
    named = [fault._replace(message=f"{where}: {fault.message}.") for fault in faults]
    return named or [Checkup(SUBJECT, "ok", f"{where} runs tiergate and can fail.")]
