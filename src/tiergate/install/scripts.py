"""Finds the gate in a hook that is a shell script."""

import re
from pathlib import Path

from tiergate.install.checkup import Checkup
from tiergate.install.manager import GateEntry
from tiergate.readers.automation import shell

# Shell options, husky's own first line, and tiergate's handling of the pushed refs.
_PREAMBLE = re.compile(r"set [-+]|\. .*husky\.sh|pushed_refs=")
_STOPS_ON_FAILURE = re.compile(r"^exec |\|\| *exit\b")


def read_script(path: Path) -> str:
    return path.read_bytes().decode(errors="surrogateescape") if path.is_file() else ""


def entry_in_script(path: Path, stage: str, *, exits_on_error: bool = False) -> GateEntry | None:
    """`exits_on_error` says that the script is run with `sh -e`."""
    commands = [line for line in shell.commands(read_script(path)) if not _PREAMBLE.match(line)]
    position = next((n for n, line in enumerate(commands) if shell.runs_gate(line)), None)
    if position is None:
        return None
    before, gate, after = commands[:position], commands[position], commands[position + 1 :]
    faults = []
    if ending := shell.early_ending(before):
        message = f"`{ending}` ends {path.name} before it reaches tiergate."
        faults.append(Checkup(stage, "broken", message, f"In {path}, move tiergate above it."))
    faults += failure_faults(gate, path, stage)
    stops = exits_on_error or not after or bool(_STOPS_ON_FAILURE.search(gate))
    return GateEntry(path, runs_alone=stops and not before, faults=tuple(faults))


def failure_faults(command: str, path: Path, stage: str) -> list[Checkup]:
    if excuse := shell.why_it_cannot_fail(command):
        message = f"`{excuse}` lets a REJECT through."
        return [Checkup(stage, "broken", message, f"Remove it from {path}.")]
    return []
