"""A history report for a pull request or a wiki."""

from collections.abc import Iterator

from tiergate.history.health import EMERGENCY_STEPS
from tiergate.history.model import HistoryReport
from tiergate.report.escape import markdown
from tiergate.report.history import outline
from tiergate.report.tables import markdown_table
from tiergate.report.wording import fitting_a_comment


def render(report: HistoryReport) -> str:
    return fitting_a_comment(lambda limit: list(_lines(report, min(limit, outline.TOP))))


def _lines(report: HistoryReport, limit: int) -> Iterator[str]:
    health = outline.standing(report)[0] + outline.earlier_health(report)
    yield from (f"## History: {health}", "", markdown(outline.extent(report)))
    if report.emergency:
        yield from ("", "### Emergency steps", "")
        yield from (f"{number}. {step}" for number, step in enumerate(EMERGENCY_STEPS, 1))
    if report.commits:
        yield from _findings(report, limit)
        yield from _metrics(report, limit)
    if advice := [f"- {line}" for line in report.advice if line not in EMERGENCY_STEPS]:
        yield from ("", "### Advice", "", *advice)
    for note in outline.notes(report):
        yield from ("", f"> {markdown(note)}")


def _findings(report: HistoryReport, limit: int) -> Iterator[str]:
    for section in outline.sections(report, limit):
        yield from ("", f"### {section.title}: {section.summary}")
        rows = [
            (f.commit.label, f.commit.subject.text, f"{outline.kind_of(f)}: {f.summary}", f.advice)
            for f in section.findings
        ]
        if rows:
            yield from ("", *markdown_table(("Commit", "Subject", "Finding", "Advice"), rows))
        if section.more:
            yield from ("", section.more)


def _metrics(report: HistoryReport, limit: int) -> Iterator[str]:
    measures = report.measures
    yield from ("", f"### Metrics: {measures.overall}", "")
    header = ("Metric", "Value", "Rating", "Meaning")
    yield from markdown_table(header, outline.metric_rows(report), right=(1,))
    types = outline.type_summary(report)
    yield from ("", f"Active hours: {measures.active_hours:g}. Commits by type: {types}.")
    if measures.spirals:
        yield from ("", "### Spirals", "", markdown(outline.spiral_summary(report)), "")
        rows = outline.spiral_rows(report, limit)
        yield from markdown_table(outline.SPIRAL_COLUMNS, rows, right=(3, 4))
