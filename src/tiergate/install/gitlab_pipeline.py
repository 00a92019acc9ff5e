"""Checks the GitLab jobs that run the gate: that they start, have the history and can fail."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tiergate.errors import ConfigError
from tiergate.install import ci_jobs
from tiergate.install.checkup import Checkup
from tiergate.install.ci_jobs import broken, cannot_fail, is_true, warning
from tiergate.install.documents import Table, listed, table

_FILE = ".gitlab-ci.yml"
_USUAL_STAGES = ("build", "test", "deploy")
_BUILT_IN_STAGES = (".pre", ".post")
_VARIABLE = re.compile(r"\$\{?(\w+)(?::?-[^}]*)?\}?")


def checkups(root: Path) -> Iterator[Checkup]:
    if not (root / _FILE).is_file():
        return
    elsewhere: list[str] = []
    try:
        pipeline = _with_includes(root, root / _FILE, set(), elsewhere)
        found = [checkup for name in pipeline for checkup in _of_job(root, pipeline, name)]
    except ConfigError as error:
        yield broken(f"{error}", "Mend that file.")
        return
    yield from found
    if not found and any("tiergate" in include for include in elsewhere):
        message = f"{_FILE} includes tiergate from another place, which cannot be read from here."
        yield warning(message, "Check that its job sets `GIT_DEPTH: 0` and can fail.")


def _with_includes(root: Path, path: Path, seen: set[Path], elsewhere: list[str]) -> Table:
    """Merge the local includes under a file's own settings, and list the others in `elsewhere`."""
    seen.add(path)
    own = ci_jobs.read_yaml(path)
    included: Table = {}
    for include in listed(own.pop("include", None)):
        local = table(include).get("local", include)
        if not isinstance(local, str) or "://" in local or "$" in local:
            elsewhere.append(str(include))
            continue
        pattern = re.sub(r"\*\*(?!/)", "**/*", local.lstrip("/")) or "*"
        files = [file for file in sorted(root.glob(pattern)) if file.is_file()]
        if not files and "*" not in pattern:
            raise ConfigError(f"{path} includes {local}, which does not exist.")
        for file in files:
            if file not in seen:
                included = _merged(included, _with_includes(root, file, seen, elsewhere))
    return _merged(included, own)


def _merged(base: Table, over: Table) -> Table:
    return base | {
        key: _merged(table(base.get(key)), value) if isinstance(value, dict) else value
        for key, value in over.items()
    }


def _extended(pipeline: Table, name: str, heirs: tuple[str, ...] = ()) -> Table:
    job = table(pipeline.get(name))
    inherited: Table = {}
    for base in map(str, listed(job.get("extends"))):
        if base not in heirs:
            inherited = _merged(inherited, _extended(pipeline, base, (*heirs, name)))
    return _merged(inherited, job)


def _lines(pipeline: Table, script: Any, outer: tuple[Any, ...] = ()) -> Iterator[str]:
    """Flatten a script. `!reference [.job, script]` has been read as a list of those two words."""
    match script:
        case [str(job), str(key)] if key in table(pipeline.get(job)):
            if script not in outer:
                yield from _lines(pipeline, pipeline[job][key], (*outer, script))
        case [*items]:
            for item in items:
                yield from _lines(pipeline, item, outer)
        case str():
            yield script


def _of_job(root: Path, pipeline: Table, name: str) -> list[Checkup]:
    if name.startswith("."):
        return []
    job = table(pipeline.get("default")) | _extended(pipeline, name)
    variables = {
        key: str(table(value).get("value", value))
        for key, value in (table(pipeline.get("variables")) | table(job.get("variables"))).items()
    }
    lines = (line for key in ("before_script", "script") for line in _lines(pipeline, job.get(key)))
    script = _VARIABLE.sub(lambda found: variables.get(found[1], found[0]), "\n".join(lines))
    if not (gate := ci_jobs.gate_in(script, root)):
        return []
    faults = [*_job_faults(pipeline, job), *ci_jobs.script_faults(script, gate, has_pipefail=True)]
    if variables.get("GIT_DEPTH") != "0" and not ci_jobs.fetches_history(script):
        message = "the clone is shallow, so it lacks the base of a longer change"
        fault = broken if variables.get("GIT_DEPTH") == "1" else warning
        faults.append(fault(message, 'Add `GIT_DEPTH: "0"` under its `variables:`.'))
    return ci_jobs.of_job(_FILE, name, faults)


def _job_faults(pipeline: Table, job: Table) -> Iterator[Checkup]:
    excused = table(job.get("allow_failure")).get("exit_codes")
    if is_true(job.get("allow_failure")) or "1" in listed(excused):
        yield cannot_fail("allow_failure")
    rules = [rule for rule in listed(job.get("rules")) if isinstance(rule, dict)]
    if any(is_true(rule.get("allow_failure")) for rule in rules):
        yield warning("one of its rules has `allow_failure: true`", "Remove that.")
    whens = {str(rule.get("when", job.get("when"))) for rule in rules or [job]}
    if whens <= {"manual", "never"}:
        yield broken(f"with `when: {min(whens)}` it does not start by itself", "Remove that.")
    stage = job.get("stage", "test")
    if stage not in (*_BUILT_IN_STAGES, *(listed(pipeline.get("stages")) or _USUAL_STAGES)):
        yield broken(f"there is no stage {stage}", "Give the job a `stage:` that `stages:` lists.")
