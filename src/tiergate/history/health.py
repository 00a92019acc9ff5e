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
    emergency: bool
    advice: tuple[str, ...]


def most_pressing_first(findings: Iterable[HistoryFinding]) -> tuple[HistoryFinding, ...]:
    """Order by detector, then newest first."""
    ordered = sorted(
        findings, key=lambda f: (_LEAST_PRESSING_FIRST.index(f.detector), f.commit.time)
    )
    return tuple(reversed(ordered))


def assess(
    findings: Sequence[HistoryFinding], sessions: Iterable[Session], settings: HistorySettings
) -> Assessment:
    session_of = {commit.sha: at for at, session in enumerate(sessions) for commit in session}

    def per_session(detector: str) -> Counter[int]:
        return Counter(session_of[f.commit.sha] for f in findings if f.detector == detector)

    claims, incidents = per_session("tests_passing_lie"), per_session("context_amnesia")
    loops = Counter(per_session("logging_only").keys())  # a loop counts once, however long
    troubles = claims + incidents + loops
    emergency = any(finding.emergency for finding in findings) or any(
        count >= settings.emergency_findings for count in troubles.values()
    )
    health: Health = "warning" if findings else "healthy"
    if claims or any(count >= settings.critical_incidents for count in incidents.values()):
        health = "critical"
    advice = tuple(dict.fromkeys(_ADVICE[finding.detector] for finding in findings))
    return Assessment(health, emergency, (EMERGENCY_STEPS if emergency else ()) + advice)
