"""Puts findings, health and metrics together."""

from collections.abc import Iterable, Sequence

from tiergate.config.history import HistorySettings
from tiergate.history.detection import enabled_detectors
from tiergate.history.health import assess, most_pressing_first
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
    ordered = most_pressing_first(findings)
    sessions = tuple(sessions_of(commits, settings.session_gap_minutes))
    health, emergency, advice = assess(ordered, sessions, settings)
    return HistoryReport(
        label=label,
        commits=tuple(commits),
        sessions=sessions,
        detectors=enabled_detectors(settings),
        findings=ordered,
        health=health,
        emergency=emergency,
        advice=advice,
        measures=measure(commits, settings),
        notes=tuple(notes),
    )
