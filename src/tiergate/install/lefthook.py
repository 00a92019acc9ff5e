"""Adds tiergate to lefthook's config. lefthook would rename any hook of our own away."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from tiergate.atomic import write_file
from tiergate.errors import UsageError
from tiergate.git.hooks import hooks_folder
from tiergate.git.repository import Repository
from tiergate.install import documents, manager, shell
from tiergate.install.checkup import Checkup
from tiergate.install.git_hooks import EXECUTABLE, KEPT_SUFFIX, author_of, runs_only_the_gate
from tiergate.install.scripts import entry_in_script, failure_faults, read_script
from tiergate.readers.automation import LEFTHOOK_FILES
from tiergate.readers.automation.documents import Table, table
from tiergate.readers.automation.hook_managers import LEFTHOOK_FILTERS, lefthook_jobs
from tiergate.readers.automation.shell import runs_gate

_SCRIPT = "tiergate.sh"


def config_file(repository: Repository) -> Path | None:
    names = filter(None, [os.environ.get("LEFTHOOK_CONFIG"), *LEFTHOOK_FILES])
    return next(filter(Path.is_file, (Path(repository.root, name) for name in names)), None)


class Lefthook:
    name = "lefthook"

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._file = config_file(repository) or Path(repository.root, LEFTHOOK_FILES[0])
        self._program = manager.find_program(repository, self.name)

    def install(self, stages: Sequence[str]) -> Iterator[str]:
        manager.record_location(self._repository)
        yield from map(self._add, stages)
        for hook in (hooks_folder(self._repository) / stage for stage in stages):
            if hook.exists() and not _is_replaceable(hook):
                raise UsageError(
                    f"`lefthook install` would stop {hook} from running, so commits are not "
                    f"judged yet. Move its commands into {self._file.name}, then run that."
                )
        yield manager.activate(self._repository, self.name, "install")

    def entry(self, stage: str) -> manager.GateEntry | None:
        settings = self._settings()
        hook = table(settings.get(stage))
        jobs = list(lefthook_jobs(hook))
        for job in jobs:
            script = self._script(settings, stage, str(job.get("script", "")))
            if "script" in job:
                found = entry_in_script(script, stage)
            elif runs_gate(command := f"{job.get('run')} {job.get('args', '')}".strip()):
                faults = failure_faults(command, self._file, stage)
                found = manager.GateEntry(self._file, faults=tuple(faults))
            else:
                continue
            if found:
                found = found._replace(faults=(*found.faults, *self._faults(stage, hook, job)))
                return self._isolated(found, job, len(jobs) == 1, has_setup="setup" in hook)
        return None

    def activation(self, stage: str) -> str:
        return "lefthook install"

    def _ask(self, *words: str) -> str | None:
        if self._program is None:
            return None
        succeeded, said = manager.run_program(self._repository, self._program, *words)
        return said if succeeded else None

    def _settings(self) -> Table:
        """lefthook merges its local, extended and remote configs. Without it, read the main one."""
        try:
            return table(json.loads(self._ask("dump", "--format", "json") or ""))
        except ValueError:
            return documents.read(self._file, "lefthook validate")

    def _script(self, settings: Table, stage: str, name: str) -> Path:
        folder = str(settings.get("source_dir", ".lefthook"))
        return Path(self._repository.root, folder, stage, name)

    def _add(self, stage: str) -> str:
        if entry := self.entry(stage):
            return f"Kept {entry.file}, which already runs tiergate"
        settings, command = self._settings(), shell.gate_command(stage)
        hook = table(settings.get(stage))
        job: Table = {"run": command}
        section, name, outcome = "commands", "tiergate", f"Added tiergate to {self._file}"
        if stage == "pre-push":
            # lefthook skips a command when the branch that is checked out has nothing to push,
            # whichever branch is pushed. It always runs a script.
            section, name, job = "scripts", _SCRIPT, {"runner": "sh", "use_stdin": True}
            script = self._script(settings, stage, name)
            if not script.exists():
                script.parent.mkdir(parents=True, exist_ok=True)
                write_file(script, f"#!/bin/sh\n{shell.push_script(command)}".encode(), EXECUTABLE)
                outcome += f", and wrote {script}"
            if any(other.get("script") == name for other in lefthook_jobs(hook)):
                return outcome
            if "jobs" in hook:
                job = {"script": name, **job}
        if "jobs" in hook:
            documents.add(self._file, [stage, "jobs"], [{"name": "tiergate", **job}])
        else:
            documents.add(self._file, [stage, section], {name: job})
        return outcome

    def _faults(self, stage: str, hook: Table, job: Table) -> Iterator[Checkup]:
        if stage == "pre-push" and not job.get("use_stdin"):
            message = "lefthook does not pass the pushed refs to tiergate."
            yield Checkup(stage, "broken", message, f"Add `use_stdin: true` in {self._file}.")
        if stage == "pre-push" and "script" not in job:
            message = "lefthook skips a command when you push a branch that is not checked out."
            fix = (
                f"Remove it from {self._file} and run `tiergate init --push`, which adds a script."
            )
            yield Checkup(stage, "warning", message, fix)
        if filters := [f"`{key}`" for key in LEFTHOOK_FILTERS if job.get(key) or hook.get(key)]:
            message = f"With {' and '.join(filters)}, lefthook skips tiergate for some changes."
            yield Checkup(stage, "warning", message, f"Remove that from {self._file}.")

    def _isolated(
        self, entry: manager.GateEntry, job: Table, is_only_job: bool, *, has_setup: bool
    ) -> manager.GateEntry:
        """The hook hands its arguments to `lefthook run`, which can pick a job since version 2."""
        arguments = ["--force"]
        can_pick = "name" in job and not (self._ask("version") or "").startswith(("0.", "1."))
        if can_pick:
            arguments += ["--no-auto-install", "--skip-lfs", f"--job={job['name']}"]
        runs_alone = entry.runs_alone and (can_pick or is_only_job) and not has_setup
        return entry._replace(runs_alone=runs_alone, arguments=tuple(arguments))


def _is_replaceable(hook: Path) -> bool:
    """lefthook takes over the work of its own hook, of tiergate's and of Git LFS's."""
    if author_of(hook) == "lefthook" or "git lfs" in read_script(hook):
        return True
    return runs_only_the_gate(hook) and not hook.with_suffix(KEPT_SUFFIX).exists()
