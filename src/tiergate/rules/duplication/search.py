"""Finds the code in given lines that is repeated elsewhere on the same side of a change.

Seeds lead to the places that share a few lines, and each is then aligned token by token.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right, insort_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from tiergate.analysis.fingerprints import GRAM, MIN_RUN, Seeds
from tiergate.analysis.side import Side, SourceFile
from tiergate.errors import UnreadableError
from tiergate.limits import MAX_COPY_SEARCH_TOKENS, MAX_COPY_SEARCH_TOKENS_PER_EDITED
from tiergate.rules.duplication.holders import NEARBY_TOKENS, Holders

if TYPE_CHECKING:
    from tiergate.rules.duplication.copies import Copy

# What each step takes from the budget, in tokens read.
_WORK_OF_A_PROBE = 20
_WORK_OF_AN_ALIGNMENT = 1000
_WORK_PER_ALIGNED_TOKEN = 8

_ORDERING_TOKENS = 256
_NEIGHBOURS = 3  # on either side
_REACH = 0.75  # of the limit: a copy's first seed is at least this far from its end
_PROBED_TOKENS = 80
_LEAST_PROBED_SIMILARITY = 0.75

_Place = tuple[SourceFile, int]  # a seed's first token


class Search(NamedTuple):
    copies: list[Copy]
    unfinished: list[str]  # the paths of edited files on which the budget ran out


def find_copies(side: Side, edits: Mapping[SourceFile, Sequence[range]], limit: float) -> Search:
    """Find the copies of at least `limit` lines that reach into the edited lines.

    The original is code that is not edited, or else an earlier occurrence in the order of `edits`.
    The side must be indexed, except for the files in `edits`.
    """
    regions = {file: _regions(file, lines) for file, lines in edits.items()}
    if not any(regions.values()):
        return Search([], [])
    edited, old = {}, {}
    for file, spans in regions.items():
        edited[file], old[file] = _split(file.blob.seeds, spans)
    size = sum(map(len, chain(*regions.values())))
    work = MAX_COPY_SEARCH_TOKENS + MAX_COPY_SEARCH_TOKENS_PER_EDITED * size
    opened, unfinished = _open(Holders(side, edited, limit), work)
    finder = _Finder(opened | old, edited, limit, work)
    copies = [copy for file, found in edited.items() for copy in finder.copies_in(file, found)]
    return Search(copies, sorted(file.path for file in unfinished | finder.unfinished))


def _regions(file: SourceFile, edits: Sequence[range]) -> list[range]:
    """The edited tokens, less edits that are too small and too far from others to be a copy."""
    groups: list[list[range]] = []
    for tokens in filter(None, map(file.outline.tokens_on, edits)):
        if not groups or tokens.start - groups[-1][-1].stop > NEARBY_TOKENS:
            groups.append([])
        groups[-1].append(tokens)
    return [tokens for group in groups if sum(map(len, group)) >= MIN_RUN for tokens in group]


def _split(found: Seeds, regions: list[range]) -> tuple[Seeds, Seeds]:
    """The seeds whose middle is in the regions, and the others."""
    inside = [False] * len(found.positions)
    for region in regions:
        first = bisect_left(found.positions, region.start - GRAM // 2)
        end = bisect_left(found.positions, region.stop - GRAM // 2)
        inside[first:end] = [True] * (end - first)
    return found.where(inside), found.where([not flag for flag in inside])


def _open(holders: Holders, work: int) -> tuple[dict[SourceFile, Seeds], set[SourceFile]]:
    """Return the seeds of the files that could hold an original, and the edits left without."""
    opened, unfinished = {}, set()
    for file in holders.suspects():
        if work < 0:
            unfinished.update(holders.files_like(file))
            continue
        try:
            found = file.blob.seeds
            if holders.files_sharing(found.hashes) and not file.blob.is_generated:
                opened[file] = found
                work -= len(file.outline.tokens)
        except UnreadableError:
            continue
    return opened, unfinished


class _Finder:
    def __init__(
        self, old: dict[SourceFile, Seeds], edited: dict[SourceFile, Seeds], limit: float, work: int
    ) -> None:
        self.limit = limit
        self.work = work
        self.unfinished: set[SourceFile] = set()
        # The alignments of the file in hand: where each ends in it, and its tokens in the other.
        self.tried: dict[SourceFile, list[tuple[int, range]]] = defaultdict(list)
        counts = Counter(chain.from_iterable(found.hashes for found in edited.values()))
        # The places of each seed so far, sorted by the code that follows them.
        self.places: dict[int, list[_Place]] = {seed: [] for seed, n in counts.items() if n > 1}
        for file, found in old.items():
            for at, seed in found.among(counts):
                self.places.setdefault(seed, []).append((file, at))
        for places in self.places.values():
            places.sort(key=_following_code)

    def copies_in(self, file: SourceFile, found: Seeds) -> list[Copy]:
        copies: list[Copy] = []
        settled = range(0)  # the tokens for which no better original is looked for
        self.tried.clear()
        for at, seed in found.among(self.places):
            places = self.places[seed]
            for copy in self.copies_at((file, at), places) if places and at not in settled else ():
                copies.append(copy)
                # The first seeds of an edited copy may yet lead to a closer original.
                start = copy.run.start + (0 if copy.is_close else 2 * _ORDERING_TOKENS)
                settled = max(
                    settled, range(start, copy.run.end), key=lambda s: s.stop - max(at, s.start)
                )
            insort_left(places, (file, at), key=_following_code)
        return _one_for_each_place(copies, self.limit)

    def copies_at(self, place: _Place, places: list[_Place]) -> list[Copy]:
        """Try the places whose code goes on alike for longest, however many hold the seed.

        Those stand next to this one in the sorted list. Then, while none has proved to be a copy,
        try every place that has the same shape for nearly the length of one.
        """
        file, at = place
        reach = self.tokens_in_reach(file, at)
        middle = bisect_right(places, _following_code(place), key=_following_code)
        left, right = max(0, middle - _NEIGHBOURS), middle + _NEIGHBOURS
        found: list[Copy] = []
        for neighbour in [*reversed(places[left:middle]), *places[middle:right]]:
            found += self.compare(place, neighbour, reach)
        shape = file.outline.shapes[at : at + reach]
        for further in (range(left - 1, -1, -1), range(right, len(places))):
            for other, start in map(places.__getitem__, further):
                is_done = found or file in self.unfinished
                if is_done or other.outline.shapes[start : start + reach] != shape:
                    break
                found += self.compare(place, (other, start), reach)
        return found

    def tokens_in_reach(self, file: SourceFile, at: int) -> int:
        lines, code = file.outline.token_lines, file.outline.code_lines
        line = bisect_left(code, lines[at]) + int(self.limit * _REACH)
        end = bisect_left(lines, code[line]) if line < len(code) else at + _ORDERING_TOKENS
        return min(max(MIN_RUN, end - at), _ORDERING_TOKENS)

    def compare(self, place: _Place, other_place: _Place, reach: int) -> list[Copy]:
        # Most changes share no seed with anything, and need not pay for importing the aligner.
        from tiergate.rules.duplication.alignment import align, similarity
        from tiergate.rules.duplication.copies import copies_in

        (file, at), (other, start) = place, other_place
        tried = self.tried[other] = [each for each in self.tried[other] if each[0] > at]
        self.work -= _WORK_OF_A_PROBE + len(tried)
        if self.work < 0:
            self.unfinished.add(file)
        if self.work < 0 or any(start in tokens for _, tokens in tried):
            return []
        ours, theirs = file.outline.shapes, other.outline.shapes
        ahead = min(_PROBED_TOKENS, reach, len(ours) - at)
        behind = min(ahead - GRAM, at, start)
        likeness = max(
            similarity(ours[at : at + ahead], theirs[start : start + ahead]),
            similarity(ours[at - behind : at + GRAM], theirs[start - behind : start + GRAM]),
        )
        if likeness < _LEAST_PROBED_SIMILARITY:
            return []
        alignment = align(file, at, other, start)
        tried.append((alignment.ours.end, range(alignment.theirs.start, alignment.theirs.end)))
        self.work -= _WORK_OF_AN_ALIGNMENT + _WORK_PER_ALIGNED_TOKEN * alignment.ours.length
        return list(copies_in(alignment, self.limit))


def _following_code(place: _Place) -> tuple[bytes, bytes]:
    file, at = place
    outline, end = file.outline, at + _ORDERING_TOKENS
    return outline.shapes[at:end].tobytes(), outline.tokens[at:end].tobytes()


def _one_for_each_place(copies: list[Copy], limit: float) -> list[Copy]:
    """Of several originals, keep the closest and longest, and count no line twice."""
    taken: set[int] = set()
    chosen = []
    for copy in sorted(copies, key=lambda c: (not c.is_close, -c.lines, len(c.edits))):
        left = [line for line in copy.repeated if line not in taken]
        lines = copy.lines * len(left) // len(copy.repeated)
        if lines >= limit:
            chosen.append(copy._replace(repeated=left, lines=lines))
            taken.update(copy.run.code_lines)
    return sorted(chosen, key=lambda copy: copy.run.start)
