"""Records each check of uncommitted work as a try."""

import hashlib
from collections.abc import Callable

from tiergate.authorship import running_agent
from tiergate.config.iterations import IterationSettings
from tiergate.config.model import Config
from tiergate.errors import TiergateError
from tiergate.git.change import Change
from tiergate.iterations import settling
from tiergate.iterations.guards import latest_attempt
from tiergate.iterations.model import Session, Try, Watch, new_id, now, storable
from tiergate.iterations.store import Store
from tiergate.iterations.tables import Tables, oldest_kept
from tiergate.model import Attempt, Decision, Effect, Verdict

_WAIT_SECONDS = 2.0
_FILES_WATCHED = 50


def record(
    change: Change,
    config: Config,
    verdict: Verdict,
    *,
    agent: str | None = None,
    count_repeats: bool = False,
) -> Verdict:
    """Return the verdict with its attempt filled in, or with a note on why it is not.

    Content that the last try also judged is that same try, unless `count_repeats` is set.
    """
    if not (config.iterations.record and change.kind in ("staged", "worktree") and change.files):
        return verdict
    notes = list(verdict.notes)
    attempt = None
    try:
        attempt = _record(change, config, verdict, agent, count_repeats, notes.append)
    except Exception as error:  # whatever goes wrong with the record, the verdict stands
        cause = str(error) if isinstance(error, TiergateError) else repr(error)
        notes.append(f"This try was not recorded: {cause}")
    return verdict._replace(attempt=attempt, notes=tuple(notes))


def _record(
    change: Change,
    config: Config,
    verdict: Verdict,
    agent: str | None,
    count_repeats: bool,
    warn: Callable[[str], None],
) -> Attempt:
    repository, settings = change.repository, config.iterations
    store = Store(repository.state_dir, wait_seconds=_WAIT_SECONDS, warn=warn)
    name = agent or running_agent(config) or next(filter(None, repository.user()), "unknown")
    ref = settling.current_ref(repository)
    unused = Watch(new_id(), settling.repository_key(repository), storable(name), ref)
    ended = settling.find_ended(
        store, repository, at=now(), idle_minutes=settings.idle_minutes, checking=(ref, change)
    )
    files = _changed_files(change)
    content = hashlib.sha256(ascii(files).encode()).hexdigest()
    faulty = {finding.path for finding in verdict.findings if finding.effect is Effect.VIOLATED}
    sample = dict(sorted(files, key=lambda file: file[0] not in faulty)[:_FILES_WATCHED])

    def add_try(tables: Tables) -> Attempt:
        settling.save_ended(tables, ended)
        latest = _as_try(verdict)
        watch, session = _open_session(tables, unused, settings, latest.at)
        if watch.content == content and not count_repeats:
            session = session._replace(tries=session.tries[:-1])
        session = session.with_try(latest)
        if latest.passed:
            watch = watch._replace(base=change.base, passed_files=sample, rejected_files=None)
        else:
            watch = watch._replace(rejected_base=change.base, rejected_files=sample)
        tables.save(session, unchanged_tries=len(session.tries) - 1)
        tables.save_watch(watch._replace(content=content))
        return latest_attempt(session)

    return store.write(add_try)


def _open_session(
    tables: Tables, unused: Watch, settings: IterationSettings, at: int
) -> tuple[Watch, Session]:
    """Return the open session of this agent and ref, or a new one under the `unused` watch."""
    for watch, session in tables.watched(unused.repository):
        if (watch.agent, watch.ref) == (unused.agent, unused.ref):
            return watch, session
    tables.delete_idle_since(oldest_kept(settings.retention_days, at))
    return unused, Session(
        id=unused.session,
        agent=unused.agent,
        started=at,
        updated=at,
        max_iterations=settings.max_iterations,
        circuit_breaker=settings.circuit_breaker,
        task=unused.ref.removeprefix("refs/heads/"),
    )


def _changed_files(change: Change) -> list[tuple[str, str | None]]:
    """List each path whose content changed with its new blob id, however renames were paired."""
    before = {file.old_path: file.old_blob for file in change.files if file.old_path}
    after = {file.new_path: file.new_blob for file in change.files if file.new_path}
    paths = sorted(before.keys() | after.keys())
    return [(path, after.get(path)) for path in paths if before.get(path) != after.get(path)]


def _as_try(verdict: Verdict) -> Try:
    passed = verdict.decision is not Decision.REJECT
    violated = {finding.code for finding in verdict.findings if finding.effect is Effect.VIOLATED}
    waived = {finding.code for finding in verdict.findings if finding.effect is Effect.WAIVED}
    if not passed:
        violated.update(verdict.reason_codes)
    return Try(now(), passed, tuple(sorted(violated)), tuple(sorted(waived)))
