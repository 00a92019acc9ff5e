"""Reads a GitLab pipeline: its local includes, what its jobs inherit, and their scripts."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from tiergate.errors import UnreadableError
from tiergate.languages.modules import Files
from tiergate.limits import MAX_CONFIG_VALUES
from tiergate.readers.automation import GITLAB_FILE
from tiergate.readers.automation.documents import (
    Table,
    files_under,
    is_true,
    listed,
    read_document,
    table,
)
from tiergate.readers.automation.steps import PULL_REQUESTS, PUSHES, JobStep

_VARIABLE = re.compile(r"\$\{?(\w+)(?::?-([^}]*))?\}?")


class Pipeline:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._seen: set[str] = set()
        self._inherited: dict[str, Table] = {}
        self._references_left = MAX_CONFIG_VALUES
        self.elsewhere: list[str] = []  # the includes that are not in this repository
        self.paths: dict[str, str] = {}  # the file that has the last word on each job
        self.settings = self._with_includes(GITLAB_FILE)

    def jobs(self) -> Iterator[tuple[str, Table]]:
        for name in self.settings:
            if not name.startswith(".") and name != "default":
                yield name, table(self.settings.get("default")) | self._extended(name)

    def variables(self, job: Table) -> dict[str, str]:
        written = table(self.settings.get("variables")) | table(job.get("variables"))
        return {key: str(table(value).get("value", value)) for key, value in written.items()}

    def script(self, job: Table) -> str:
        """Return what a job runs, with the variables that the pipeline sets filled in."""
        variables = self.variables(job)
        lines = (line for key in ("before_script", "script") for line in self._lines(job.get(key)))
        return _VARIABLE.sub(lambda v: variables.get(v[1], v[2] or v[0]), "\n".join(lines))

    def _with_includes(self, path: str) -> Table:
        """Merge the local includes under a file's own settings."""
        self._seen.add(path)
        try:
            own = dict(read_document(self._files, path))
        except UnreadableError as error:
            raise UnreadableError(f"{path} is {error}") from error
        included: Table = {}
        for include in listed(own.pop("include", None)):
            local = table(include).get("local", include)
            if not isinstance(local, str) or "://" in local or "$" in local:
                self.elsewhere.append(str(include))
                continue
            for file in self._matching(local.lstrip("/"), path):
                if file not in self._seen:
                    included = _merged(included, self._with_includes(file))
        self.paths |= dict.fromkeys(own, path)
        return _merged(included, own)

    def _matching(self, pattern: str, includer: str) -> list[str]:
        pattern = pattern.removeprefix("./")
        if "*" not in pattern:
            if not self._files.is_file(pattern):
                raise UnreadableError(f"{includer} includes {pattern}, which does not exist.")
            return [pattern]
        paths = files_under(self._files, pattern.partition("*")[0].rpartition("/")[0])
        return sorted(
            path
            for path in paths
            if fnmatchcase(path, pattern.replace("**/", "*"))
            and ("**" in pattern or path.count("/") == pattern.count("/"))
        )

    def _extended(self, name: str) -> Table:
        if name not in self._inherited:
            self._inherited[name] = {}  # A job that extends itself inherits nothing more.
            job, inherited = table(self.settings.get(name)), Table()
            for base in map(str, listed(job.get("extends"))):
                inherited = _merged(inherited, self._extended(base))
            self._inherited[name] = _merged(inherited, job)
        return self._inherited[name]

    def _lines(self, script: Any, outer: tuple[Any, ...] = ()) -> Iterator[str]:
        """Flatten a script. `!reference [.job, script]` has been read as a list of two words."""
        self._references_left -= 1
        if self._references_left < 0:
            raise UnreadableError(f"{GITLAB_FILE} has over {MAX_CONFIG_VALUES:,} lines of script.")
        match script:
            case [str(job), str(key)] if key in table(self.settings.get(job)):
                if script not in outer:
                    yield from self._lines(self.settings[job][key], (*outer, script))
            case [*items]:
                for item in items:
                    yield from self._lines(item, outer)
            case str():
                yield script


def may_fail(job: Table) -> bool:
    excused = table(job.get("allow_failure")).get("exit_codes")
    return is_true(job.get("allow_failure")) or "1" in listed(excused)


def rules_of(job: Table) -> list[Table]:
    return [rule for rule in listed(job.get("rules")) if isinstance(rule, dict)]


def why_it_never_starts(job: Table) -> str | None:
    whens = []
    for rule in rules_of(job) or [job]:
        whens.append(str(rule.get("when", job.get("when"))))
        if rule.keys().isdisjoint(("if", "changes", "exists")):
            break  # It always matches, so no later rule is tried.
    return f"when: {min(whens)}" if set(whens) <= {"manual", "never"} else None


def pipeline_steps(files: Files) -> Iterator[JobStep]:
    pipeline = Pipeline(files)
    jobs = dict(pipeline.jobs())
    for name, job in jobs.items():
        if script := pipeline.script(job):
            yield _step(pipeline, name, job)._replace(script=script)
    for include in pipeline.elsewhere:
        # A local job with the name of one that is included changes its settings.
        name = next((n for n in jobs if n in include and "script" not in jobs[n]), "include")
        yield _step(pipeline, name, jobs.get(name, {}))._replace(action=include)


def _step(pipeline: Pipeline, name: str, job: Table) -> JobStep:
    rules = rules_of(job)
    lenient = [rule for rule in rules if may_fail(rule)]
    is_lenient = may_fail(job) or (lenient and len(lenient) == len(rules))
    excuses = ["allow_failure" if is_lenient else None, why_it_never_starts(job)]
    conditions = [f"{key}: {job[key]}" for key in ("only", "except") if key in job]
    conditions += [
        f"rules: {', '.join(f'{key}: {value}' for key, value in rule.items())}"
        for rule in rules
        if rule in lenient or "changes" in rule or rule.get("when") in ("manual", "never")
    ]
    if rules and all("if" in rule for rule in rules):
        conditions.append(f"if: [{', '.join(sorted(str(rule['if']) for rule in rules))}]")
    only = set(map(str, listed(job.get("only"))))
    is_apart = only and only <= {"tags", "schedules", "web"}
    return JobStep(
        pipeline.paths.get(name, GITLAB_FILE),
        name,
        variables=pipeline.variables(job),
        events=frozenset(() if is_apart else (PULL_REQUESTS, PUSHES)),
        excuses=tuple(filter(None, excuses)),
        conditions=tuple(conditions),
        has_pipefail=True,
    )


def _merged(base: Table, over: Table) -> Table:
    return base | {
        key: _merged(table(base.get(key)), value) if isinstance(value, dict) else value
        for key, value in over.items()
    }
