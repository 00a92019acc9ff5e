"""A verdict as JUnit XML: what rejects is a failure, and what awaits a person is skipped."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tiergate.model import Decision, Verdict
from tiergate.report.escape import terminal
from tiergate.report.verdict import outline
from tiergate.report.verdict.problems import Annotation, nothing_to_judge, problems_of

_OUTCOMES = {"error": "failure", "warning": "skipped", "note": "system-out"}


def render(verdict: Verdict) -> str:
    cases = [_case(problem) for problem in problems_of(verdict)]
    if verdict.decision is Decision.PASS:  # many readers take a report without tests for a failure
        cases.insert(0, Element("testcase", classname="tiergate", name="PASS"))
    return _document(cases, outline.headline(verdict))


def render_nothing(reason: str) -> str:
    return _document([_case(problem) for problem in nothing_to_judge(reason)], outline.NOTHING)


def _case(problem: Annotation) -> Element:
    finding = problem.finding
    name = terminal(f"{outline.rule(finding)} {outline.location(finding)}".rstrip())
    case = Element("testcase", classname=f"tiergate.{finding.code}", name=name)
    if finding.path:
        case.set("file", terminal(finding.path))
    outcome = SubElement(case, _OUTCOMES[problem.level])
    outcome.text = problem.explanation
    if problem.level != "note":
        outcome.set("message", problem.summary)
    return case


def _document(cases: list[Element], headline: str) -> str:
    _number_repeated_names(cases)
    outcomes = Counter(outcome.tag for case in cases for outcome in case)
    totals = {"tests": str(len(cases)), "failures": str(outcomes["failure"]), "errors": "0"}
    root = Element("testsuites", totals, name="tiergate")
    suite = SubElement(root, "testsuite", totals, name="tiergate", skipped=str(outcomes["skipped"]))
    suite.extend(cases)
    SubElement(suite, "system-out").text = terminal(headline)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _number_repeated_names(cases: list[Element]) -> None:
    """GitLab keeps only the first of the cases that share a name."""
    seen: Counter[str] = Counter()
    for case in cases:
        name = case.attrib["name"]
        seen[name] += 1
        if seen[name] > 1:
            case.set("name", f"{name} ({seen[name]})")
