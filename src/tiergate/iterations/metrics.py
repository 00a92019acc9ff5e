"""The figures of the report. Field names are the keys of its JSON."""

import datetime
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from tiergate.iterations.effectiveness import RuleEffectiveness, rule_effectiveness
from tiergate.iterations.guards import Guard, ever_tripped
from tiergate.iterations.model import DAY, Outcome, Session

Trend = Literal["improving", "declining", "stable", "insufficient_data"]
OPEN = "open"
_TREND_WINDOW = 5
_TREND_MARGIN = 0.1
_EPOCH = datetime.date(1970, 1, 1)


@dataclass(frozen=True)
class Rates:
    """A rate or an average is None when there is nothing to take it over."""

    total_sessions: int
    success_rate: float | None  # of the ended sessions
    completion_rate: float | None  # of the ended sessions that were not reassigned
    average_iterations_to_completion: float | None


@dataclass(frozen=True)
class IterationMetrics:
    average_iterations_to_completion: float | None
    success_rate_by_iteration_count: dict[int, float]
    safety_guard_triggers: dict[str, int]
    iteration_completion_rate: float
    total_iteration_sessions: int
    total_iterations_run: int
    average_duration_per_iteration: float | None  # milliseconds


@dataclass(frozen=True)
class Bar:
    """The ended sessions that took one number of tries."""

    tries: int
    sessions: int
    successes: int


@dataclass(frozen=True)
class Promise:
    promised: int
    met: int


@dataclass(frozen=True)
class Figures:
    """Everything reported about one agent, or about all together."""

    total_sessions: int
    outcomes: dict[str, int]
    success_rate: float | None
    completion_rate: float | None
    by_type: dict[str, Rates]
    by_complexity: dict[str, Rates]
    recent_trend: Trend
    iteration_metrics: IterationMetrics | None
    histogram: tuple[Bar, ...]
    weekly_trend: dict[str, Rates]  # by the Monday (UTC) of the week in which a session started
    promises: dict[str, Promise]
    rule_effectiveness: dict[str, RuleEffectiveness]


def measure(sessions: Sequence[Session]) -> Figures:
    """Work out the figures of sessions given in the order of their last activity."""
    rates = _rates(sessions)
    outcomes = Counter(session.outcome or OPEN for session in sessions)
    histogram = _histogram(sessions)
    return Figures(
        total_sessions=len(sessions),
        outcomes={str(name): outcomes[name] for name in (*Outcome, OPEN)},
        success_rate=rates.success_rate,
        completion_rate=rates.completion_rate,
        by_type=_rates_by(sessions, lambda session: session.type),
        by_complexity=_rates_by(sessions, lambda session: session.complexity),
        recent_trend=_trend(sessions),
        iteration_metrics=_iteration_metrics(sessions, rates, histogram),
        histogram=histogram,
        weekly_trend=_rates_by(sessions, _week),
        promises=_promises(sessions),
        rule_effectiveness=rule_effectiveness(sessions),
    )


def grouped(sessions: Iterable[Session], key: Callable[[Session], str]) -> dict[str, list[Session]]:
    """Group sessions by a label, in the labels' order, leaving out those that have none."""
    groups = defaultdict(list)
    for session in sessions:
        groups[key(session)].append(session)
    return {label: groups[label] for label in sorted(groups) if label}


def _succeeded(session: Session) -> bool:
    return session.outcome is Outcome.SUCCESS


def _mean(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None


def _rates(sessions: Sequence[Session]) -> Rates:
    ended = [session for session in sessions if session.outcome]
    kept = [session for session in ended if session.outcome is not Outcome.REASSIGNED]
    return Rates(
        total_sessions=len(sessions),
        success_rate=_mean([_succeeded(session) for session in ended]),
        completion_rate=_mean([_succeeded(session) for session in kept]),
        average_iterations_to_completion=_mean(
            [len(session.tries) for session in ended if _succeeded(session) and session.tries]
        ),
    )


def _rates_by(sessions: Sequence[Session], key: Callable[[Session], str]) -> dict[str, Rates]:
    return {label: _rates(group) for label, group in grouped(sessions, key).items()}


def _week(session: Session) -> str:
    day = _EPOCH + datetime.timedelta(session.started // DAY)
    return (day - datetime.timedelta(day.weekday())).isoformat()


def _trend(sessions: Sequence[Session]) -> Trend:
    results = [_succeeded(session) for session in sessions if session.outcome]
    if len(results) < 2 * _TREND_WINDOW:
        return "insufficient_data"
    newest, earlier = results[-_TREND_WINDOW:], results[-2 * _TREND_WINDOW : -_TREND_WINDOW]
    difference = (sum(newest) - sum(earlier)) / _TREND_WINDOW
    if difference > _TREND_MARGIN:
        return "improving"
    return "declining" if difference < -_TREND_MARGIN else "stable"


def _histogram(sessions: Sequence[Session]) -> tuple[Bar, ...]:
    ended = Counter(len(session.tries) for session in sessions if session.outcome and session.tries)
    successes = Counter(len(session.tries) for session in sessions if _succeeded(session))
    return tuple(Bar(tries, ended[tries], successes[tries]) for tries in sorted(ended))


def _iteration_metrics(
    sessions: Sequence[Session], rates: Rates, histogram: Sequence[Bar]
) -> IterationMetrics | None:
    tries = sum(len(session.tries) for session in sessions)
    if not tries:
        return None
    tripped = Counter(guard for session in sessions for guard in ever_tripped(session))
    gaps = [
        max(0, later.at - earlier.at)  # clocks get set back
        for session in sessions
        for earlier, later in itertools.pairwise(session.tries)
    ]
    return IterationMetrics(
        average_iterations_to_completion=rates.average_iterations_to_completion,
        success_rate_by_iteration_count={
            bar.tries: bar.successes / bar.sessions for bar in histogram
        },
        safety_guard_triggers={str(guard): tripped[guard] for guard in Guard},
        iteration_completion_rate=sum(map(_succeeded, sessions)) / len(sessions),
        total_iteration_sessions=len(sessions),
        total_iterations_run=tries,
        average_duration_per_iteration=_mean(gaps),
    )


def _promises(sessions: Sequence[Session]) -> dict[str, Promise]:
    promised = Counter(word for session in sessions for word in session.promises)
    met = Counter(session.promise_met for session in sessions if session.promise_met)
    return {word: Promise(promised[word], met[word]) for word in sorted(promised | met)}
