"""Following one author at a time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tiergate.history.model import Commit, Session


def by_author(commits: Iterable[Commit]) -> list[list[Commit]]:
    """Part commits by author, keeping their order."""
    authors = defaultdict(list)
    for commit in commits:
        authors[commit.identity].append(commit)
    return list(authors.values())


def split_at_gaps(commits: Sequence[Commit], gap_minutes: int) -> list[Session]:
    """Cut one author's commits wherever more than `gap_minutes` pass."""
    runs: list[list[Commit]] = []
    for commit in commits:
        if not runs or commit.minutes_after(runs[-1][-1]) > gap_minutes:
            runs.append([])
        runs[-1].append(commit)
    return [tuple(run) for run in runs]


def sessions_of(commits: Iterable[Commit], gap_minutes: int) -> list[Session]:
    """Return every author's sessions, in the order in which they began."""
    sessions = [run for own in by_author(commits) for run in split_at_gaps(own, gap_minutes)]
    return sorted(sessions, key=lambda session: session[0].time)
