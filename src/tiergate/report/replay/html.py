"""A replay as one self-contained page."""

from tiergate.limits import MAX_TIMELINE_COMMITS
from tiergate.model import Replay
from tiergate.report import wording
from tiergate.report.html import page
from tiergate.report.replay import agents, outline
from tiergate.report.replay.advice import advise
from tiergate.report.replay.summary import summarise
from tiergate.report.style import DECISION_TONES
from tiergate.report.verdict import outline as verdict_outline
from tiergate.report.verdict.listings import listings


def render(replay: Replay) -> str:
    summary = summarise(replay)
    cases, cases_left_out = outline.cases(replay)
    return page(
        "replay.html",
        replay=replay,
        summary=summary,
        advice=advise(replay),
        longest_bar=max([1, *(rule.rejected + rule.reviewed for rule in summary.rules.values())]),
        timeline=replay.commits[:MAX_TIMELINE_COMMITS][::-1],
        agent_header=agents.HEADER,
        agent_rows=agents.rows(replay),
        cases=cases,
        cases_left_out=cases_left_out,
        described={case.commit.sha for case in cases},
        listings=listings,
        outline=verdict_outline,
        replay_outline=outline,
        tones=DECISION_TONES,
        wording=wording,
    )
