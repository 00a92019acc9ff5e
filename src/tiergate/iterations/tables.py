"""Sessions as rows. A change to the tables, or a new outcome, needs a new format version."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tiergate.iterations.model import DAY, Outcome, Session, Try, Watch

SCHEMA = {
    "sessions": """CREATE TABLE sessions (
        id TEXT PRIMARY KEY, agent TEXT NOT NULL,
        started INTEGER NOT NULL, updated INTEGER NOT NULL,
        max_iterations INTEGER NOT NULL, circuit_breaker INTEGER NOT NULL,
        task TEXT NOT NULL, type TEXT NOT NULL, complexity TEXT NOT NULL,
        promises TEXT NOT NULL, promise_met TEXT NOT NULL, outcome TEXT)""",
    "sessions_by_age": "CREATE INDEX sessions_by_age ON sessions (updated)",
    "tries": """CREATE TABLE tries (
        session TEXT NOT NULL, number INTEGER NOT NULL, at INTEGER NOT NULL,
        passed INTEGER NOT NULL, violated TEXT NOT NULL, waived TEXT NOT NULL,
        PRIMARY KEY (session, number)) WITHOUT ROWID""",
    "watches": """CREATE TABLE watches (
        session TEXT PRIMARY KEY, repository TEXT NOT NULL, agent TEXT NOT NULL, ref TEXT NOT NULL,
        content TEXT NOT NULL, base TEXT, passed_files TEXT NOT NULL)""",
}
# The statements that lead from each format version to the next. SCHEMA is version 1.
MIGRATIONS = {
    1: (
        "ALTER TABLE watches ADD COLUMN rejected_base TEXT",
        "ALTER TABLE watches ADD COLUMN rejected_files TEXT NOT NULL DEFAULT 'null'",
    ),
}
_JSON_COLUMNS = ("passed_files", "rejected_files")
_SELECTED = """(:agent IS NULL OR agent = :agent) AND (:type IS NULL OR type = :type)
    AND (:complexity IS NULL OR complexity = :complexity) AND started >= :started_since"""


class DamagedError(Exception):
    """The file opens, but holds what tiergate would not have written."""


class Selection(NamedTuple):
    agent: str | None = None
    type: str | None = None
    complexity: str | None = None
    started_since: int = 0


def oldest_kept(retention_days: int, at: int) -> int:
    """Return the time before which a session's last activity makes it expire."""
    return max(0, at - retention_days * DAY) if retention_days else 0


class Tables:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def session(self, session_id: str) -> Session | None:
        found = self._sessions("id = :id", {"id": session_id})
        return found[0] if found else None

    def sessions(self, selection: Selection) -> list[Session]:
        """Return the selected sessions in the order of their last activity."""
        return self._sessions(_SELECTED, selection._asdict())

    def save(self, session: Session, *, unchanged_tries: int = 0) -> None:
        """Write a session, and its tries after the first `unchanged_tries`."""
        self._connection.execute(
            """REPLACE INTO sessions VALUES (:id, :agent, :started, :updated, :max_iterations,
            :circuit_breaker, :task, :type, :complexity, :promises, :promise_met, :outcome)""",
            session._asdict() | {"promises": json.dumps(session.promises)},
        )
        self._connection.executemany(
            "REPLACE INTO tries VALUES (?, ?, ?, ?, ?, ?)",
            (
                (session.id, number, at, passed, json.dumps(violated), json.dumps(waived))
                for number, (at, passed, violated, waived) in enumerate(
                    session.tries[unchanged_tries:], unchanged_tries + 1
                )
            ),
        )
        if session.outcome:
            self._connection.execute("DELETE FROM watches WHERE session = ?", (session.id,))

    def delete_idle_since(self, cutoff: int) -> None:
        expired = "SELECT id FROM sessions WHERE updated < ?"
        self._connection.execute(f"DELETE FROM tries WHERE session IN ({expired})", (cutoff,))
        self._connection.execute(f"DELETE FROM watches WHERE session IN ({expired})", (cutoff,))
        self._connection.execute("DELETE FROM sessions WHERE updated < ?", (cutoff,))

    def watched(self, repository: str) -> list[tuple[Watch, Session]]:
        """Return the open sessions of checks in one repository."""
        where = {"repository": repository}
        mine = "FROM watches WHERE repository = :repository"
        sessions = {
            each.id: each for each in self._sessions(f"id IN (SELECT session {mine})", where)
        }
        rows = self._connection.execute(f"SELECT * {mine}", where).fetchall()
        try:
            watches = [_watch(row) for row in rows]
            return [(watch, sessions[watch.session]) for watch in watches]
        except (ValueError, TypeError, KeyError) as error:
            raise DamagedError(f"an open session cannot be read: {error}") from error

    def save_watch(self, watch: Watch) -> None:
        columns = watch._asdict().items()
        self._connection.execute(
            "REPLACE INTO watches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [json.dumps(value) if name in _JSON_COLUMNS else value for name, value in columns],
        )

    def _sessions(self, condition: str, values: dict[str, Any]) -> list[Session]:
        chosen = f"FROM sessions WHERE {condition}"
        tries: dict[str, list[Try]] = defaultdict(list)
        try:
            for session, at, passed, violated, waived in self._connection.execute(
                f"""SELECT session, at, passed, violated, waived FROM tries
                WHERE session IN (SELECT id {chosen}) ORDER BY session, number""",
                values,
            ):
                tries[session].append(Try(at, bool(passed), _words(violated), _words(waived)))
            rows = self._connection.execute(f"SELECT * {chosen} ORDER BY updated, rowid", values)
            return [_session(row, tries[row[0]]) for row in rows]
        except (ValueError, TypeError) as error:
            raise DamagedError(f"a session cannot be read: {error}") from error


def _watch(row: Sequence[Any]) -> Watch:
    """A store of version 1 that has only been read lacks the last columns."""
    columns = zip(Watch._fields, row, strict=False)
    return Watch(
        *(json.loads(value) if name in _JSON_COLUMNS else value for name, value in columns)
    )


def _session(row: Sequence[Any], tries: list[Try]) -> Session:
    *plain, promises, promise_met, outcome = row
    ending = Outcome(outcome) if outcome else None
    return Session._make((*plain, _words(promises), promise_met, ending, tuple(tries)))


@lru_cache(maxsize=1024)
def _words(stored: str) -> tuple[str, ...]:
    return tuple(json.loads(stored))
