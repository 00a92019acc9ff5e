"""A verdict for the terminal: the decision first, then one entry per problem."""

from collections.abc import Iterable

from tiergate.model import Decision, Effect, Verdict
from tiergate.report.escape import terminal
from tiergate.report.style import Style
from tiergate.report.verdict import outline
from tiergate.report.verdict.listings import brief_listing
from tiergate.report.wording import left_out


def render(verdict: Verdict, colour: bool = False) -> str:
    style = Style(colour)
    passed = verdict.decision is Decision.PASS
    told = verdict._replace(not_judged=()) if passed else verdict  # The headline counts them.
    sections = [
        _findings(verdict, style),
        *_reviews(verdict, style),
        [
            *([] if passed else _figures(verdict, style)),
            *detail_lines(outline.remarks(told), style, indent=2),
        ],
        _escalation(verdict, style),
    ]
    paragraphs = [_headline(verdict, style), *("\n".join(lines) for lines in sections if lines)]
    return ("\n" if passed else "\n\n").join(paragraphs) + "\n"


def render_nothing(reason: str) -> str:
    return f"{outline.NOTHING}: {terminal(reason)}\n"


def entry_line(entry: outline.ShownFinding, style: Style) -> str:
    parts = (
        style.bold(terminal(outline.location(entry.finding))),
        style.tone(entry.tone, terminal(outline.rule(entry.finding))),
        terminal(entry.finding.message),
    )
    return "  ".join(filter(None, parts))


def code_lines(entry: outline.ShownFinding, indent: int) -> list[str]:
    return [" " * indent + terminal(row) for row in brief_listing(entry.finding)]


def detail_lines(details: Iterable[outline.Detail], style: Style, indent: int) -> list[str]:
    return [f"{' ' * indent}{style.dim(label + ':')} {terminal(text)}" for label, text in details]


def _headline(verdict: Verdict, style: Style) -> str:
    decision = f"{style.decision(verdict.decision)}  {style.bold(outline.reasons(verdict))}"
    gap = "   " if verdict.reason_codes else "  "
    return decision.rstrip() + gap + style.dim(terminal(outline.subject(verdict)))


def _findings(verdict: Verdict, style: Style) -> list[str]:
    findings = outline.ordered(verdict)
    if verdict.decision is Decision.PASS:  # the headline covers what was improved or waived
        findings = [f for f in findings if f.effect not in (Effect.IMPROVED, Effect.WAIVED)]
    entries = outline.entries(verdict, findings)
    lines = []
    for entry in entries:
        lines += [
            f"  {entry_line(entry, style)}",
            *code_lines(entry, indent=4),
            *detail_lines(entry.details, style, indent=4),
        ]
    if len(findings) > len(entries):
        lines.append(f"  {left_out(len(findings) - len(entries), 'finding')}")
    return lines


def _reviews(verdict: Verdict, style: Style) -> list[list[str]]:
    return [
        [
            "  " + style.tone("warn", f"To review ({review.code})", bold=True),
            *detail_lines(outline.review_details(review), style, indent=4),
        ]
        for review in verdict.reviews
    ]


def _figures(verdict: Verdict, style: Style) -> list[str]:
    metrics = [f"{name} {value}" for name, value in outline.metrics(verdict)]
    rows = (metrics, outline.evidence_in_brief(verdict))
    return ["  " + style.dim(terminal("   ".join(row))) for row in rows if row]


def _escalation(verdict: Verdict, style: Style) -> list[str]:
    message = outline.escalation(verdict)
    return [f"{style.tone('bad', 'ESCALATE', bold=True)}  {terminal(message)}"] if message else []
