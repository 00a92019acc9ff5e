"""The four guards that tell a stuck loop from one that is getting somewhere."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from tiergate.iterations.model import Session
from tiergate.model import Attempt

_TRIES_FOR_REGRESSION = 3
_TRIES_FOR_THRASHING = 4


class Guard(StrEnum):
    MAX_ITERATIONS = "max_iterations"
    CIRCUIT_BREAKER = "circuit_breaker"
    QUALITY_REGRESSION = "quality_regression"
    THRASHING = "thrashing"


class _Tally(NamedTuple):
    tries: int
    passes: int
    failures_in_a_row: int
    flips: int


def ever_tripped(session: Session) -> set[Guard]:
    """Return the guards that tripped at any try, even if the session then recovered."""
    return {guard for tally in _tallies(session) for guard in _tripped(session, tally)}


def latest_attempt(session: Session) -> Attempt:
    """Say whether to go on after the session's latest try, and if not, why."""
    *_, tally = _tallies(session)
    guards = tuple(_tripped(session, tally))
    message = ""
    if guards:
        reasons = "; ".join(_reason(guard, tally) for guard in guards)
        failing = _what_failed(session, tally.failures_in_a_row)
        message = f"{reasons}.{failing} Stop and ask a person before trying again."
    return Attempt(session.id, tally.tries, bool(guards), tuple(map(str, guards)), message)


def _tallies(session: Session) -> Iterator[_Tally]:
    passes = failures_in_a_row = flips = 0
    previous = None
    for number, current in enumerate(session.tries, 1):
        passes += current.passed
        failures_in_a_row = 0 if current.passed else failures_in_a_row + 1
        flips += previous is not None and previous != current.passed
        previous = current.passed
        yield _Tally(number, passes, failures_in_a_row, flips)


def _tripped(session: Session, tally: _Tally) -> Iterator[Guard]:
    if tally.tries >= session.max_iterations and not tally.passes:
        yield Guard.MAX_ITERATIONS
    if tally.failures_in_a_row >= session.circuit_breaker:
        yield Guard.CIRCUIT_BREAKER
    if tally.tries >= _TRIES_FOR_REGRESSION and tally.passes and tally.failures_in_a_row:
        yield Guard.QUALITY_REGRESSION
    if tally.tries >= _TRIES_FOR_THRASHING and tally.flips * 2 > tally.tries - 1:
        yield Guard.THRASHING


def _reason(guard: Guard, tally: _Tally) -> str:
    match guard:
        case Guard.MAX_ITERATIONS:
            return f"max iterations: no pass by try {tally.tries}"
        case Guard.CIRCUIT_BREAKER:
            return f"circuit breaker: failed {tally.failures_in_a_row} in a row"
        case Guard.QUALITY_REGRESSION:
            return "quality regression: an earlier try passed and this one failed"
        case Guard.THRASHING:
            return f"thrashing: {tally.flips} flips between pass and fail in {tally.tries} tries"


def _what_failed(session: Session, failures_in_a_row: int) -> str:
    failures = [set(each.violated) for each in session.tries[-failures_in_a_row:]]
    if not failures_in_a_row or not any(failures):
        return ""
    if failures_in_a_row > 1 and (every_time := set.intersection(*failures)):
        return f" Kept failing: {', '.join(sorted(every_time))}."
    return f" Failed on: {', '.join(sorted(set.union(*failures)))}."
