"""What `init` and `doctor` need to know of each way to run git hooks."""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple, Protocol

from tiergate.errors import UsageError
from tiergate.git.hooks import set_in_clone
from tiergate.git.repository import Repository
from tiergate.install.checkup import Checkup
from tiergate.install.shell import PATH_SETTING


class GateEntry(NamedTuple):
    """Where a hook names the gate, and how to run that hook so that nothing else runs."""

    file: Path
    runs_alone: bool = True
    arguments: tuple[str, ...] = ()
    variables: Mapping[str, str] = MappingProxyType({})
    faults: tuple[Checkup, ...] = ()  # those that reading it shows


class HookManager(Protocol):
    name: str

    def install(self, stages: Sequence[str]) -> Iterator[str]:
        """Add the gate where it is missing, have git call the manager, and say what was done."""

    def entry(self, stage: str) -> GateEntry | None: ...

    def activation(self, stage: str) -> str:
        """Return the command that has git call the manager."""


def find_program(repository: Repository, name: str) -> str | None:
    """Look on PATH, beside this Python, and in the packages of this work tree and the main one."""
    projects = (repository.root, os.path.dirname(repository.common_dir))
    packages = ("node_modules/.bin", ".venv/bin", ".venv/Scripts")
    folders = [*os.get_exec_path(), sysconfig.get_path("scripts")]
    folders += [os.path.join(project, folder) for project in projects for folder in packages]
    return shutil.which(name, path=os.pathsep.join(folders))


def run_program(repository: Repository, program: str, *words: str) -> tuple[bool, str]:
    """Return whether it succeeded, and then its output, or else its complaint."""
    done = subprocess.run(
        [program, *words], cwd=repository.root, stdin=subprocess.DEVNULL, capture_output=True
    )
    said = done.stdout + done.stderr if done.returncode else done.stdout
    return done.returncode == 0, said.decode(errors="replace").strip()


def activate(repository: Repository, name: str, *words: str) -> str:
    """Have a manager put its scripts into git's hooks, and say what was done."""
    command = " ".join([name, *words])
    program = find_program(repository, name)
    if program is None:
        return f"Did not run `{command}`, because {name} was not found"
    succeeded, said = run_program(repository, program, *words)
    if not succeeded:
        raise UsageError(f"`{command}` failed, so commits are not judged yet:\n{said}")
    return f"Ran `{command}`"


def record_location(repository: Repository) -> None:
    """Tell this clone's hooks which folder holds the running tiergate."""
    own = sysconfig.get_path("scripts")
    users = sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))
    if program := shutil.which("tiergate", path=os.pathsep.join([own, users, *os.get_exec_path()])):
        folder = Path(program).absolute().parent.as_posix()
        if sys.platform == "win32" and folder[1] == ":":  # Git's shell splits PATH at colons.
            folder = f"/{folder[0].lower()}{folder[2:]}"
        set_in_clone(repository, PATH_SETTING, folder)
