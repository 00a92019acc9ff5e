"""A verdict as GitHub Actions' workflow commands, which become annotations."""

from tiergate.limits import MAX_SHOWN_FINDINGS
from tiergate.model import Verdict
from tiergate.report.escape import terminal, visible
from tiergate.report.verdict import outline
from tiergate.report.verdict.problems import Annotation, nothing_to_judge, problems_of
from tiergate.report.wording import some_of_each

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_ANNOTATIONS_PER_LEVEL = 10  # a step's later ones show in its log only
_DATA_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_DATA = str.maketrans(_DATA_ESCAPES)
_PROPERTY = str.maketrans(_DATA_ESCAPES | {":": "%3A", ",": "%2C"})


def render(verdict: Verdict) -> str:
    problems = problems_of(verdict, MAX_SHOWN_FINDINGS, fold=True)
    lines = [terminal(outline.headline(verdict))]
    for level in _COMMANDS:
        lines += map(_command, _every_rule_first([p for p in problems if p.level == level]))
    return "\n".join(lines) + "\n"


def render_nothing(reason: str) -> str:
    return "".join(f"{_command(problem)}\n" for problem in nothing_to_judge(reason))


def _every_rule_first(problems: list[Annotation]) -> list[Annotation]:
    first = some_of_each(problems, _ANNOTATIONS_PER_LEVEL, lambda problem: problem.finding.code)
    return first + [problem for problem in problems if problem not in first]


def _command(problem: Annotation) -> str:
    finding = problem.finding
    properties = {}
    if finding.path:
        properties["file"] = visible(finding.path, keep="\r\n")
    if finding.path and finding.line:
        properties["line"] = str(finding.line)
        properties["endLine"] = str(max(finding.end_line, finding.line))
    properties["title"] = f"tiergate {problem.name}"
    listed = ",".join(f"{key}={value.translate(_PROPERTY)}" for key, value in properties.items())
    return f"::{_COMMANDS[problem.level]} {listed}::{problem.explanation.translate(_DATA)}"
