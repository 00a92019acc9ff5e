"""A replay for an issue, a pull request or a job's summary."""

from collections.abc import Sequence
from functools import partial

from tiergate.model import Replay
from tiergate.report.escape import markdown, markdown_block, markdown_code
from tiergate.report.replay import agents, outline
from tiergate.report.replay.advice import AdoptionAdvice, advise
from tiergate.report.replay.summary import Summary, summarise
from tiergate.report.tables import markdown_table
from tiergate.report.verdict.markdown import detail_bullets, entry_line
from tiergate.report.wording import fitting_a_comment, left_out, percent, short_sha


def render(replay: Replay) -> str:
    return fitting_a_comment(partial(_lines, replay, summarise(replay), advise(replay)))


def _lines(replay: Replay, summary: Summary, advice: AdoptionAdvice, limit: int) -> list[str]:
    lines = [
        f"## tiergate: replay of {markdown(replay.ref)}",
        "",
        f"{outline.subject(replay, summary)}. Rates and rules count the commits that touch code.",
        "",
        *_table(outline.DECISION_HEADER, outline.decision_rows(summary)),
        "",
        f"Unread: {outline.unread(summary)} ({percent(summary.rates.unread)}).",
    ]
    if summary.rules:
        lines += ["", "### Rules", "", *_table(outline.RULE_HEADER, outline.rule_rows(summary))]
    lines += _advice(advice)
    if by_agent := agents.rows(replay):
        lines += ["", "### Agents", "", *_table(agents.HEADER, by_agent)]
    cases, rest = outline.cases(replay, limit)
    if cases or rest:
        lines += ["", "### Commits that did not pass", ""]
    for case in cases:
        lines += _case(case)
    if rest:
        lines.append(f"- {markdown(left_out(rest, 'commit'))}")
    return lines


def _advice(advice: AdoptionAdvice) -> list[str]:
    if not advice.causes:
        return []
    table = markdown_table(outline.CAUSE_HEADER, outline.cause_rows(advice), right=(2, 3))
    lines = ["", f"### {outline.CAUSES}", "", *table]
    remedies = outline.remedies(advice)
    for sentence, config in remedies:
        lines += ["", markdown(sentence), "", *markdown_block(config, "yaml")]
    return [*lines, "", outline.HOW_TO_TRY] if remedies else lines


def _table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> list[str]:
    return markdown_table(header, rows, right=range(1, len(header)))


def _case(case: outline.ShownCommit) -> list[str]:
    outcome = f"{case.outcome} {case.codes}".rstrip()
    sha = markdown_code(short_sha(case.commit.sha))
    return [
        f"- **{outcome}** {sha} {markdown(case.commit.subject)}",
        *(f"  - {entry_line(entry)}" for entry in case.entries),
        *(f"  {bullet}" for bullet in detail_bullets(case.remarks)),
    ]
