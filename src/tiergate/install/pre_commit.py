"""Adds tiergate to the config of pre-commit or prek, keeping its comments and layout."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tiergate.git.hooks import files_in_subfolders, is_runnable
from tiergate.git.repository import Repository
from tiergate.install import documents, git_hooks, manager, shell
from tiergate.install.checkup import Checkup
from tiergate.install.documents import Table, listed
from tiergate.install.scripts import entry_in_script, failure_faults

CONFIG_FILE = ".pre-commit-config.yaml"
PREK_FILES = ("prek.toml", CONFIG_FILE, ".pre-commit-config.yml")  # prek reads the first it finds
_ID_OF_STAGE = {"pre-commit": "tiergate", "pre-push": "tiergate-push"}
# The settings that a local hook needs, each with what happens without it.
_NEEDED = {
    "always_run": (True, "a change that only deletes is not judged"),
    "pass_filenames": (False, "tiergate is given file names, which it refuses"),
    "verbose": (True, "nobody sees a REVIEW"),
}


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
        self._file = root / CONFIG_FILE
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
        gate = next((hook for hook in hooks if _judges(hook, stage)), None)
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
        words = [hook.get("entry", ""), *listed(hook.get("args"))]
        yield from failure_faults(" ".join(map(str, words)), self._file, stage)
        for key, (wanted, without) in _NEEDED.items():
            if hook.get(key, not wanted if hook["repo"] == "local" else wanted) != wanted:
                setting = f"`{key}: {str(wanted).lower()}`"
                yield Checkup(
                    stage,
                    "warning" if key == "verbose" else "broken",
                    f"Without {setting}, {without}.",
                    f"Set it on the hook {hook['id']} in {self._file}.",
                )


def add_hooks(path: Path, stages: Sequence[str], source: Source | None) -> str:
    """Add the hooks that the config lacks, last, so that they see the work of formatters."""
    hooks = _hooks_in(path)
    missing = [stage for stage in stages if not any(_judges(hook, stage) for hook in hooks)]
    if not missing:
        return f"Kept {path}, which already runs tiergate"
    if source is None:
        entry = {"repo": "local", "hooks": [_local_hook(stage) for stage in missing]}
    else:
        ids = [{"id": _ID_OF_STAGE[stage]} for stage in missing]
        entry = {"repo": source.url, "rev": source.rev, "hooks": ids}
    documents.add(path, ["repos"], [entry])
    return f"Added tiergate to {path}"


def names_the_gate(root: Path) -> bool:
    """Say whether `pre-commit run` or `prek run` would run the gate."""
    hooks = (hook for name in PREK_FILES for hook in _hooks_in(root / name))
    return any(_stage_meant(hook) == "pre-commit" for hook in hooks)


def _program_in_use(repository: Repository, configs: Sequence[Path]) -> str:
    shared = Path(repository.root, CONFIG_FILE)
    has_builtin = any(hook["repo"] == "builtin" for hook in _hooks_in(shared))
    if has_builtin or (configs and shared not in configs):
        return "prek"
    for stage in _ID_OF_STAGE:
        if called := git_hooks.managers_called(repository, stage) - {"lefthook"}:
            return max(called)
    if configs and configs[0] != shared:
        return "prek"
    found = (name for name in ("pre-commit", "prek") if manager.find_program(repository, name))
    return next(found, "pre-commit")


def _hooks_in(path: Path) -> list[Table]:
    """List a config's hooks, each with its `repo` and the `stages` that a local one inherits."""
    validator = f"{'pre-commit' if path.name == CONFIG_FILE else 'prek'} validate-config"
    settings = documents.read(path, validator)
    local = {"stages": settings.get("default_stages")}
    try:
        return [
            {**(local if repo["repo"] == "local" else {}), **hook}
            | {"id": str(hook["id"]), "repo": repo["repo"]}
            for repo in settings.get("repos") or []
            for hook in repo["hooks"]
        ]
    except (KeyError, TypeError) as error:
        raise documents.invalid(path, validator) from error


def _stage_meant(hook: Table) -> str | None:
    """Return the stage for which a hook runs the gate, or None if it is some other hook."""
    command = " ".join(map(str, [hook.get("entry", ""), *listed(hook.get("args"))]))
    if shell.runs_gate(command):
        return "pre-push" if "--pre-push" in command else "pre-commit"
    return next((stage for stage, name in _ID_OF_STAGE.items() if name == hook["id"]), None)


def _judges(hook: Table, stage: str) -> bool:
    meant, stages = _stage_meant(hook), listed(hook.get("stages"))
    if meant is None or not stages:
        return meant == stage
    return stage in stages or stage.removeprefix("pre-") in stages  # `commit` is the older name


def _local_hook(stage: str) -> Table:
    return {
        "id": _ID_OF_STAGE[stage],
        "name": _ID_OF_STAGE[stage],
        "entry": f"sh -c '{shell.gate_command(stage)} \"$@\"' --",
        "language": "system",
        "stages": [stage],
        **{key: wanted for key, (wanted, _) in _NEEDED.items()},
        "require_serial": True,
    }
