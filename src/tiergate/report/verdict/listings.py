"""The lines of code that a report shows under a finding. Nothing here is escaped yet."""

from typing import NamedTuple

from tiergate.limits import MAX_EXCERPT_COLUMNS, MAX_EXCERPT_LINES
from tiergate.model import Finding, Place
from tiergate.report.wording import clipped, span

_MAX_LISTINGS = 4  # per finding
_BRIEF_LINES = 4
_BRIEF_COLUMNS = 120
_TAB_WIDTH = 4


class Listing(NamedTuple):
    """The code at one place, as numbered lines."""

    caption: str
    lines: list[tuple[int, str]]
    lines_left_out: int
    differing: frozenset[int] = frozenset()  # the lines on which a copy and its original part


def listings(
    finding: Finding, lines: int = MAX_EXCERPT_LINES, columns: int = MAX_EXCERPT_COLUMNS
) -> list[Listing]:
    """Return the finding's own code, then that of the places that it relates to."""
    own = Place(finding.path, finding.line, finding.end_line, finding.excerpt)
    places = [place for place in (own, *finding.related) if place.excerpt.strip()]
    return [
        _listing(place, lines, columns)._replace(differing=_differing(finding, own=place is own))
        for place in places[:_MAX_LISTINGS]
    ]


def _differing(finding: Finding, *, own: bool) -> frozenset[int]:
    spans = (
        (each.line, each.end_line) if own else (each.original_line, each.original_end_line)
        for each in finding.differences
    )
    return frozenset(line for first, last in spans for line in range(first, last + 1))


def brief_listing(finding: Finding) -> list[str]:
    """Return a few numbered lines of each place, for a terminal or a comment."""
    every = listings(finding, _BRIEF_LINES, _BRIEF_COLUMNS)
    width = max((len(str(listing.lines[-1][0])) for listing in every), default=0)
    rows: list[str] = []
    for listing in every:
        if rows or not finding.excerpt:  # The entry itself names its own place.
            rows.append(f"{'':{width}} > {listing.caption}")
        rows += [f"{number:{width}} | {line}".rstrip() for number, line in listing.lines]
        if rest := listing.lines_left_out:
            rows.append(f"{'':{width}} | ... {rest:,} more line{'s' * (rest > 1)}")
    return rows


def _listing(place: Place, most_lines: int, columns: int) -> Listing:
    lines = place.excerpt.removesuffix("\n").expandtabs(_TAB_WIDTH).split("\n")
    length = max(len(lines), place.end_line - place.line + 1)  # The excerpt may have been cut.
    shown = lines[:most_lines]
    indent = min((len(line) - len(line.lstrip(" ")) for line in shown if line.strip()), default=0)
    numbered = enumerate((clipped(line[indent:], columns) for line in shown), place.line)
    return Listing(span(place), list(numbered), length - len(shown))
