"""Sessions and their tries. Times are milliseconds since the epoch."""

import os
import time
from enum import StrEnum
from typing import NamedTuple

MINUTE = 60_000
DAY = 24 * 60 * MINUTE


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    BLOCKED = "blocked"
    REASSIGNED = "reassigned"
    ABANDONED = "abandoned"
    BYPASSED = "bypassed"  # what was rejected was committed anyway


class Try(NamedTuple):
    at: int
    passed: bool
    violated: tuple[str, ...] = ()  # rule codes
    waived: tuple[str, ...] = ()


class Session(NamedTuple):
    """The tries at one task. It is open until it has an outcome."""

    id: str
    agent: str
    started: int
    updated: int  # the latest try, or the end
    max_iterations: int
    circuit_breaker: int
    task: str = ""
    type: str = ""
    complexity: str = ""
    promises: tuple[str, ...] = ()
    promise_met: str = ""
    outcome: Outcome | None = None
    tries: tuple[Try, ...] = ()

    def with_try(self, latest: Try) -> "Session":
        return self._replace(tries=(*self.tries, latest), updated=latest.at)


class Watch(NamedTuple):
    """What ties an open session of checks to a branch. It never leaves this machine."""

    session: str
    repository: str  # several can share one state folder
    agent: str
    ref: str
    content: str = ""  # a digest of what the latest try judged
    base: str | None = None  # the commit under the latest passed try
    passed_files: dict[str, str | None] | None = None  # some of that try's paths, with blob ids
    rejected_base: str | None = None  # the same two for the latest try, if it was rejected
    rejected_files: dict[str, str | None] | None = None


def now() -> int:
    return time.time_ns() // 1_000_000


def new_id() -> str:
    """Return an id that stays unique when the records of many machines are pooled."""
    return os.urandom(8).hex()


def storable(text: str) -> str:
    """Spell out the bytes of a name that are no UTF-8, which SQLite would refuse."""
    return text.encode("utf-8", "backslashreplace").decode()
