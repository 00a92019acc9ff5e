"""From findings to health and advice."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tiergate.config.history import HistorySettings
from tiergate.history.model import Health, HistoryFinding, Session

EMERGENCY_STEPS = (
    "Stop making changes.",
    "Look at `git status` and `git diff` to see where things stand.",
    "Back the work up on a branch: `git branch backup`.",
    "Restart small, from the last good commit, with one change that a test can check.",
)
_LATEST_SESSIONS = 10
_WEEK_SECONDS = 7 * 24 * 60 * 60
_LEAST_PRESSING_FIRST = (
    "instruction_drift",
    "logging_only",
    "context_amnesia",
    "tests_passing_lie",
)
_ADVICE = {
    "tests_passing_lie": "Run the tests before a subject says that something works.",
    "context_amnesia": "Write down what was tried and why it failed, where the next try sees it.",
    "logging_only": "State a hypothesis and test it before adding more logging.",
    "instruction_drift": "Declare the task's files with `tiergate scope set`, and keep to them.",
}


class Assessment(NamedTuple):
    health: Health
    date: str  # of the newest finding that makes it so
    emergency: bool
    advice: tuple[str, ...]


def most_pressing_first(
    findings: Iterable[HistoryFinding], latest: Iterable[Session]
) -> tuple[HistoryFinding, ...]:
    """Put those of the latest sessions first, then order by detector, then newest first."""
    recent = {commit.sha for session in latest for commit in session}
    ordered = sorted(
        findings,
        key=lambda f: (
            f.commit.sha in recent,
            _LEAST_PRESSING_FIRST.index(f.detector),
            f.commit.time,
        ),
    )
    return tuple(reversed(ordered))


def latest_sessions(sessions: Iterable[Session]) -> tuple[Session, ...]:
    """Return the last few sessions to end, of those in the history's last week."""
    last = sorted(sessions, key=lambda session: session[-1].time)[-_LATEST_SESSIONS:]
    return tuple(s for s in last if last[-1][-1].time - s[-1].time <= _WEEK_SECONDS)


def assess(
    findings: Sequence[HistoryFinding], sessions: Iterable[Session], settings: HistorySettings
) -> Assessment:
    """Assess these sessions by the findings in them."""
    session_of = {commit.sha: at for at, session in enumerate(sessions) for commit in session}
    findings = [finding for finding in findings if finding.commit.sha in session_of]

    def per_session(detector: str) -> Counter[int]:
        return Counter(session_of[f.commit.sha] for f in findings if f.detector == detector)

    claims, incidents = per_session("tests_passing_lie"), per_session("context_amnesia")
    loops = Counter(per_session("logging_only").keys())  # a loop counts once, however long
    troubles = claims + incidents + loops
    emergency = any(finding.emergency for finding in findings) or any(
        count >= settings.emergency_findings for count in troubles.values()
    )

    def is_critical(finding: HistoryFinding) -> bool:
        if finding.detector == "context_amnesia":
            return incidents[session_of[finding.commit.sha]] >= settings.critical_incidents
        return finding.detector == "tests_passing_lie"

    critical = list(filter(is_critical, findings))
    health: Health = "critical" if critical else "warning" if findings else "healthy"
    newest = max((f.commit for f in critical or findings), key=lambda c: c.time, default=None)
    advice = tuple(dict.fromkeys(_ADVICE[finding.detector] for finding in findings))
    return Assessment(health, newest.date if newest else "", emergency, advice)
