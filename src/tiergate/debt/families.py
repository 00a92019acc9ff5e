"""Joins pairs of copies into families, so that code which stands in five places is one entry."""

from collections.abc import Callable, Iterator, Sequence

from tiergate.gate.severity import gravity
from tiergate.model import Effect, Finding, Place

_SetAside = Callable[[str, Place], bool]


def grouped(pairs: Sequence[Finding], set_aside: _SetAside) -> Iterator[Finding]:
    """Yield a finding for each family. A waiver takes one copy out of its family, not all."""
    widest = _widest_places([place for pair in pairs for place in _ends(pair)])
    family_of: dict[Place, list[Place]] = {place: [place] for place in widest.values()}
    for pair in pairs:
        smaller, larger = sorted((family_of[widest[end]] for end in _ends(pair)), key=len)
        if smaller is not larger:
            larger += smaller
            family_of.update(dict.fromkeys(smaller, larger))
    members: dict[Place, list[Finding]] = {}
    for pair in pairs:
        members.setdefault(family_of[widest[_ends(pair)[0]]][0], []).append(pair)
    for first, found in members.items():
        places = [p for p in sorted(family_of[first]) if not set_aside(found[0].code, p)]
        standing = [_in_force(pair) for pair in found if widest[_ends(pair)[0]] in places]
        if standing and len(places) >= min(2, len(family_of[first])):
            yield _entry(standing, places, widest)


def _in_force(pair: Finding) -> Finding:
    """The gate waives a pair at either end, but this end has no waiver of its own."""
    effect = Effect.NOTE if pair.severity == "note" else Effect.VIOLATED
    return pair._replace(effect=effect, waiver="")


def _ends(pair: Finding) -> tuple[Place, Place]:
    return Place(pair.path, pair.line, pair.end_line), pair.related[0]._replace(excerpt="")


def _widest_places(places: list[Place]) -> dict[Place, Place]:
    """Map each place to the widest one that holds most of it. Two searches seldom end alike."""
    kept: dict[str, list[Place]] = {}
    widest = {}
    for place in sorted(set(places), key=lambda p: (p.line - p.end_line, p)):
        in_file = kept.setdefault(place.path, [])
        widest[place] = next((wide for wide in in_file if _holds_most_of(wide, place)), place)
        if widest[place] is place:
            in_file.append(place)
    return widest


def _holds_most_of(wide: Place, place: Place) -> bool:
    shared = min(wide.end_line, place.end_line) - max(wide.line, place.line)
    return 2 * shared > place.end_line - place.line


def _entry(pairs: list[Finding], places: list[Place], widest: dict[Place, Place]) -> Finding:
    """The gravest pair speaks for the family. Its amount is the lines that one version saves."""
    lead = max(pairs, key=lambda f: (gravity(f.severity), not f.borderline, f.amount, f.path))
    named = {widest[end] for end in _ends(lead)}
    others = [place for place in places if place not in named]
    if not others:
        return lead
    lines: dict[Place, int] = {}
    for pair in sorted(pairs, key=lambda pair: pair.amount):
        lines.update((widest[end], pair.amount) for end in _ends(pair))
    repeated = sum(sorted(lines.get(place, 0) for place in places)[:-1])
    count = len(_ends(lead)) + len(others)
    return lead._replace(
        message=f"{count} places, {repeated:,} repeated lines in all; here {lead.message}",
        related=(*lead.related, *others),
        amount=repeated,
    )
