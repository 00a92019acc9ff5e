"""Finds every place where a repository runs the gate, and how strict it is there."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from tiergate.errors import UnreadableError
from tiergate.languages.modules import Files
from tiergate.readers import automation
from tiergate.readers.automation import hook_managers, shell
from tiergate.readers.automation.agent_hooks import RUNS_AGENT_HOOK, agent_steps
from tiergate.readers.automation.documents import Table, is_true, read_document
from tiergate.readers.automation.pipelines import StepsRead, read_pipelines
from tiergate.readers.automation.steps import JobStep
from tiergate.readers.automation.tasks import task_steps

RUNS_PRE_COMMIT = re.compile(r"\b(?:pre[-_]commit|prek) run\b")
PRE_COMMIT_ACTION = re.compile(r"pre-commit/action|j178/prek-action")
_RUNS_TASK = re.compile(r"\b(?:npm|pnpm|yarn|bun|composer|make)(?: run(?:-script)?)? +([\w:.-]+)")
_OPTIONS = ("fail-on", "profile", "config", "base", "head", "commit", "reviewers", "self-accept")
_FLAG = re.compile(rf"--({'|'.join(_OPTIONS)})(?:[= ]+['\"]?([^-\s'\"][^\s'\"]*)|\b)")
_VARIABLE = re.compile(r"\b(TIERGATE_\w+|SKIP)=['\"]?([^\s'\"]*)")
_AGENT_FILES = ("settings.json", "settings.local.json", "hooks.json")


class GateRun(NamedTuple):
    step: JobStep
    options: Mapping[str, str]  # by the names of the action's inputs
    limits: tuple[str, ...]  # all that keeps it from running or failing, always or sometimes


def gate_runs(files: Files) -> tuple[list[GateRun], dict[str, str]]:
    """Return the runs, and the files that could not be read, each with why."""
    found, tasks = read_pipelines(files), StepsRead([], {})
    _add_hooks(files, found)
    for path in filter(files.is_file, automation.TASK_FILES):
        tasks.add(path, task_steps(files, path))
    indirect = [run for step in (*tasks.steps, *found.steps) for run in _direct_runs(step)]
    runs = [run for step in found.steps for run in (*_direct_runs(step), *_calls(step, indirect))]
    return runs, found.unread | tasks.unread


def skips_gate(variables: Mapping[str, object]) -> bool:
    return "tiergate" in re.split(r"[,\s]+", str(variables.get("SKIP")))


def _add_hooks(files: Files, found: StepsRead) -> None:
    for path in filter(files.is_file, automation.PREK_FILES):
        found.add(path, hook_managers.pre_commit_steps(files, path))
    lefthook_files, overrides = list(filter(files.is_file, automation.LEFTHOOK_FILES)), Table()
    for path in lefthook_files:
        with suppress(UnreadableError):  # It is named below.
            overrides |= read_document(files, path) if "-local" in path else {}
    for path in lefthook_files:
        found.add(path, hook_managers.lefthook_steps(files, path, overrides))
    for folder in (automation.HUSKY_FOLDER, ".githooks"):
        for path in filter(files.is_file, (f"{folder}/{s}" for s in hook_managers.ID_OF_STAGE)):
            found.add(path, hook_managers.script_steps(files, path))
    for folder in automation.AGENT_FOLDERS:
        for name in files.entries(folder):
            if name in _AGENT_FILES or (folder.endswith("hooks") and name.endswith(".json")):
                found.add(f"{folder}/{name}", agent_steps(files, f"{folder}/{name}"))


def _direct_runs(step: JobStep) -> Iterator[GateRun]:
    if "tiergate" in step.action.lower():
        yield _run(step)
    lines = shell.commands(step.script)
    for position, line in enumerate(lines):
        is_hook = RUNS_AGENT_HOOK.search(line) and not line.lstrip().startswith("echo")
        if is_hook or shell.runs_gate(line):
            yield _run(step, lines, position, line.rindex("tiergate"))


def _calls(step: JobStep, runs: Sequence[GateRun]) -> Iterator[GateRun]:
    """Find where a step runs the gate through pre-commit, a package's script or make."""
    hooks = [run for run in runs if run.step.path in automation.PREK_FILES]
    hooks = [run for run in hooks if "pre-commit" in run.step.events]
    callers = [(_run(step), hooks)] if PRE_COMMIT_ACTION.fullmatch(step.action) else []
    lines = shell.commands(step.script)
    for position, line in enumerate(lines):
        if found := RUNS_PRE_COMMIT.search(line):
            callers.append((_run(step, lines, position, found.start()), hooks))
        for found in _RUNS_TASK.finditer(line):
            tasks = [run for run in runs if not run.step.events and run.step.job == found[1]]
            callers.append((_run(step, lines, position, found.start()), tasks))
    for caller, called in callers:
        for run in called:
            yield GateRun(step, {**run.options, **caller.options}, (*caller.limits, *run.limits))


def _run(step: JobStep, lines: Sequence[str] = (), position: int = 0, column: int = 0) -> GateRun:
    line = lines[position] if lines else ""
    variables = {**step.variables, **dict(_VARIABLE.findall("\n".join(lines[: position + 1])))}
    options = {
        name: value
        for name in _OPTIONS
        if (value := step.inputs.get(name) or variables.get(_variable_for(name)))
    }
    options |= {name: value or "true" for name, value in _FLAG.findall(line)}
    limits = [*step.excuses, *step.conditions]
    if lost := shell.lost_status(lines, position, line[column:], has_pipefail=step.has_pipefail):
        limits += [] if lost.startswith("--fail-on") else [lost]
    if skips_gate(variables):
        limits.append("SKIP=tiergate")
    if is_true(accepts := options.pop("self-accept", "false")) or accepts.startswith(("1", "$")):
        limits.append("self-accept")
    return GateRun(step, options, tuple(limits))


def _variable_for(option: str) -> str:
    return f"TIERGATE_{option.upper().replace('-', '_')}"
