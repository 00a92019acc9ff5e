"""Reads the steps of GitHub's workflows and of the repository's own composite actions."""

import posixpath
import re
from collections.abc import Iterator

from tiergate.languages.manifests import read_text
from tiergate.languages.modules import Files
from tiergate.readers.automation import WORKFLOW_FOLDER
from tiergate.readers.automation.documents import Table, is_true, listed, read_document, table
from tiergate.readers.automation.steps import PULL_REQUESTS, PUSHES, JobStep

BEFORE_MERGING = frozenset({"pull_request", "merge_group", "workflow_call"})
SWITCHED_OFF = "if: false"
_FILTERS = ("paths", "paths-ignore", "branches", "branches-ignore")
_MOST_LEVELS = 4  # of workflows or actions that call each other, which multiplies their steps
_USUAL_TYPES = ("opened", "synchronize")
_ALWAYS = ("", "true", "always()", "success()", "!cancelled()", "success() || failure()")
_NEVER = re.compile(r"(?:[^|]*&& *)?(?:false|0)(?: *&&[^|]*)?", re.IGNORECASE)
_ONE_EVENT = re.compile(r"(?:[^|!]*&& *)?github\.event_name *== *'(\w+)'(?: *&&[^|]*)?")


def workflow_paths(files: Files) -> list[str]:
    names = files.entries(WORKFLOW_FOLDER)
    return [f"{WORKFLOW_FOLDER}/{name}" for name in names if name.endswith((".yml", ".yaml"))]


def events_of(workflow: Table) -> Table:
    events = workflow.get("on")
    return events if isinstance(events, dict) else dict.fromkeys(map(str, listed(events)))


def is_switched_off(part: Table) -> bool:
    return bool(_NEVER.fullmatch(_condition(part)))


def has_pipefail(workflow: Table, job: Table, step: Table) -> bool:
    shell = _run_setting("shell", workflow, job, step)
    return shell in ("bash", "pwsh") or "pipefail" in shell  # The unnamed shell lacks it.


def is_read_later(steps: list[Table], position: int) -> bool:
    """Say whether a later step looks at this one's result, and so may fail in its place."""
    result = f"steps.{steps[position].get('id')}."
    readers = (
        str(step.get("run", "an action")) for step in steps[position + 1 :] if result in str(step)
    )
    return not all(re.fullmatch(r"(?:\s*echo [^\n;&|]*)*+\s*", script) for script in readers)


def local_action(files: Files, action: str) -> tuple[str, Table]:
    """Return the path and content of an action's manifest, if it is in this repository."""
    for name in ("action.yml", "action.yaml") if action.startswith("./") else ():
        path = posixpath.normpath(f"{action}/{name}")
        if not path.startswith("..") and files.is_file(path):
            return path, read_document(files, path)
    return "", {}


def workflow_steps(files: Files, path: str, callers: tuple[JobStep, ...] = ()) -> Iterator[JobStep]:
    workflow = read_document(files, path)
    events = dict(events_of(workflow))
    if "workflow_call" in events and _is_called(files, path):
        del events["workflow_call"]  # Its steps count where it is called.
    own = JobStep(path, "", events=frozenset(_moments(events)), conditions=tuple(_filters(events)))
    whole = callers[-1]._replace(path=path) if callers else own
    jobs = {name: table(job) for name, job in table(workflow.get("jobs")).items()}
    for name, job in jobs.items():
        outer = _within(_within(whole, {"env": workflow.get("env")}), job)._replace(job=name)
        needed = (table(jobs.get(str(other))) for other in listed(job.get("needs")))
        if any(map(is_switched_off, needed)) and not _condition(job):
            outer = outer._replace(excuses=(*outer.excuses, SWITCHED_OFF))
        callee, chain = str(job.get("uses", "")).removeprefix("./"), (*callers, outer)
        if callee in workflow_paths(files) and all(callee != caller.path for caller in chain):
            yield from workflow_steps(files, callee, chain) if len(chain) < _MOST_LEVELS else ()
        else:  # A job that calls a workflow of another repository is its own only step.
            called = [{"uses": callee, "with": job.get("with")}]
            yield from _steps(files, outer, workflow, job | {"steps": job.get("steps", called)})


def _is_called(files: Files, path: str) -> bool:
    return any(f"./{path}" in read_text(files, other) for other in workflow_paths(files))


def _steps(
    files: Files, outer: JobStep, workflow: Table, job: Table, callers: tuple[str, ...] = ()
) -> Iterator[JobStep]:
    steps = [table(step) for step in listed(job.get("steps"))]
    for position, written in enumerate(steps):
        action = str(written.get("uses", "")).partition("@")[0]
        is_judged_later = "continue-on-error" in written and is_read_later(steps, position)
        step = _within(outer, written, is_judged_later=is_judged_later)
        path, manifest = local_action(files, action)
        if manifest.get("name") == "tiergate":
            action = "tiergate"
        elif "steps" in table(manifest.get("runs")) and len(callers) < _MOST_LEVELS:
            inner = step._replace(path=path)
            yield from _steps(files, inner, {}, manifest["runs"], (*callers, path))
            continue
        yield step._replace(
            script=str(written.get("run", "")),
            action=action,
            inputs={key: str(value) for key, value in table(written.get("with")).items()},
            folder=_run_setting("working-directory", workflow, job, written),
            has_pipefail=has_pipefail(workflow, job, written),
        )


def _within(outer: JobStep, part: Table, *, is_judged_later: bool = False) -> JobStep:
    """Add the settings of a job or a step to those of what holds it."""
    excuses, conditions = list(outer.excuses), list(outer.conditions)
    if is_switched_off(part):
        excuses.append(SWITCHED_OFF)
    elif _condition(part) not in _ALWAYS:
        conditions.append(f"if: {_condition(part)}")
    if event := _ONE_EVENT.fullmatch(_condition(part)):
        outer = outer if any(_moments({event[1]: None})) else outer._replace(events=frozenset())
    goes_on = str(part.get("continue-on-error", "false"))
    if is_true(goes_on) and not is_judged_later:
        excuses.append("continue-on-error: true")
    elif goes_on.lower() != "false":
        conditions.append(f"continue-on-error: {goes_on}")
    variables = {**outer.variables, **{k: str(v) for k, v in table(part.get("env")).items()}}
    return outer._replace(excuses=tuple(excuses), conditions=tuple(conditions), variables=variables)


def _condition(part: Table) -> str:
    return " ".join(str(part.get("if", "")).split()).strip("${} ")


def _run_setting(key: str, workflow: Table, job: Table, step: Table) -> str:
    defaults = (table(table(part.get("defaults")).get("run")) for part in (job, workflow))
    return next((str(part[key]) for part in (step, *defaults) if key in part), "")


def _moments(events: Table) -> Iterator[str]:
    if "pull_request_target" in events or not BEFORE_MERGING.isdisjoint(events):
        yield PULL_REQUESTS
    push = table(events.get("push"))
    if "push" in events and ("tags" not in push or "branches" in push):
        yield PUSHES


def _filters(events: Table) -> Iterator[str]:
    """List what keeps some changes from starting the workflow."""
    filters = table(events.get("pull_request" if "pull_request" in events else "push"))
    for key in _FILTERS:
        if values := sorted(map(str, listed(filters.get(key)))):
            yield from (
                (f"{key}: {value}" for value in values)
                if key.endswith("-ignore")
                else [f"{key}: [{', '.join(values)}]"]
            )
    if types := listed(filters.get("types")):
        yield from (f"types without {kind}" for kind in _USUAL_TYPES if kind not in types)
