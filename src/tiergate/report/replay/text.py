"""A replay for the terminal: the commits that did not pass, then the totals, which stay in view."""

from collections.abc import Sequence

from tiergate.model import Replay
from tiergate.report.escape import terminal
from tiergate.report.replay import agents, outline
from tiergate.report.replay.advice import AdoptionAdvice, advise
from tiergate.report.replay.summary import summarise
from tiergate.report.style import Style
from tiergate.report.tables import text_table
from tiergate.report.verdict.text import detail_lines, entry_line
from tiergate.report.wording import left_out, percent, short_sha


def render(replay: Replay, colour: bool = False) -> str:
    style = Style(colour)
    summary = summarise(replay)
    cases, rest = outline.cases(replay)
    title = style.bold(terminal(f"Replay of {replay.ref}"))
    sections = [
        *(_case(case, style) for case in cases),
        [left_out(rest, "commit")] if rest else [],
        [f"{title}   {style.dim(outline.subject(replay, summary))}"],
        _table(outline.DECISION_HEADER, outline.decision_rows(summary), style),
        _table(outline.RULE_HEADER, outline.rule_rows(summary), style),
        _table(agents.HEADER, agents.rows(replay), style),
        [
            "  Rates and rules count the commits that touch code.",
            f"  Unread: {outline.unread(summary)} ({percent(summary.rates.unread)}).",
        ],
        *_advice(advise(replay), style),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def _advice(advice: AdoptionAdvice, style: Style) -> list[list[str]]:
    if not advice.causes:
        return []
    remedies = [
        [f"  {terminal(sentence)}", "", *(f"    {terminal(line)}" for line in lines)]
        for sentence, lines in outline.remedies(advice)
    ]
    return [
        [style.bold(outline.CAUSES)],
        _table(outline.CAUSE_HEADER, outline.cause_rows(advice), style, words=2),
        *remedies,
        [f"  {outline.HOW_TO_TRY}"] if remedies else [],
    ]


def _case(case: outline.ShownCommit, style: Style) -> list[str]:
    commit = case.commit
    heading = (
        style.tone(case.tone, case.outcome, bold=True),
        style.bold(case.codes),
        style.dim(terminal(f"{short_sha(commit.sha)} {outline.day(commit)}")),
        terminal(commit.subject),
    )
    return [
        "  ".join(filter(None, heading)),
        *(f"  {entry_line(entry, style)}" for entry in case.entries),
        *detail_lines(case.remarks, style, indent=2),
    ]


def _table(
    header: Sequence[str], rows: Sequence[Sequence[object]], style: Style, words: int = 1
) -> list[str]:
    """The first `words` columns hold words, and the rest figures."""
    if not rows:
        return []
    heading, *body = text_table([header, *rows], right=range(words, len(header)))
    return [f"  {line}" for line in (style.dim(heading), *body)]
