"""A verdict as a GitLab Code Quality report."""

from tiergate.model import Verdict
from tiergate.report.escape import json_document
from tiergate.report.verdict.problems import Annotation, anchored, nothing_to_judge, problems_of

_SEVERITIES = {"error": "critical", "warning": "minor", "note": "info"}


def render(verdict: Verdict) -> str:
    return _report(problems_of(verdict))


def render_nothing(reason: str) -> str:
    return _report(nothing_to_judge(reason))


def _report(problems: list[Annotation]) -> str:
    return json_document([_issue(problem) for problem in anchored(problems)])


def _issue(problem: Annotation) -> dict[str, object]:
    finding = problem.finding
    is_blocker = finding.critical and problem.level == "error"
    return {
        "type": "issue",
        "check_name": finding.code,
        "description": f"{problem.name}: {problem.explanation}",
        "fingerprint": finding.fingerprint,
        "severity": "blocker" if is_blocker else _SEVERITIES[problem.level],
        "location": {
            "path": finding.path,
            "lines": {"begin": finding.line, "end": max(finding.end_line, finding.line)},
        },
    }
