"""A history report for scripts. It holds every finding."""

from tiergate.history.model import DETECTORS, Detector, HistoryFinding, HistoryReport, Spiral
from tiergate.report.escape import json_document
from tiergate.report.history import outline

SCHEMA_VERSION = 1


def render(report: HistoryReport) -> str:
    measures, commits = report.measures, report.commits
    return json_document(
        {
            "schema_version": SCHEMA_VERSION,
            "ref": report.label,
            "health": report.health,
            "health_date": report.health_date or None,
            "latest": (
                {"health": report.latest_health, "sessions": len(report.latest_sessions)}
                if commits
                else None
            ),
            "overall": measures.overall,
            "insufficient_data": not commits,
            "period": {"from": commits[0].date, "to": commits[-1].date} if commits else None,
            "commits": len(commits),
            "commits_by_type": dict(measures.commits_by_type),
            "authors": len({commit.identity for commit in commits}),
            "sessions": len(report.sessions),
            "active_hours": measures.active_hours,
            "active_time_floor_applied": measures.floor_applied,
            "metrics": {name: metric._asdict() for name, metric in measures.metrics.items()},
            "spirals": [_spiral(spiral) for spiral in measures.spirals],
            "patterns": {
                "commits": dict(measures.commits_by_pattern),
                "percent_with_pattern": measures.patterned_percent,
            },
            "detectors": {name: _detector(report, name) for name in DETECTORS},
            "minutes_wasted": report.minutes_wasted,
            "emergency": report.emergency,
            "advice": report.advice,
            "notes": outline.notes(report),
        }
    )


def _detector(report: HistoryReport, name: Detector) -> dict[str, object]:
    findings = [_finding(finding) for finding in report.findings_of(name)]
    return {"enabled": name in report.detectors, "detected": bool(findings), "findings": findings}


def _finding(finding: HistoryFinding) -> dict[str, object]:
    commit = finding.commit
    return {
        "sha": commit.sha,
        "kind": finding.kind,
        "subject": commit.subject.text,
        "author": commit.author,
        "agent": commit.agent,
        "date": commit.date,
        "message": finding.message,
        "advice": finding.advice,
        "related": [related.sha for related in finding.related],
        "paths": finding.paths,
        "minutes_wasted": finding.minutes,
        "inferred": finding.inferred,
        "emergency": finding.emergency,
        "verification": finding.verification._asdict() if finding.verification else None,
    }


def _spiral(spiral: Spiral) -> dict[str, object]:
    return {
        "component": spiral.component,
        "commits": len(spiral.commits),
        "duration": spiral.minutes,
        "pattern": spiral.pattern,
        "author": spiral.commits[0].author,
        "shas": [commit.sha for commit in spiral.commits],
    }
