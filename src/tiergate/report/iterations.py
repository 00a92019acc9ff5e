"""Lays out the iterations report in each of its formats."""

import math
from collections.abc import Iterator

from tiergate.iterations.summary import IterationReport
from tiergate.report import escape
from tiergate.report import iterations_view as view
from tiergate.report.style import Style
from tiergate.report.tables import markdown_table, text_table

FORMATS = ("text", "json", "markdown", "html")
_BAR_WIDTH = 30
_HISTOGRAM_HEADER = ("Tries", "Sessions", "Succeeded", "")


def render(report: IterationReport, format: str, colour: bool = False) -> str:
    if format == "json":
        return escape.json_document(report.as_dict())
    sections, filters = view.sections(report), view.filters_line(report)
    if format == "html":
        from tiergate.report.html import page

        return page("iterations.html", sections=sections, filters=filters, view=view)
    if format == "markdown":
        blocks = [["## tiergate iterations"]]
        blocks += [[f"Only: {escape.markdown(filters)}"]] if filters else []
        blocks += [block for section in sections for block in _markdown(section)]
    else:
        blocks = [[escape.terminal(f"Only: {filters}")]] if filters else []
        blocks += [block for section in sections for block in _text(section, Style(colour))]
    if not sections:
        blocks.append([view.NOTHING])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _text(section: view.FiguresSection, style: Style) -> Iterator[list[str]]:
    def table(lines: list[str]) -> list[str]:
        return _indented([style.dim(lines[0]), *lines[1:]])

    title = style.bold(escape.terminal(section.title))
    yield [title, *_indented(text_table(section.headlines))]
    yield _indented(
        [
            style.tone(view.ADVICE_TONES[advice.level], f"{advice.level.capitalize()}: ")
            + escape.terminal(advice.message)
            for advice in section.advice
        ]
    )
    if section.histogram:
        yield table(text_table([_HISTOGRAM_HEADER, *_histogram(section, "#")], right=range(3)))
    for each in section.tables:
        yield table(text_table([each.header, *each.rows], right=each.figures))


def _markdown(section: view.FiguresSection) -> Iterator[list[str]]:
    yield [f"### {escape.markdown(section.title)}"]
    yield [f"- {label}: **{value}** ({detail})" for label, value, detail in section.headlines]
    for advice in section.advice:
        yield [f"> **{advice.level.capitalize()}:** {escape.markdown(advice.message)}"]
    if section.histogram:
        yield markdown_table(_HISTOGRAM_HEADER, _histogram(section, "█"), right=range(3))
    for table in section.tables:
        yield markdown_table(table.header, table.rows, right=table.figures)


def _histogram(section: view.FiguresSection, mark: str) -> Iterator[tuple[object, ...]]:
    scale = min(1, _BAR_WIDTH / max(bar.sessions for bar in section.histogram))
    for bar in section.histogram:
        length = math.ceil(bar.sessions * scale)
        yield bar.tries, bar.sessions, view.share_succeeded(bar), mark * length


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]
