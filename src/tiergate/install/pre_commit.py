"""Adds tiergate to the config of pre-commit or prek, keeping its comments and layout."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tiergate.errors import UnreadableError
from tiergate.git.hooks import files_in_subfolders, is_runnable
from tiergate.git.repository import Repository
from tiergate.install import documents, git_hooks, manager, shell
from tiergate.install.checkup import Checkup
from tiergate.install.scripts import entry_in_script, failure_faults
from tiergate.readers.automation import PRE_COMMIT_FILE, PREK_FILES
from tiergate.readers.automation.documents import Table
from tiergate.readers.automation.hook_managers import (
    ID_OF_STAGE,
    NEEDED_SETTINGS,
    command_of,
    judges,
    missing_settings,
    pre_commit_hooks,
    stage_meant,
)


class Source(NamedTuple):
    """Where pre-commit fetches tiergate from."""

    url: str
    rev: str


class PreCommit:
    """pre-commit, or prek, which reads the same config and a few of its own."""

    def __init__(
        self, repository: Repository, name: str | None = None, source: Source | None = None
    ) -> None:
        self._repository = repository
        self._source = source
        root = Path(repository.root)
        present = [root / file for file in PREK_FILES if (root / file).exists()]
        self.name = name or _program_in_use(repository, present)
        self._file = root / PRE_COMMIT_FILE
        if self.name == "prek" and present:
            self._file = present[0]

    def install(self, stages: Sequence[str]) -> Iterator[str]:
        manager.record_location(self._repository)
        yield add_hooks(self._file, stages, self._source)
        if missing := [stage for stage in stages if not self._is_active(stage)]:
            flags = [f"--hook-type={stage}" for stage in missing]
            yield manager.activate(self._repository, self.name, "install", *flags)
        if "pre-push" in stages:
            # Their own hooks are told only the first ref of a push. A plain one is told all.
            yield from git_hooks.PlainGit(self._repository).install(["pre-push"])

    def entry(self, stage: str) -> manager.GateEntry | None:
        hooks = _hooks_in(self._file)
        gate = next((hook for hook in hooks if judges(hook, stage)), None)
        plain = git_hooks.plain_hook(self._repository, stage)
        if not (gate or (self._is_active(stage) and entry_in_script(plain, stage))):
            return None
        others = {hook["id"] for hook in (*hooks, *self._hooks_of_subprojects())}
        others -= {gate["id"]} if gate else set()
        variable = "PREK_SKIP" if self.name == "prek" and "PREK_SKIP" in os.environ else "SKIP"
        skipped = ",".join(filter(None, [os.environ.get(variable), *sorted(others)]))
        return manager.GateEntry(
            self._file if gate else plain,
            runs_alone=not is_runnable(plain) or git_hooks.runs_only_the_gate(plain),
            variables={variable: skipped},
            faults=tuple(self._faults(gate, stage)) if gate else (),
        )

    def activation(self, stage: str) -> str:
        return f"{self.name} install --hook-type={stage}"

    def _is_active(self, stage: str) -> bool:
        return self.name in git_hooks.managers_called(self._repository, stage)

    def _hooks_of_subprojects(self) -> list[Table]:
        if self.name != "prek":
            return []
        configs = files_in_subfolders(self._repository, PREK_FILES)
        return [hook for path in configs for hook in _hooks_in(path)]

    def _faults(self, hook: Table, stage: str) -> Iterator[Checkup]:
        yield from failure_faults(command_of(hook), self._file, stage)
        for key in missing_settings(hook):
            wanted, without = NEEDED_SETTINGS[key]
            yield Checkup(
                stage,
                "warning" if key == "verbose" else "broken",
                f"Without `{key}: {str(wanted).lower()}`, {without}.",
                f"Set it on the hook {hook['id']} in {self._file}.",
            )


def add_hooks(path: Path, stages: Sequence[str], source: Source | None) -> str:
    """Add the hooks that the config lacks, last, so that they see the work of formatters."""
    hooks = _hooks_in(path)
    missing = [stage for stage in stages if not any(judges(hook, stage) for hook in hooks)]
    if not missing:
        return f"Kept {path}, which already runs tiergate"
    if source is None:
        entry = {"repo": "local", "hooks": [_local_hook(stage) for stage in missing]}
    else:
        ids = [{"id": ID_OF_STAGE[stage]} for stage in missing]
        entry = {"repo": source.url, "rev": source.rev, "hooks": ids}
    documents.add(path, ["repos"], [entry])
    return f"Added tiergate to {path}"


def names_the_gate(root: Path) -> bool:
    """Say whether `pre-commit run` or `prek run` would run the gate."""
    hooks = (hook for name in PREK_FILES for hook in _hooks_in(root / name))
    return any(stage_meant(hook) == "pre-commit" for hook in hooks)


def _program_in_use(repository: Repository, configs: Sequence[Path]) -> str:
    shared = Path(repository.root, PRE_COMMIT_FILE)
    has_builtin = any(hook["repo"] == "builtin" for hook in _hooks_in(shared))
    if has_builtin or (configs and shared not in configs):
        return "prek"
    for stage in ID_OF_STAGE:
        if called := git_hooks.managers_called(repository, stage) - {"lefthook"}:
            return max(called)
    if configs and configs[0] != shared:
        return "prek"
    found = (name for name in ("pre-commit", "prek") if manager.find_program(repository, name))
    return next(found, "pre-commit")


def _hooks_in(path: Path) -> list[Table]:
    validator = f"{'pre-commit' if path.name == PRE_COMMIT_FILE else 'prek'} validate-config"
    try:
        return pre_commit_hooks(documents.read(path, validator))
    except UnreadableError as error:
        raise documents.invalid(path, validator) from error


def _local_hook(stage: str) -> Table:
    return {
        "id": ID_OF_STAGE[stage],
        "name": ID_OF_STAGE[stage],
        "entry": f"sh -c '{shell.gate_command(stage)} \"$@\"' --",
        "language": "system",
        "stages": [stage],
        **{key: wanted for key, (wanted, _) in NEEDED_SETTINGS.items()},
        "require_serial": True,
    }
