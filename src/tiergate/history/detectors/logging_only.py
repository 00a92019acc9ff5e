"""A debugging loop: commit after commit that adds nothing but logging."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import takewhile

from tiergate.history.context import Context
from tiergate.history.log_lines import LogLines
from tiergate.history.model import Commit, HistoryFinding, Session
from tiergate.history.subjects import mention

_ADVICE = "Look for the cause before adding more: reproduce it in a test, then remove the logging."
_EMERGENCY_ADVICE = "Stop: more logging is not finding it. Go back to the last good commit."


def detect(session: Session, context: Context) -> Iterator[HistoryFinding]:
    """Yield a finding for each commit of each loop."""
    shortest = context.settings.logging_commits
    judge = _LoggingDetector(context)
    # Only a commit in a long enough run of suspects is worth parsing.
    for suspects in _runs(session, cache(judge.suspects), shortest):
        for loop in _runs(suspects, cache(judge.confirms), shortest):
            if judge.piles_up(loop):
                yield from _findings(loop, context)


def detect_last(session: Session, context: Context) -> list[HistoryFinding]:
    """Judge only the session's last commit, reading no further back than its loop goes."""
    if len(session) < context.settings.logging_commits:
        return []
    judge = _LoggingDetector(context)
    loop = list(takewhile(lambda c: judge.suspects(c) and judge.confirms(c), reversed(session)))
    is_loop = len(loop) >= context.settings.logging_commits and judge.piles_up(loop)
    return _findings(loop[::-1], context)[-1:] if is_loop else []


class _LoggingDetector:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._lines = LogLines(context.repository, context.role_of, context.settings)

    def suspects(self, commit: Commit) -> bool:
        patches = self._context.diffs.patches(commit)
        if patches is None:
            return bool(mention(commit.subject.text, self._context.settings.logging_words))
        return self._lines.may_dominate(patches)

    def confirms(self, suspect: Commit) -> bool:
        patches = self._context.diffs.patches(suspect)
        return patches is None or self._lines.dominate(patches)

    def piles_up(self, run: Sequence[Commit]) -> bool:
        """Commits that only reword logging, or change its level, are upkeep and not debugging."""
        diffs = [self._context.diffs.patches(commit) for commit in run]
        return None in diffs or sum(self._lines.growth(patches or ()) for patches in diffs) > 0


def _runs(
    commits: Sequence[Commit], test: Callable[[Commit], bool], shortest: int
) -> Iterator[Sequence[Commit]]:
    """Yield each run of at least `shortest` that pass. Where none does, few are even tested."""
    start = 0
    while start + shortest <= len(commits):
        end = start + shortest
        failed = next((at for at in reversed(range(start, end)) if not test(commits[at])), None)
        if failed is None:
            failed = end + len(list(takewhile(test, commits[end:])))
            yield commits[start:failed]
        start = failed + 1


def _findings(loop: Sequence[Commit], context: Context) -> list[HistoryFinding]:
    emergency = len(loop) >= context.settings.logging_emergency_commits
    inferred = any(commit.sha in context.diffs.without_lines for commit in loop)
    summary = f"{len(loop)} logging-only commits in a row"
    return [
        HistoryFinding(
            "logging_only",
            "logging_loop",
            commit,
            summary if commit is loop[-1] else f"number {position + 1} of {summary}",
            _EMERGENCY_ADVICE if emergency else _ADVICE,
            related=tuple(loop[max(0, position - 2) : position]),
            paths=tuple(file.path for file in context.diffs.files(commit) or ()),
            inferred=inferred,
            emergency=emergency,
        )
        for position, commit in enumerate(loop)
    ]
