"""A verdict as one self-contained page."""

from textwrap import dedent
from typing import NamedTuple

from tiergate.limits import MAX_EXCERPT_LINES
from tiergate.model import Finding, Place, Verdict
from tiergate.report import wording
from tiergate.report.html import page
from tiergate.report.style import DECISION_TONES
from tiergate.report.verdict import outline

_MAX_LISTINGS = 4  # per finding
_MAX_LISTED_COLUMNS = 400


class Listing(NamedTuple):
    """The code at one place, as numbered lines."""

    caption: str
    lines: list[tuple[int, str]]
    lines_left_out: int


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


def listings(finding: Finding) -> list[Listing]:
    """Return the finding's own code and that of its copies, to be set side by side."""
    own = Place(finding.path, finding.line, finding.end_line, finding.excerpt)
    places = [place for place in (own, *finding.related) if place.excerpt]
    return [_listing(place) for place in places[:_MAX_LISTINGS]]


def _listing(place: Place) -> Listing:
    lines = dedent(place.excerpt).removesuffix("\n").split("\n")
    shown = [wording.clipped(line, _MAX_LISTED_COLUMNS) for line in lines[:MAX_EXCERPT_LINES]]
    length = max(len(lines), place.end_line - place.line + 1)  # the excerpt may have been cut
    return Listing(outline.span(place), list(enumerate(shown, place.line)), length - len(shown))
