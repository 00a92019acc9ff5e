"""A history report for the terminal."""

from collections.abc import Iterator

from tiergate.history.health import EMERGENCY_STEPS
from tiergate.history.model import HistoryReport
from tiergate.report.escape import terminal
from tiergate.report.history import outline
from tiergate.report.style import Style
from tiergate.report.tables import text_table
from tiergate.report.wording import counted


def render(report: HistoryReport, colour: bool) -> str:
    style = Style(colour)
    blocks = [[_headline(report, style)]]
    if report.commits:
        blocks += [_emergency(report, style), list(_findings(report, style, quiet_ones=True))]
        blocks += [list(_metrics(report, style)), list(_spirals(report, style))]
    advice = [f"  - {line}" for line in report.advice if line not in EMERGENCY_STEPS]
    blocks.append([style.bold("Advice"), *advice] if advice else [])
    blocks.append([style.dim(terminal(f"Note: {note}")) for note in outline.notes(report)])
    return _joined(blocks)


def one_line(report: HistoryReport, colour: bool) -> str:
    health = _health(report, Style(colour))
    if not report.findings:
        commits = counted(len(report.commits), "commit")
        return f"{health}  {f'no issues in {commits}' if report.commits else 'insufficient data'}"
    top = report.findings[0]
    issue = f"{outline.kind_of(top)} in {top.commit.label}: {top.summary}"
    return f"{health}  {counted(len(report.findings), 'issue')}; top: {terminal(issue)}"


def for_hook(report: HistoryReport, colour: bool, *, is_blocked: bool) -> str:
    """Only the findings: nobody wants metrics in the middle of a commit."""
    if not report.findings:
        return one_line(report, colour)
    style = Style(colour)
    verdict = f"{style.tone('bad', 'REJECT', bold=True)}  the config says `decision: reject`"
    return _joined(
        [
            [_headline(report, style)],
            _emergency(report, style),
            list(_findings(report, style, quiet_ones=False)),
            [verdict] if is_blocked else [],
        ]
    )


def _joined(blocks: list[list[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _health(report: HistoryReport, style: Style) -> str:
    health, tone = outline.standing(report)
    return style.tone(tone, health.upper(), bold=True) + outline.earlier_health(report)


def _headline(report: HistoryReport, style: Style) -> str:
    return f"{_health(report, style)}  {terminal(outline.extent(report))}"


def _emergency(report: HistoryReport, style: Style) -> list[str]:
    steps = [f"  {number}. {step}" for number, step in enumerate(EMERGENCY_STEPS, 1)]
    return [style.tone("bad", "Emergency steps", bold=True), *steps] if report.emergency else []


def _findings(report: HistoryReport, style: Style, *, quiet_ones: bool) -> Iterator[str]:
    advised = set()
    for section in outline.sections(report):
        if section.findings or quiet_ones:
            yield f"{style.bold(section.title)}: {section.summary}"
        for finding in section.findings:
            commit = finding.commit
            title = [style.tone("info", commit.label), terminal(commit.subject.text)]
            byline = style.dim(terminal(f"({outline.byline(commit)})"))
            yield "  " + "  ".join(filter(None, [*title, byline]))
            yield terminal(f"    {outline.kind_of(finding)}: {finding.summary}")
            if finding.advice not in advised:
                advised.add(finding.advice)
                yield style.dim(f"    Advice: {finding.advice}")
        if section.more:
            yield f"  {section.more}"


def _metrics(report: HistoryReport, style: Style) -> Iterator[str]:
    measures = report.measures
    yield f"{style.bold('Metrics')}: {measures.overall} in {measures.active_hours:g} active hours"
    for name, value, rating, meaning in outline.metric_rows(report):
        rated = style.tone(outline.RATING_TONES[rating], rating.ljust(6))
        yield f"  {name:<15} {value:>9}  {rated}  {style.dim(meaning)}"
    yield f"  Commits by type: {outline.type_summary(report)}"


def _spirals(report: HistoryReport, style: Style) -> Iterator[str]:
    if rows := outline.spiral_rows(report):
        yield f"{style.bold('Spirals')}: {terminal(outline.spiral_summary(report))}"
        yield from (f"  {line}" for line in text_table([outline.SPIRAL_COLUMNS, *rows], (3, 4)))
