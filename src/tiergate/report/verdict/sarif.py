"""A verdict as SARIF 2.1.0, with what GitHub's code scanning asks for."""

from typing import Any
from urllib.parse import quote

from tiergate import __version__
from tiergate.model import Effect, Finding, Place, Verdict
from tiergate.report.escape import json_document, terminal, well_formed
from tiergate.report.verdict import outline
from tiergate.report.verdict.problems import Annotation, anchored, nothing_to_judge, problems_of
from tiergate.report.wording import clipped

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
# GitHub's limits.
_MAX_DESCRIPTION = 1_000
_MAX_RELATED = 100
# These tell of the run, not of the code, and would stay open as alerts that nobody can fix.
_NOTIFICATIONS = ("NOTE", "NOTHING", "UNCOVERED")

Json = dict[str, Any]


def render(verdict: Verdict) -> str:
    properties = {
        "decision": verdict.decision,
        "reason_codes": verdict.reason_codes,
        "judged": outline.subject(verdict),
    }
    return sarif_log(problems_of(verdict), properties)


def render_nothing(reason: str) -> str:
    return sarif_log(nothing_to_judge(reason), {"decision": None})


def sarif_log(problems: list[Annotation], properties: Json) -> str:
    results = anchored([problem for problem in problems if _is_alert(problem)])
    notifications = [_notification(problem) for problem in problems if not _is_alert(problem)]
    # Reversed, so that each rule is described by its gravest finding.
    rules = {problem.finding.code: _rule(problem) for problem in reversed(results)}
    driver = {"name": "tiergate", "version": __version__, "rules": list(rules.values())[::-1]}
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": [_result(problem) for problem in results],
        "properties": properties,
    }
    return json_document({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _is_alert(problem: Annotation) -> bool:
    """Code scanning ignores `suppressions`, so a waived result would stay an open alert."""
    finding = problem.finding
    return finding.code not in _NOTIFICATIONS and finding.effect is not Effect.WAIVED


def _notification(problem: Annotation) -> Json:
    finding = problem.finding
    name = "" if finding.code in _NOTIFICATIONS else f"{problem.name}: "
    message = _message(name + problem.explanation)
    places = [_location(finding)] if finding.path else []
    return {"level": problem.level, "message": message, "locations": places}


def _rule(problem: Annotation) -> Json:
    finding = problem.finding
    name = f"{finding.code} {finding.title}".rstrip()
    why = finding.why or finding.fix or (problem.review.tradeoff if problem.review else name)
    explain = f" Run `tiergate explain {finding.code}` for examples." if finding.title else ""
    return {
        "id": finding.code,
        "shortDescription": _message(terminal(name)),
        "fullDescription": _message(clipped(terminal(why), _MAX_DESCRIPTION)),
        "help": _message(terminal(why + explain)),
    }


def _result(problem: Annotation) -> Json:
    finding = problem.finding
    result: Json = {
        "ruleId": finding.code,
        "level": problem.level,
        "message": _message(problem.explanation),
        "locations": [_location(finding)],
        # Code scanning reads only the second of these.
        "partialFingerprints": dict.fromkeys(
            ("tiergate/v1", "primaryLocationLineHash"), finding.fingerprint
        ),
    }
    if finding.related:
        places = enumerate(finding.related[:_MAX_RELATED], start=1)
        result["relatedLocations"] = [{"id": n, **_location(place)} for n, place in places]
    return result


def _location(place: Finding | Place) -> Json:
    line = max(place.line, 1)
    return {
        "physicalLocation": {
            "artifactLocation": {"uri": _uri(place.path), "uriBaseId": "%SRCROOT%"},
            "region": {"startLine": line, "endLine": max(place.end_line, line)},
        }
    }


def _uri(path: str) -> str:
    try:
        return quote(path, errors="surrogateescape")
    except UnicodeEncodeError:  # a surrogate that stands for no byte
        return quote(well_formed(path))


def _message(text: str) -> Json:
    """Even in plain text, SARIF reads `{0}` as a placeholder and `[a](b)` as a link."""
    text = text.replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": text}
