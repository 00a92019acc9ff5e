"""Puts findings, health and metrics together."""

from collections.abc import Iterable, Sequence

from tiergate.config.history import HistorySettings
from tiergate.history.detection import enabled_detectors
from tiergate.history.health import EMERGENCY_STEPS, assess, latest_sessions, most_pressing_first
from tiergate.history.metrics import measure
from tiergate.history.model import Commit, HistoryFinding, HistoryReport
from tiergate.history.sessions import sessions_of


def assemble(
    label: str,
    commits: Sequence[Commit],
    findings: Iterable[HistoryFinding],
    settings: HistorySettings,
    notes: Iterable[str] = (),
) -> HistoryReport:
    sessions = tuple(sessions_of(commits, settings.session_gap_minutes))
    latest = latest_sessions(sessions)
    ordered = most_pressing_first(findings, latest)
    whole, now = assess(ordered, sessions, settings), assess(ordered, latest, settings)
    return HistoryReport(
        label=label,
        commits=tuple(commits),
        sessions=sessions,
        detectors=enabled_detectors(settings),
        findings=ordered,
        health=whole.health,
        emergency=now.emergency,
        advice=(EMERGENCY_STEPS if now.emergency else ()) + whole.advice,
        measures=measure(commits, settings),
        notes=tuple(notes),
        latest_sessions=latest,
        latest_health=now.health,
        health_date=whole.date,
    )
