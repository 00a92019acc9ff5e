"""A verdict for a pull request's comment or a job's summary."""

from collections.abc import Iterable
from functools import partial

from tiergate.limits import MAX_MARKDOWN_TEXT, MAX_SHOWN_REMARKS
from tiergate.model import Verdict
from tiergate.report.escape import markdown, markdown_block, markdown_code, visible
from tiergate.report.tables import markdown_table
from tiergate.report.verdict import outline
from tiergate.report.verdict.listings import brief_listing
from tiergate.report.wording import clipped, fitting_a_comment, left_out, prose_and_code


def render(verdict: Verdict) -> str:
    return fitting_a_comment(partial(_lines, verdict))


def render_nothing(reason: str) -> str:
    return f"## tiergate: {outline.NOTHING}\n\n{markdown(reason)}\n"


def entry_line(entry: outline.ShownFinding) -> str:
    finding = entry.finding
    place = f" at {markdown_code(outline.location(finding))}" if finding.path else ""
    return f"**{markdown(outline.rule(finding))}**{place}: {prose(finding.message)}"


def _lines(verdict: Verdict, limit: int) -> list[str]:
    codes = f" ({outline.reasons(verdict)})" if verdict.reason_codes else ""
    escalation = outline.escalation(verdict)
    sections = [
        [markdown(outline.subject(verdict))],
        [f"> **ESCALATE** {prose(escalation)}"] if escalation else [],
        _findings(verdict, limit),
        *(
            [f"### To review ({review.code})", "", *detail_bullets(outline.review_details(review))]
            for review in verdict.reviews[:limit]
        ),
        _remarks(verdict, min(limit, MAX_SHOWN_REMARKS)),
        _figures(verdict),
    ]
    lines = [f"## tiergate: {verdict.decision}{codes}"]
    for section in filter(None, sections):
        lines += ["", *section]
    return lines


def _findings(verdict: Verdict, limit: int) -> list[str]:
    findings = outline.ordered(verdict)
    entries = outline.entries(verdict, findings, limit)
    lines = []
    for entry in entries:
        lines += [
            f"- {entry_line(entry)}",
            *(f"  {line}" for line in markdown_block(brief_listing(entry.finding))),
            *(f"  {line}" for line in detail_bullets(entry.details)),
        ]
    if rest := len(findings) - len(entries):
        lines.append(f"- {markdown(left_out(rest, 'finding'))}")
    return lines


def _remarks(verdict: Verdict, limit: int) -> list[str]:
    bullets = detail_bullets(outline.remarks(verdict, limit))
    return ["### Also", "", *bullets] if bullets else []


def detail_bullets(details: Iterable[outline.Detail]) -> list[str]:
    return [f"- **{label}:** {prose(text)}" for label, text in details]


def prose(text: str) -> str:
    """Escape a message, keeping its quoted code as code and the spaces around that."""
    pieces = prose_and_code(visible(clipped(text, MAX_MARKDOWN_TEXT)).strip())
    return "".join(
        markdown_code(piece) if is_code else piece.replace(piece.strip(), markdown(piece), 1)
        for piece, is_code in pieces
    )


def _figures(verdict: Verdict) -> list[str]:
    metrics = outline.metrics(verdict)
    rows = [
        (f"{item.code} {item.name}", outline.reading(item), outline.origin(item))
        for item in verdict.evidence.values()
    ]
    surface = outline.surface(verdict)
    return [
        f"<details><summary>{' · '.join(map(' '.join, metrics))}</summary>",
        "",
        *([f"Surface: {surface}.", ""] if surface else []),
        *markdown_table(("Evidence", "Change", "Source"), rows),
        "",
        "</details>",
    ]
