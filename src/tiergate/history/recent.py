"""The detectors on a change and on the commits that lead up to it: what the hooks run."""

import os

from tiergate.config.model import Config
from tiergate.git.change import Change
from tiergate.history.cherry_picks import without_cherry_picks
from tiergate.history.detection import detect, enabled_detectors, open_context
from tiergate.history.detectors import drift, logging_only
from tiergate.history.log import DEFAULT_COUNT, pending_commit, read_log, without_bots
from tiergate.history.model import Commit, HistoryFinding, HistoryReport, Session
from tiergate.history.scope import Scope
from tiergate.history.sessions import sessions_of

_BESIDE_A_VERDICT = ("logging_only", "instruction_drift")


def findings_on(change: Change, config: Config, scope: Scope | None) -> list[HistoryFinding]:
    """Return the logging and drift of the change itself, never of what came before it."""
    detectors = [name for name in enabled_detectors(config.history) if name in _BESIDE_A_VERDICT]
    commits = _leading_to(change, config) if detectors else []
    if change.kind != "range":
        sessions = sessions_of(commits, config.history.session_gap_minutes)
        commits = _session_up_to(change.head or "", sessions)
    if not commits:
        return []
    with open_context(config, change.after, commits, scope=scope, pending=change) as context:
        distinct = without_cherry_picks(commits, context)
        if change.kind == "range":
            return detect(distinct, context, detectors)
        session, findings = tuple(distinct), []
        if "logging_only" in detectors:
            findings += logging_only.detect_last(session, context)
        if "instruction_drift" in detectors:
            findings += drift.detect_last(session, context)
    return [finding for finding in findings if finding.commit is commits[-1]]


def report_near(change: Change, config: Config, scope: Scope | None) -> HistoryReport:
    """Run all detectors on a range, or else on the sessions of the change and the last commit."""
    from tiergate.history.assembly import assemble

    commits = _leading_to(change, config)
    if change.kind != "range":
        last = next((commit.sha for commit in reversed(commits) if commit.sha), "")
        sessions = sessions_of(commits, config.history.session_gap_minutes)
        near = {c.sha for s in sessions if any(c.sha in ("", last) for c in s) for c in s}
        commits = [commit for commit in commits if commit.sha in near]
    with open_context(config, change.after, commits, scope=scope, pending=change) as context:
        commits = without_cherry_picks(commits, context)
        findings = detect(commits, context, enabled_detectors(config.history))
    label = change.label if change.kind == "range" else "recent work"
    return assemble(label, commits, findings, config.history)


def _leading_to(change: Change, config: Config) -> list[Commit]:
    """List a range's commits, or else the recent ones, with uncommitted work as the newest."""
    repository, settings = change.repository, config.history
    tip = change.head or change.base
    if change.kind == "range" and tip:
        revisions = (tip, f"^{change.base}") if change.base else (tip,)
        return without_bots(read_log(repository, config, *revisions, count=DEFAULT_COUNT), settings)
    log = list(read_log(repository, config, tip, count=settings.recent_commits)) if tip else []
    is_merge = os.path.exists(os.path.join(repository.git_dir, "MERGE_HEAD"))
    if change.files and not change.head and not is_merge:
        log.insert(0, pending_commit(repository, change.base))
    return without_bots(log, settings)


def _session_up_to(sha: str, sessions: list[Session]) -> list[Commit]:
    ends = ((s, at) for s in sessions for at, commit in enumerate(s) if commit.sha == sha)
    return next((list(session[: at + 1]) for session, at in ends), [])
