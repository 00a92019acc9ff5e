"""An audit in Markdown, short enough for an issue or a job summary."""

from tiergate.debt.model import Audit
from tiergate.limits import MAX_MARKDOWN_TEXT
from tiergate.report import escape
from tiergate.report.audit import outline
from tiergate.report.tables import markdown_table
from tiergate.report.verdict.outline import location, rule
from tiergate.report.wording import clipped, fitting_a_comment, left_out

_ENTRIES = 50
_ROWS = 20


def render(audit: Audit) -> str:
    return fitting_a_comment(lambda limit: _lines(audit, limit))


def _lines(audit: Audit, limit: int) -> list[str]:
    lines = [f"## tiergate audit: {outline.headline(audit)}", ""]
    lines += [escape.markdown(text) + "\n" for text in (outline.subject(audit), *audit.notes)]
    for table in (_worst(audit, min(limit, _ENTRIES)), *outline.tables(audit, min(limit, _ROWS))):
        rows = [[clipped(cell, MAX_MARKDOWN_TEXT) for cell in row] for row in table.rows]
        if rows or table.rest:
            lines += [f"### {table.title}", "", *markdown_table(table.header, rows, table.right)]
            lines += ["", table.rest, ""] if table.rest else [""]
    return [*lines, outline.RANKING] if audit.debts else lines


def _worst(audit: Audit, limit: int) -> outline.AuditTable:
    entries = outline.entries(audit)
    rows = [
        (f"{score:,}", f"{commits:,}", rule(finding), location(finding), finding.message)
        for finding, _, commits, score in entries[:limit]
    ]
    rest = left_out(len(entries) - limit, "finding") if entries[limit:] else ""
    header = ("Score", "Commits", "Rule", "Place", "Finding")
    return outline.AuditTable("Worst first", header, rows, (0, 1), rest)
