"""Runs the detectors over commits."""

import contextlib
from collections.abc import Collection, Iterator, Sequence

from tiergate.config.history import HistorySettings
from tiergate.config.model import Config
from tiergate.git.change import Change
from tiergate.git.commit_diffs import CommitDiffs
from tiergate.git.snapshot import Snapshot
from tiergate.history.context import Context
from tiergate.history.detectors import drift, logging_only
from tiergate.history.model import DETECTORS, Commit, Detector, HistoryFinding
from tiergate.history.scope import Scope, declared_scope, governed_commits
from tiergate.history.sessions import by_author, split_at_gaps


def enabled_detectors(settings: HistorySettings) -> tuple[Detector, ...]:
    return tuple(name for name in DETECTORS if getattr(settings, name))


@contextlib.contextmanager
def open_context(
    config: Config,
    newest: Snapshot,
    commits: Sequence[Commit],
    *,
    scope: Scope | None = None,
    pending: Change | None = None,
    messages_only: bool = False,
) -> Iterator[Context]:
    """A scope that is given governs every commit; without one, the branch's own is looked up."""
    repository, governed = newest.repository, None
    if scope is None and (scope := declared_scope(repository)):
        governed = governed_commits(repository, scope)
    diffs = CommitDiffs(repository, commits, pending=pending, messages_only=messages_only)
    with contextlib.closing(diffs):
        yield Context(config, newest, diffs, scope, governed)


def detect(
    commits: Sequence[Commit], context: Context, detectors: Collection[Detector]
) -> list[HistoryFinding]:
    # The gate's hook needs neither of these, and the claims' patterns are slow to compile.
    from tiergate.history.detectors import claims
    from tiergate.history.detectors.amnesia import Amnesia

    amnesia = Amnesia(context)
    findings: list[HistoryFinding] = []
    for own in by_author(commits):
        sessions = split_at_gaps(own, context.settings.session_gap_minutes)
        # Those that read lines go first: a commit's file list then comes with its patch.
        if "context_amnesia" in detectors:
            findings += amnesia.detect(own)
        if "logging_only" in detectors:
            findings += (f for session in sessions for f in logging_only.detect(session, context))
        if "instruction_drift" in detectors:
            findings += (f for session in sessions for f in drift.detect(session, context))
        if "tests_passing_lie" in detectors:
            findings += claims.detect(own, context)
    return findings
