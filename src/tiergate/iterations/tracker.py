"""Records the tries of any loop, and reports on them: `tiergate iterations` from Python."""

import math
import os
import warnings
from collections.abc import Callable, Iterable

from tiergate.config.iterations import IterationSettings
from tiergate.config.load import config_at
from tiergate.errors import GitError, UsageError
from tiergate.git.repository import Repository
from tiergate.iterations import exchange, settling
from tiergate.iterations.guards import latest_attempt
from tiergate.iterations.model import DAY, Outcome, Session, Try, new_id, now, storable
from tiergate.iterations.store import Store, StoreError
from tiergate.iterations.summary import IterationReport, summarise
from tiergate.iterations.tables import Selection, Tables, oldest_kept
from tiergate.model import Attempt

_WAIT_SECONDS = 30.0


class Tracker:
    """The sessions of the repository at `repo`, or outside one, those in $TIERGATE_HOME.

    It holds nothing open, so threads and processes may share it.
    """

    def __init__(
        self,
        repo: str | os.PathLike[str] = ".",
        *,
        config: str | None = None,
        warn: Callable[[str], None] = warnings.warn,
    ) -> None:
        self._root: str | None = None
        self._warn = warn
        try:
            repository = Repository.discover(os.fspath(repo))
        except GitError:
            if config or not (home := os.environ.get("TIERGATE_HOME")):
                raise
            folder, self.settings = os.path.abspath(home), IterationSettings()
        else:
            with repository:
                self._root, folder = repository.root, repository.state_dir
                self.settings = config_at(repository, path=config).iterations
        self._store = Store(folder, wait_seconds=_WAIT_SECONDS, warn=warn)

    def start(
        self,
        agent: str,
        *,
        task: str = "",
        type: str = "",
        complexity: str = "",
        max_iterations: int | None = None,
        circuit_breaker: int | None = None,
        promises: Iterable[str] = (),
    ) -> str:
        """Open a session and return its id. Limits that are not given come from the config."""
        if not agent.strip():
            raise UsageError("a session needs the name of its agent, and this one is empty")
        settings, at = self.settings, now()
        session = Session(
            id=new_id(),
            agent=storable(agent),
            started=at,
            updated=at,
            max_iterations=_limit("max iterations", max_iterations, settings.max_iterations),
            circuit_breaker=_limit("circuit breaker", circuit_breaker, settings.circuit_breaker),
            task=storable(task),
            type=storable(type),
            complexity=storable(complexity),
            promises=_distinct(promises),
        )

        def begin(tables: Tables) -> None:
            tables.delete_idle_since(oldest_kept(settings.retention_days, at))
            tables.save(session)

        self._store.write(begin)
        return session.id

    def next(self, session_id: str, *, passed: bool, rules: Iterable[str] = ()) -> Attempt:
        """Record a try, with the rules or checks that it broke. See `.escalate` of the answer."""
        violated = _distinct(rules)

        def add(tables: Tables) -> Attempt:
            session = _open_session(tables, session_id).with_try(Try(now(), passed, violated))
            tables.save(session, unchanged_tries=len(session.tries) - 1)
            return latest_attempt(session)

        return self._store.write(add)

    def finish(self, session_id: str, outcome: str, *, promise: str = "") -> Session:
        """End a session, naming the promise that it met, if any."""
        if outcome not in list(Outcome):
            raise UsageError(f"{outcome!r} is not an outcome: use one of {', '.join(Outcome)}")

        def end(tables: Tables) -> Session:
            session = _open_session(tables, session_id)._replace(
                outcome=Outcome(outcome), promise_met=storable(promise), updated=now()
            )
            tables.save(session, unchanged_tries=len(session.tries))
            return session

        return self._store.write(end)

    def sessions(
        self,
        *,
        agent: str | None = None,
        since_days: float | None = None,
        type: str | None = None,
        complexity: str | None = None,
    ) -> list[Session]:
        """Return the sessions that match every filter given, the most recently active last."""
        labels = (None if text is None else storable(text) for text in (agent, type, complexity))
        selection = Selection._make((*labels, _days_ago(since_days)))
        self._settle()
        return self._store.read(lambda tables: tables.sessions(selection))

    def report(
        self,
        *,
        agent: str | None = None,
        since_days: float | None = None,
        type: str | None = None,
        complexity: str | None = None,
    ) -> IterationReport:
        sessions = self.sessions(
            agent=agent, since_days=since_days, type=type, complexity=complexity
        )
        filters = {"agent": agent, "since_days": since_days, "type": type, "complexity": complexity}
        return summarise(sessions, {key: kept for key, kept in filters.items() if kept is not None})

    def export_lines(self) -> list[str]:
        """Return every session as a line of JSON, with its newline."""
        return [exchange.to_line(session) for session in self.sessions()]

    def import_lines(self, lines: Iterable[str], *, name: str = "input") -> exchange.Imported:
        """Merge exported lines into the store: all of them, or none if one is not valid."""
        return self.merge(exchange.from_lines(lines, name))

    def merge(self, sessions: Iterable[Session]) -> exchange.Imported:
        """Add sessions from elsewhere. Of two copies of one, that which went further is kept."""
        incoming = list(sessions)  # read before the lock is taken
        cutoff = oldest_kept(self.settings.retention_days, now())
        return self._store.write(lambda tables: exchange.merge(tables, incoming, cutoff))

    def _settle(self) -> None:
        if self._root is None:
            return
        with Repository.discover(self._root) as repository:
            ended = settling.find_ended(
                self._store, repository, at=now(), idle_minutes=self.settings.idle_minutes
            )
        if ended:
            try:
                self._store.write(lambda tables: settling.save_ended(tables, ended))
            except StoreError as error:
                self._warn(f"Some sessions that are over still count as open: {error}")


def _open_session(tables: Tables, session_id: str) -> Session:
    session = tables.session(storable(session_id))
    if session is None:
        raise UsageError(
            f"unknown session {session_id!r}. Use the id that `tiergate iterations start` "
            "printed, in the same repository."
        )
    if session.outcome:
        raise UsageError(
            f"session {session_id!r} has already finished ({session.outcome}). "
            "Begin another with `tiergate iterations start`."
        )
    return session


def _limit(name: str, given: int | None, default: int) -> int:
    limit = default if given is None else given
    if not 1 <= limit <= exchange.LARGEST_NUMBER:
        raise UsageError(f"{name} must be from 1 to {exchange.LARGEST_NUMBER}, not {limit}")
    return limit


def _distinct(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(storable, [words] if isinstance(words, str) else words)))


def _days_ago(days: float | None) -> int:
    if days is None:
        return 0
    if not 0 <= days < math.inf:
        raise UsageError(f"the number of days must be 0 or more, not {days}")
    return int(max(0, now() - days * DAY))
