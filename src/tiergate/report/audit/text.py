"""An audit for a terminal: short, and worst first."""

from collections.abc import Iterator

from tiergate.debt.model import Audit, Debt
from tiergate.report.audit import outline
from tiergate.report.escape import terminal
from tiergate.report.style import Style
from tiergate.report.tables import text_table
from tiergate.report.verdict.outline import location, rule
from tiergate.report.wording import clipped, left_out

_ENTRIES = 15
_ROWS = 6
_MESSAGE_COLUMNS = 190  # two lines of a terminal


def render(audit: Audit, colour: bool) -> str:
    style, entries = Style(colour), outline.entries(audit)
    title = style.tone("warn" if audit.totals else "good", outline.headline(audit), bold=True)
    lines = [f"{title}: {terminal(outline.subject(audit))}"]
    if entries:
        lines += ["", style.bold("Worst first"), style.dim(f"  {outline.RANKING}")]
    for number, debt in enumerate(entries[:_ENTRIES], start=1):
        lines += _entry(number, debt, style)
    if entries[_ENTRIES:]:
        lines.append(style.dim(f"  {left_out(len(entries) - _ENTRIES, 'finding')}"))
    for table in outline.tables(audit, _ROWS):
        lines += ["", style.bold(table.title), *_table(table, style)]
    lines += [f"\nNote: {terminal(note)}" for note in audit.notes]
    return "\n".join(lines) + "\n"


def _entry(number: int, debt: Debt, style: Style) -> Iterator[str]:
    finding = debt.finding
    name = style.tone(outline.tone(debt), terminal(rule(finding)))
    place, rank = terminal(location(finding)), style.dim(f"({outline.rank(debt)})")
    yield f"{number:4}. {style.bold(place)}  {name}  {rank}"
    yield f"      {terminal(clipped(finding.message, _MESSAGE_COLUMNS))}"


def _table(table: outline.AuditTable, style: Style) -> Iterator[str]:
    if table.right:
        header, *rows = text_table([table.header, *table.rows], table.right)
        yield from (f"  {row}" for row in (style.dim(header), *rows))
    else:  # Prose in columns would be too wide.
        yield from (f"  {terminal(': '.join(row))}" for row in table.rows)
    if table.rest:
        yield style.dim(f"  {table.rest}")
