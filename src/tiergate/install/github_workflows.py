"""Checks the GitHub jobs that run the gate: that they start, have the history and can fail."""

from collections.abc import Iterator
from pathlib import Path

from tiergate.errors import UnreadableError
from tiergate.install import ci_jobs, pre_commit
from tiergate.install.checkup import Checkup
from tiergate.install.ci_jobs import WorkTreeFiles, broken, cannot_fail, warning
from tiergate.readers.automation import github
from tiergate.readers.automation.documents import Table, is_true, listed, read_document, table
from tiergate.readers.automation.gate_runs import PRE_COMMIT_ACTION, skips_gate

_PULL_REQUEST_DEPTH = 2  # the merge commit and its two parents


def checkups(root: Path) -> Iterator[Checkup]:
    for path in sorted((root / ".github/workflows").glob("*.y*ml")):
        try:
            yield from _of_workflow(root, path)
        except UnreadableError as error:
            is_ours = b"tiergate" in path.read_bytes()
            yield (broken if is_ours else warning)(f"{path} is {error}", "Mend that file.")


def _of_workflow(root: Path, path: Path) -> Iterator[Checkup]:
    workflow = read_document(WorkTreeFiles(root), path.relative_to(root).as_posix())
    for name, job in table(workflow.get("jobs")).items():
        steps = [table(step) for step in listed(table(job).get("steps"))]
        gates = [n for n, step in enumerate(steps) if _runs_gate(root, step)]
        # A job may run the gate twice, once only for a report. Its soundest step counts.
        faults = [
            [
                *_step_faults(root, workflow, job, steps, n),
                *_history_faults(workflow, steps[: n + 1]),
            ]
            for n in gates
        ]
        if faults:
            found = [*_trigger_faults(workflow), *min(faults, key=len)]
            yield from ci_jobs.of_job(path.relative_to(root).as_posix(), name, found)


def _runs_gate(root: Path, step: Table) -> bool:
    action = str(step.get("uses", "")).partition("@")[0]
    if github.local_action(WorkTreeFiles(root), action)[1].get("name") == "tiergate":
        return True
    if skips_gate(table(step.get("env"))):
        return False
    if PRE_COMMIT_ACTION.fullmatch(action):
        return pre_commit.names_the_gate(root)
    return "tiergate" in action.lower() or bool(ci_jobs.gate_in(str(step.get("run", "")), root))


def _trigger_faults(workflow: Table) -> Iterator[Checkup]:
    events = github.events_of(workflow)
    if github.BEFORE_MERGING.isdisjoint(events):
        fault = warning if "push" in events else broken
        yield fault("it does not run for pull requests", "Add `pull_request:` under `on:`.")
    for key in ("paths", "paths-ignore"):
        if key in table(events.get("pull_request")):
            yield warning(f"`{key}` leaves some pull requests unjudged", "Remove that filter.")


def _step_faults(
    root: Path, workflow: Table, job: Table, steps: list[Table], position: int
) -> Iterator[Checkup]:
    step = steps[position]
    if any(map(github.is_switched_off, (job, step))):
        yield broken("`if: false` turns it off", "Remove that.")
    if is_true(job.get("continue-on-error")):
        yield cannot_fail("continue-on-error: true")
    faults = []
    if is_true(step.get("continue-on-error")):
        faults.append(cannot_fail("continue-on-error: true"))
    if table(step.get("with")).get("fail-on") == "never":
        faults.append(cannot_fail("fail-on: never"))
    script = str(step.get("run", ""))
    if gate := ci_jobs.gate_in(script, root):
        has_pipefail = github.has_pipefail(workflow, job, step)
        faults += ci_jobs.script_faults(script, gate, has_pipefail=has_pipefail)
    if faults and github.is_read_later(steps, position):
        message = "the gate's step cannot fail, so only a later step can stop a REJECT"
        faults = [warning(message, "Check that it does, or let the gate's step fail.")]
    yield from faults


def _history_faults(workflow: Table, steps: list[Table]) -> Iterator[Checkup]:
    if any(ci_jobs.fetches_history(str(step.get("run", ""))) for step in steps):
        return
    checkouts = [
        table(step.get("with")) for step in steps if "/checkout@" in str(step.get("uses", ""))
    ]
    if not checkouts:
        fix = "Add actions/checkout with `fetch-depth: 0` before it."
        yield warning("no step before the gate is actions/checkout", fix)
        return
    own = next((each for each in checkouts if "repository" not in each), checkouts[0])
    depth = str(own.get("fetch-depth", "1"))
    fix = "Add `fetch-depth: 0` under `with:` of actions/checkout."
    if not depth.isdecimal() or int(depth) == 0:
        return
    if int(depth) < _PULL_REQUEST_DEPTH:
        yield broken("the checkout has one commit, and the gate needs the base too", fix)
    elif set(github.events_of(workflow)) != {"pull_request"} or "ref" in own:
        yield warning(f"the checkout has {depth} commits, too few for a longer change", fix)
