"""Reads the hooks that pre-commit, prek, lefthook and husky run."""

from collections.abc import Iterator

from tiergate.errors import UnreadableError
from tiergate.languages.modules import Files
from tiergate.readers.automation import shell
from tiergate.readers.automation.documents import Table, listed, read_document, table, text_of
from tiergate.readers.automation.steps import JobStep

ID_OF_STAGE = {"pre-commit": "tiergate", "pre-push": "tiergate-push"}
# The settings that a local hook of pre-commit needs, each with what happens without it.
NEEDED_SETTINGS = {
    "always_run": (True, "a change that only deletes is not judged"),
    "pass_filenames": (False, "tiergate is given file names, which it refuses"),
    "verbose": (True, "nobody sees a REVIEW"),
}
LEFTHOOK_FILTERS = ("glob", "exclude", "files", "file_types", "root", "only", "skip")


def pre_commit_hooks(settings: Table) -> list[Table]:
    """List a config's hooks, each with its `repo` and the `stages` that a local one inherits."""
    local = {"stages": settings.get("default_stages")}
    try:
        return [
            {**(local if repo["repo"] == "local" else {}), **hook}
            | {"id": str(hook["id"]), "repo": repo["repo"]}
            for repo in settings.get("repos") or []
            for hook in repo["hooks"]
        ]
    except (KeyError, TypeError) as error:
        raise UnreadableError("not a list of repositories and their hooks") from error


def command_of(hook: Table) -> str:
    return " ".join(map(str, [hook.get("entry", ""), *listed(hook.get("args"))]))


def stage_meant(hook: Table) -> str | None:
    """Return the stage for which a hook runs the gate, or None if it is some other hook."""
    if shell.runs_gate(command := command_of(hook)):
        return "pre-push" if "--pre-push" in command else "pre-commit"
    return next((stage for stage, name in ID_OF_STAGE.items() if name == hook["id"]), None)


def judges(hook: Table, stage: str) -> bool:
    meant, stages = stage_meant(hook), listed(hook.get("stages"))
    if meant is None or not stages:
        return meant == stage
    return stage in stages or stage.removeprefix("pre-") in stages  # `commit` is the older name


def missing_settings(hook: Table) -> Iterator[str]:
    for key, (wanted, _) in NEEDED_SETTINGS.items():
        value = hook.get(key, not wanted if hook["repo"] == "local" else wanted)
        if (str(value).lower() in ("true", "yes")) != wanted:
            yield key


def lefthook_jobs(hook: Table) -> Iterator[Table]:
    """List jobs, commands and scripts in one shape. A group's settings apply to its members."""
    for job in map(table, listed(hook.get("jobs"))):
        if "group" in job:
            inherited = {key: job[key] for key in LEFTHOOK_FILTERS if key in job}
            yield from (inherited | member for member in lefthook_jobs(table(job["group"])))
        else:
            yield job
    for name, command in table(hook.get("commands")).items():
        yield {"name": name, **table(command)}
    for name, script in table(hook.get("scripts")).items():
        yield {"name": name, "script": name, **table(script)}


def pre_commit_steps(files: Files, path: str) -> Iterator[JobStep]:
    """List only the hooks that are meant to run the gate."""
    for hook in pre_commit_hooks(read_document(files, path)):
        if meant := stage_meant(hook):
            stages = frozenset(stage for stage in ID_OF_STAGE if judges(hook, stage))
            written = ", ".join(map(str, listed(hook.get("stages"))))
            wrong = (
                f"{key}: {not NEEDED_SETTINGS[key][0]}".lower() for key in missing_settings(hook)
            )
            yield JobStep(
                path,
                hook["id"],
                command_of({"entry": "tiergate check"} | hook),
                events=stages or frozenset({meant}),
                excuses=() if stages else (f"stages: [{written}]",),
                conditions=tuple(wrong),
            )


def lefthook_steps(files: Files, path: str, overrides: Table) -> Iterator[JobStep]:
    """`overrides` is the local config, which can skip a job of the main one."""
    settings = read_document(files, path)
    for stage in ID_OF_STAGE:
        hook, local = table(settings.get(stage)), table(overrides.get(stage))
        changed = {str(job.get("name")): job for job in lefthook_jobs(local) if "name" in job}
        excluded = listed((hook | local).get("exclude_tags"))
        for written in lefthook_jobs(hook):
            job = written | changed.get(str(written.get("name")), {})
            script = f"{job.get('run', '')} {job.get('args', '')}"
            if "script" in job:
                folder = str(settings.get("source_dir", ".lefthook")).strip("/")
                script = text_of(files, f"{folder}/{stage}/{job['script']}")
            filters = [
                f"{key}: {part[key]}".lower()
                for part in (hook | local, job)
                for key in LEFTHOOK_FILTERS
                if str(part.get(key) or False).lower() != "false"
            ]
            names = [job.get("name"), *listed(job.get("tags"))]
            filters += [f"exclude_tags: {name}" for name in names if name in excluded]
            yield _hook_step(path, stage, script)._replace(conditions=tuple(filters))


def script_steps(files: Files, path: str) -> Iterator[JobStep]:
    """Read a hook that is a shell script, named for its stage."""
    yield _hook_step(path, path.rpartition("/")[2], text_of(files, path))


def _hook_step(path: str, stage: str, script: str) -> JobStep:
    return JobStep(path, stage, script, events=frozenset({stage}))
