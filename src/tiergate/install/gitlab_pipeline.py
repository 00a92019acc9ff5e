"""Checks the GitLab jobs that run the gate: that they start, have the history and can fail."""

from collections.abc import Iterator
from pathlib import Path

from tiergate.errors import UnreadableError
from tiergate.install import ci_jobs
from tiergate.install.checkup import Checkup
from tiergate.install.ci_jobs import broken, cannot_fail, warning
from tiergate.readers.automation import GITLAB_FILE, gitlab
from tiergate.readers.automation.documents import Table, listed

_USUAL_STAGES = ("build", "test", "deploy")
_BUILT_IN_STAGES = (".pre", ".post")


def checkups(root: Path) -> Iterator[Checkup]:
    if not (root / GITLAB_FILE).is_file():
        return
    try:
        pipeline = gitlab.Pipeline(ci_jobs.WorkTreeFiles(root))
        found = [each for job in pipeline.jobs() for each in _of_job(root, pipeline, *job)]
    except UnreadableError as error:
        yield broken(f"{error}", "Mend that file.")
        return
    yield from found
    if not found and any("tiergate" in include for include in pipeline.elsewhere):
        yield warning(
            f"{GITLAB_FILE} includes tiergate from another place, which cannot be read from here.",
            "Check that its job sets `GIT_DEPTH: 0` and can fail.",
        )


def _of_job(root: Path, pipeline: gitlab.Pipeline, name: str, job: Table) -> list[Checkup]:
    script, variables = pipeline.script(job), pipeline.variables(job)
    if not (gate := ci_jobs.gate_in(script, root)):
        return []
    faults = list(_job_faults(pipeline.settings, job))
    faults += ci_jobs.script_faults(script, gate, has_pipefail=True)
    if variables.get("GIT_DEPTH") != "0" and not ci_jobs.fetches_history(script):
        message = "the clone is shallow, so it lacks the base of a longer change"
        fault = broken if variables.get("GIT_DEPTH") == "1" else warning
        faults.append(fault(message, 'Add `GIT_DEPTH: "0"` under its `variables:`.'))
    return ci_jobs.of_job(GITLAB_FILE, name, faults)


def _job_faults(pipeline: Table, job: Table) -> Iterator[Checkup]:
    if gitlab.may_fail(job):
        yield cannot_fail("allow_failure")
    if any(map(gitlab.may_fail, gitlab.rules_of(job))):
        yield warning("one of its rules has `allow_failure: true`", "Remove that.")
    if when := gitlab.why_it_never_starts(job):
        yield broken(f"with `{when}` it does not start by itself", "Remove that.")
    stage = job.get("stage", "test")
    if stage not in (*_BUILT_IN_STAGES, *(listed(pipeline.get("stages")) or _USUAL_STAGES)):
        yield broken(f"there is no stage {stage}", "Give the job a `stage:` that `stages:` lists.")
