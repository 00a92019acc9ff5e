"""A history report as one page, with a timeline of the sessions."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tiergate.history.health import EMERGENCY_STEPS
from tiergate.history.model import Commit, HistoryReport, Session
from tiergate.limits import MAX_SHOWN_FINDINGS
from tiergate.report.history import outline
from tiergate.report.html import page
from tiergate.report.wording import left_out

_MOST_LANES = 30


class _Dot(NamedTuple):
    at: float  # percent of the lane
    tone: str
    commit: Commit


class _Band(NamedTuple):
    start: float
    width: float
    component: str


class _Lane(NamedTuple):
    first: Commit
    minutes: int
    dots: list[_Dot]
    bands: list[_Band]


def render(report: HistoryReport) -> str:
    return page(
        "history.html",
        report=report,
        outline=outline,
        left_out=left_out,
        limit=MAX_SHOWN_FINDINGS,
        emergency_steps=EMERGENCY_STEPS,
        lanes=list(_lanes(report)),
    )


def _lanes(report: HistoryReport) -> Iterator[_Lane]:
    """Draw the latest sessions. Where not all fit, those in which something happened come first."""
    flagged = {finding.commit.sha for finding in report.findings}
    spiral_of = {c.sha: spiral for spiral in report.measures.spirals for c in spiral.commits}

    def interest(session: Session) -> tuple[bool, bool, int]:
        is_eventful = any(c.sha in flagged or c.sha in spiral_of for c in session)
        return is_eventful, len(session) > 1, session[0].time

    chosen = sorted(report.sessions, key=interest)[-_MOST_LANES:]
    for session in sorted(chosen, key=lambda session: -session[0].time):
        first, seconds = session[0], session[-1].time - session[0].time
        dots = [
            _Dot(
                round(100 * (commit.time - first.time) / (seconds or 1), 2),
                "bad" if commit.sha in flagged else "warn" if commit.is_fix else "info",
                commit,
            )
            for commit in session
        ]
        runs = ((s, list(run)) for s, run in groupby(dots, lambda d: spiral_of.get(d.commit.sha)))
        bands = [
            _Band(run[0].at, round(run[-1].at - run[0].at, 2), spiral.component)
            for spiral, run in runs
            if spiral
        ]
        yield _Lane(first, session[-1].minutes_after(first), dots, bands)
