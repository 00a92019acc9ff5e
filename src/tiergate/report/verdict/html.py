"""A verdict as one self-contained page."""

from tiergate.model import Verdict
from tiergate.report import wording
from tiergate.report.html import page
from tiergate.report.style import DECISION_TONES
from tiergate.report.verdict import outline
from tiergate.report.verdict.listings import listings


def render(verdict: Verdict) -> str:
    findings = outline.ordered(verdict)
    entries = outline.entries(verdict, findings)
    return page(
        "verdict.html",
        verdict=verdict,
        tone=DECISION_TONES[verdict.decision],
        entries=entries,
        findings_left_out=len(findings) - len(entries),
        listings=listings,
        outline=outline,
        wording=wording,
    )


def render_nothing(reason: str) -> str:
    return page("nothing.html", heading=outline.NOTHING, reason=reason)
