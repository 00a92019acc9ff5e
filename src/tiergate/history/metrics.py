"""Velocity, rework, trust, spiral duration and flow.

All arithmetic is exact, so that a value on a boundary is rated and rounded as on paper.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from operator import ge, gt, lt

from tiergate.config.history import HistorySettings
from tiergate.history.model import Commit, Measures, Metric, Rating, Spiral
from tiergate.history.sessions import by_author, split_at_gaps
from tiergate.history.subjects import TYPES, Subject, mention, words_of

MINUTES_PER_COMMIT = 10
_LONE_COMMIT_MINUTES = 6
_MINUTES_PER_FIX = 5
_SHORTEST_TELLING_WORD = 5  # letters; a shorter word does not identify a component
_NO_PATTERN = "OTHER"

_RATINGS: tuple[Rating, ...] = ("elite", "high", "medium", "low")
# For each metric: its unit, and what makes it elite, high and medium.
_SCALES = {
    "velocity": ("commits/hour", ((gt, 5), (ge, 3), (ge, 1))),
    "rework": ("%", ((lt, 30), (lt, 50), (lt, 70))),
    "trust": ("%", ((gt, 95), (ge, 80), (ge, 60))),
    "spiral_duration": ("min", ((lt, 15), (lt, 30), (lt, 60))),
    "flow": ("%", ((gt, 90), (ge, 75), (ge, 50))),
}
_STOP_WORDS = (
    *TYPES,
    *("add", "update", "change", "remove", "delete", "improve", "handle", "use", "make", "move"),
    *("rename", "function", "method", "file", "module", "code", "error", "issue", "bug", "type"),
    *("hotfix", "bugfix"),
)


def measure(commits: Sequence[Commit], settings: HistorySettings) -> Measures:
    """Measure commits that are in author-date order."""
    if not commits:
        metrics = {name: Metric(0, "medium", unit) for name, (unit, _) in _SCALES.items()}
        return Measures(metrics, _overall(metrics), 0, False, (), {}, 0, {})
    authors = by_author(commits)
    active, floor_applied = _active_minutes(authors, settings)
    spirals = [spiral for own in authors for spiral in _spirals(own, settings)]
    spirals.sort(key=lambda spiral: spiral.commits[0].time)
    patterns = Counter(spiral.pattern for spiral in spirals for _ in spiral.commits)
    types = Counter(commit.subject.type for commit in commits)
    spiral_minutes = sum(spiral.minutes for spiral in spirals)
    debugging = spiral_minutes + _MINUTES_PER_FIX * (types["fix"] - patterns.total())
    mended = sum(_is_mended(*pair, settings) for own in authors for pair in pairwise(own))
    values = {
        "velocity": Fraction(60 * len(commits), active),
        "rework": _percent(types["fix"], len(commits)),
        "trust": _percent(len(commits) - mended, len(commits)),
        "spiral_duration": Fraction(spiral_minutes, len(spirals) or 1),
        "flow": _percent(max(0, active - debugging), active),
    }
    metrics = {name: rate(name, value) for name, value in values.items()}
    if len(commits) == 1:
        metrics["velocity"] = metrics["velocity"]._replace(value=0, rating="medium")
    return Measures(
        metrics=metrics,
        overall=_overall(metrics),
        active_hours=_tenths(Fraction(active, 60)),
        floor_applied=floor_applied,
        spirals=tuple(spirals),
        commits_by_pattern=dict(patterns.most_common()),
        patterned_percent=_whole(
            _percent(patterns.total() - patterns[_NO_PATTERN], patterns.total() or 1)
        ),
        commits_by_type=dict(types.most_common()),
    )


def rate(name: str, value: Fraction) -> Metric:
    unit, steps = _SCALES[name]
    level = next((at for at, (holds, bound) in enumerate(steps) if holds(value, bound)), -1)
    return Metric(_tenths(value) if name == "velocity" else _whole(value), _RATINGS[level], unit)


def _overall(metrics: Mapping[str, Metric]) -> str:
    worst_first = _RATINGS[::-1]
    points = sum(worst_first.index(metric.rating) for metric in metrics.values())
    return worst_first[_whole(Fraction(points, len(metrics)))].upper()


def _active_minutes(authors: list[list[Commit]], settings: HistorySettings) -> tuple[int, bool]:
    """Return the active time, and whether the floor raised any author's."""
    if sum(map(len, authors)) == 1:
        return _LONE_COMMIT_MINUTES, False
    total, floor_applied = 0, False
    for own in authors:
        sessions = split_at_gaps(own, settings.session_gap_minutes)
        observed = sum(session[-1].minutes_after(session[0]) for session in sessions)
        floor = MINUTES_PER_COMMIT * len(own)
        total += max(observed, floor)
        floor_applied |= floor > observed
    return total, floor_applied


def _is_mended(commit: Commit, following: Commit, settings: HistorySettings) -> bool:
    return (
        following.is_fix
        and following.minutes_after(commit) < settings.trust_minutes
        and _same_component(commit.subject, following.subject, settings)
    )


def _same_component(first: Subject, second: Subject, settings: HistorySettings) -> bool:
    if first.scope or second.scope:
        return first.scope == second.scope
    shared = set(words_of(first.text)[:5]) & set(words_of(second.text)[:5])
    return any(
        len(word) >= _SHORTEST_TELLING_WORD and not _is_stop_word(word, settings) for word in shared
    )


def _is_stop_word(word: str, settings: HistorySettings) -> bool:
    found = mention(word, _STOP_WORDS + settings.stop_words)
    return found is not None and found[0] == word


def _spirals(own: Sequence[Commit], settings: HistorySettings) -> Iterator[Spiral]:
    for component, run in groupby(own, _component_fixed):
        fixes = tuple(run)
        if component is not None and len(fixes) >= settings.spiral_fixes:
            subjects = "\n".join(fix.subject.text for fix in fixes)
            named = (
                name for name, words in settings.spiral_patterns.items() if mention(subjects, words)
            )
            yield Spiral(component, fixes, next(named, _NO_PATTERN))


def _component_fixed(commit: Commit) -> str | None:
    if not commit.is_fix:
        return None
    words = (word for word in words_of(commit.subject.rest) if len(word) > 2)
    return commit.subject.scope or next(words, "unknown")


def _percent(part: int, whole: int) -> Fraction:
    return Fraction(100 * part, whole)


def _whole(value: Fraction) -> int:
    """Round half up, where `round` would go to the even neighbour."""
    return int(value + Fraction(1, 2))


def _tenths(value: Fraction) -> float:
    return _whole(10 * value) / 10
