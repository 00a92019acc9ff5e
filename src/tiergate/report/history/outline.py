"""What the formats for people all say, in plain text."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tiergate.history.metrics import MINUTES_PER_COMMIT
from tiergate.history.model import DETECTORS, Commit, Health, HistoryFinding, HistoryReport, Rating
from tiergate.report.style import Tone
from tiergate.report.wording import counted, left_out

TOP = 10
_OLDER_SHOWN = 3
HEALTH_TONES: Mapping[Health, Tone] = {"healthy": "good", "warning": "warn", "critical": "bad"}
RATING_TONES: Mapping[Rating, Tone] = {
    "elite": "good",
    "high": "good",
    "medium": "warn",
    "low": "bad",
}
SPIRAL_COLUMNS = ("Began", "Author", "Component", "Fixes", "Minutes", "Pattern")
_MEANINGS = {
    "velocity": "commits per active hour",
    "rework": "commits that are fixes",
    "trust": "commits that needed no prompt fix",
    "spiral_duration": "mean length of a run of fixes",
    "flow": "active time outside debugging",
}
_UNITS = {"commits/hour": "/h", "%": "%", "min": " min"}


class DetectorSection(NamedTuple):
    title: str
    summary: str
    findings: list[HistoryFinding]
    more: str  # says how many were left out
    folded: list[HistoryFinding]


class MetricRow(NamedTuple):
    name: str
    value: str
    rating: Rating
    meaning: str


def standing(report: HistoryReport) -> tuple[str, Tone]:
    """Name the health that a report leads with, which is that of the latest sessions."""
    if not report.commits:
        return "no data", "info"
    return report.latest_health, HEALTH_TONES[report.latest_health]


def earlier_health(report: HistoryReport) -> str:
    """Follow the standing with how things were, if they were worse."""
    if report.health == report.latest_health:
        return ""
    count = len(report.latest_sessions)
    latest = "session" if count == 1 else f"{count} sessions"
    return f" in the latest {latest}, {report.health} on {report.health_date[:10]}"


def extent(report: HistoryReport) -> str:
    if not report.commits:
        return f"{report.label}: insufficient data"
    first, last = report.commits[0].date[:10], report.commits[-1].date[:10]
    authors = len({commit.identity for commit in report.commits})
    is_current = report.health_date and not earlier_health(report)
    return (
        f"{report.label}: {counted(len(report.commits), 'commit')} by {counted(authors, 'author')} "
        f"in {counted(len(report.sessions), 'session')}, "
        f"{first if first == last else f'{first} to {last}'}"
        + (f"; last {report.health} on {report.health_date[:10]}" if is_current else "")
    )


def sections(report: HistoryReport, limit: int = TOP) -> Iterator[DetectorSection]:
    """Show the findings of the latest sessions, and older ones only to make up a few."""
    recent = {commit.sha for session in report.latest_sessions for commit in session}
    for detector, title in DETECTORS.items():
        findings = report.findings_of(detector)
        summary = counted(len(findings), "finding") if findings else "none"
        if findings and detector == "context_amnesia":
            summary += f", {report.minutes_wasted:,} min wasted"
        if detector not in report.detectors:
            summary = "switched off"
        current = sum(finding.commit.sha in recent for finding in findings)
        if current < len(findings):
            summary += f", {current or 'none'} in the latest sessions"
        shown = min(limit, max(current, _OLDER_SHOWN))
        more = left_out(len(findings) - shown, "finding") if len(findings) > shown else ""
        yield DetectorSection(title, summary, findings[:shown], more, findings[shown:])


def moment(commit: Commit) -> str:
    return commit.date[:16].replace("T", " ")


def byline(commit: Commit) -> str:
    return f"{commit.author}, {moment(commit)}"


def kind_of(finding: HistoryFinding) -> str:
    return finding.kind.replace("_", " ")


def metric_rows(report: HistoryReport) -> list[MetricRow]:
    return [
        MetricRow(
            name.replace("_", " "), f"{m.value:,.10g}{_UNITS[m.unit]}", m.rating, _MEANINGS[name]
        )
        for name, m in report.measures.metrics.items()
    ]


def spiral_rows(report: HistoryReport, limit: int = TOP) -> list[tuple[object, ...]]:
    """The latest spirals, newest first."""
    return [
        (
            moment(s.commits[0]),
            s.commits[0].author,
            s.component,
            len(s.commits),
            s.minutes,
            s.pattern,
        )
        for s in report.measures.spirals[::-1][:limit]
    ]


def spiral_summary(report: HistoryReport) -> str:
    measures = report.measures
    return (
        f"{counted(len(measures.spirals), 'spiral')}; commits per pattern: "
        f"{_tally(measures.commits_by_pattern)}; {measures.patterned_percent}% have a known one"
    )


def type_summary(report: HistoryReport) -> str:
    return _tally(report.measures.commits_by_type)


def notes(report: HistoryReport) -> list[str]:
    """Add to the report's own notes the cases in which a metric would mislead."""
    said = list(report.notes)
    if report.measures.floor_applied:
        said.append(
            f"Active time was raised to its floor of {MINUTES_PER_COMMIT} minutes a commit, which "
            f"caps velocity at {60 // MINUTES_PER_COMMIT} and flatters a sparse history."
        )
    session_of = {c.sha: at for at, session in enumerate(report.sessions) for c in session}
    ends = ((spiral.commits[0], spiral.commits[-1]) for spiral in report.measures.spirals)
    if broken := sum(session_of[first.sha] != session_of[last.sha] for first, last in ends):
        said.append(
            f"Spirals that span sessions: {broken:,}. The breaks count as their time, which "
            "lengthens spiral duration and lowers flow."
        )
    return said


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())
