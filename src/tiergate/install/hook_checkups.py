"""Says whether git runs the gate at a stage, and whether a REJECT stops it."""

import os
import re

from tiergate.git.hooks import hooks_folder, is_runnable, registered_hooks
from tiergate.git.repository import Repository
from tiergate.install.checkup import Checkup
from tiergate.install.git_hooks import PlainGit, init_command
from tiergate.install.manager import GateEntry, HookManager
from tiergate.install.probe import REFS_OFFERED, ProbeResult, probe

_QUOTED_LINES = 6
_VERDICT = re.compile(r"^\s*(?:(?:PASS|REVIEW|REJECT) .*staged vs|Nothing to judge)", re.MULTILINE)
# The variable that turns off each manager, with a value that does so.
_SWITCHES = {
    "husky": ("HUSKY", "0"),
    "lefthook": ("LEFTHOOK", "0"),
    "pre-commit": ("SKIP", "tiergate"),
    "prek": ("SKIP", "tiergate"),
}


class HookCheck:
    """Examines one stage. It runs the user's other commands only if `run_others` allows that."""

    def __init__(
        self, repository: Repository, manager: HookManager, stage: str, *, run_others: bool = False
    ) -> None:
        self._repository = repository
        self._manager = manager
        self._stage = stage
        self._run_others = run_others
        self._action = stage.removeprefix("pre-")
        self._hook = hooks_folder(repository) / stage
        self.fails_before_gate = False

    def checkups(self) -> list[Checkup]:
        """Return nothing if the gate is not set up at this stage."""
        entry = self._manager.entry(self._stage)
        faults = list(entry.faults) if entry else []
        if entry is None and (entry := PlainGit(self._repository).entry(self._stage)):
            faults = [*entry.faults, *self._displacement()]
            self._manager = PlainGit(self._repository)
        if entry is None:
            return self._indirect() if self._run_others else []
        if any(fault.status == "broken" for fault in faults):
            return faults
        return [*faults, self._proof(entry)]

    def _displacement(self) -> list[Checkup]:
        if self._manager.name not in ("husky", "lefthook"):
            return []
        message = f"{self._manager.name} can put {self._hook} out of use when it next installs."
        return [Checkup(self._stage, "warning", message, f"Run `{init_command(self._stage)}`.")]

    def _indirect(self) -> list[Checkup]:
        """A hook may reach the gate through a task runner, which only running it shows."""
        entry = GateEntry(self._hook, runs_alone=False)
        if not self._repository.find_commit("HEAD"):
            return []
        result = probe(self._repository, self._stage, entry)
        return [self._outcome(entry, result)] if result.reached_gate else []

    def _proof(self, entry: GateEntry) -> Checkup:
        if self._stage == "pre-push" and not self._repository.find_commit("HEAD"):
            message = "A push cannot be tried before the first commit."
            return Checkup(self._stage, "warning", message, "Run `tiergate doctor` after it.")
        registered = registered_hooks(self._repository, self._stage)
        if not all(name.startswith(f"{self._manager.name}-") for name in registered):
            entry = entry._replace(runs_alone=False)
        if entry.runs_alone or self._run_others:
            return self._outcome(entry, probe(self._repository, self._stage, entry))
        if self._switched_off() or not (registered or is_runnable(self._hook)):
            return self._never_runs(entry)
        message = f"{entry.file} names tiergate. It was not tried, as other commands would run too."
        return Checkup(self._stage, "warning", message, "Run `tiergate doctor --run-hooks`.")

    def _outcome(self, entry: GateEntry, result: ProbeResult) -> Checkup:
        stage, init = self._stage, init_command(self._stage)
        if not result.reached_gate and _VERDICT.search(result.output):
            message = "Git runs an older tiergate, which cannot show that a REJECT would stop it."
            return Checkup(stage, "warning", message, f"Upgrade that one, or run `{init}`.")
        if not result.reached_gate and result.stopped_git:
            self.fails_before_gate = True
            said = "\n".join(result.output.splitlines()[-_QUOTED_LINES:])
            fix = f"Mend that. If tiergate has moved, run `{init}`."
            return Checkup(stage, "broken", f"The hook fails before tiergate runs:\n{said}", fix)
        if not result.reached_gate:
            return self._never_runs(entry)
        if not result.stopped_git:
            message = f"tiergate runs, but a REJECT would not stop the {self._action}."
            fix = f"In {entry.file}, end tiergate's command with `|| exit`."
            return Checkup(stage, "broken", message, fix)
        if stage == "pre-push" and result.refs_seen == 0:
            fix = f"In {entry.file}, give git's stdin to `tiergate check --pre-push`."
            return Checkup(stage, "broken", "tiergate is not told what is being pushed.", fix)
        if stage == "pre-push" and result.refs_seen < REFS_OFFERED:
            message = "tiergate is told only the first ref of a push."
            return Checkup(stage, "warning", message, f"Run `{init}`.")
        way = self._hook if self._manager.name == "git" else self._manager.name
        message = f"Git runs tiergate through {way}, and a REJECT stops the {self._action}."
        return Checkup(stage, "ok", message)

    def _switched_off(self) -> str | None:
        variable, value = _SWITCHES.get(self._manager.name, ("", None))
        return variable if value in os.environ.get(variable, "").split(",") else None

    def _never_runs(self, entry: GateEntry) -> Checkup:
        name, command = self._manager.name, self._manager.activation(self._stage)
        fix = f"Run `{command}`." if name == "git" else f"Install {name}, and run `{command}`."
        if variable := self._switched_off():
            cause, fix = f"the variable {variable} turns it off", f"Unset {variable}."
        elif not self._hook.is_file():
            cause = f"there is no {self._hook}"
        elif not is_runnable(self._hook):
            cause = f"{self._hook} is not executable"
        else:
            cause = f"{self._hook} succeeds without reaching it"
            fix += f" Check that {entry.file} does not skip tiergate."
        return Checkup(self._stage, "broken", f"Git does not run tiergate: {cause}.", fix)
