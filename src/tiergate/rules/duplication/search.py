"""Finds the code near a change that is repeated elsewhere on the same side."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from tiergate.analysis.fingerprints import GRAM, MIN_RUN, fingerprints, grams
from tiergate.analysis.side import Side, SourceFile
from tiergate.errors import UnreadableError
from tiergate.model import Role
from tiergate.rules.duplication.renaming import consistent_stretches
from tiergate.rules.duplication.runs import Run

_PLACES_PER_GRAM = 24  # bounds the work on thousands of equal blocks
_FILES_PER_FINGERPRINT = 6
_CLOSERS = frozenset(crc32(text) for text in (b"}", b"]", b"end"))
_TOKENS_OF_AN_OPENING = 3


class Clone(NamedTuple):
    copy: Run
    original: Run
    lines: int  # of the longer layout


def find_clones(
    side: Side, edits: dict[SourceFile, list[range]], min_lines: float, *, bordering: bool = True
) -> list[Clone]:
    """Find the occurrences, beyond the first, in the edited lines or also bordering on them."""
    margin = MIN_RUN if bordering else GRAM // 2
    regions = {file: _regions(file, lines, margin) for file, lines in edits.items()}
    wanted: set[int] = set()
    prints: set[int] = set()
    for file, spans in regions.items():
        for span in spans:
            shapes = file.outline.shapes[span.start : span.stop]
            wanted.update(grams(shapes))
            prints.update(fingerprints(shapes))
    if not wanted:
        return []
    others = _files_sharing(side, prints, {file.path for file in edits})
    finder = _Finder([*others, *edits], regions, wanted, min_lines)
    return [clone for file in regions for clone in finder.clones_in(file)]


def _regions(file: SourceFile, edits: list[range], margin: int) -> list[range]:
    regions: list[range] = []
    for lines in edits:
        tokens = file.outline.tokens_on(lines)
        start = max(0, tokens.start - margin)
        if regions and start <= regions[-1].stop:
            start = regions.pop().start
        regions.append(range(start, min(tokens.stop + margin, len(file.outline.tokens))))
    return regions


def _files_sharing(side: Side, prints: set[int], changed: set[str]) -> list[SourceFile]:
    """The unchanged files that share most with the edits. The index may name deleted files."""
    holders = {fingerprint: side.blobs.cache.paths_with(fingerprint) for fingerprint in prints}
    current = set()
    for path in {path for paths in holders.values() for path in paths} - changed:
        if side.file(path) and side.roles.of(path) is Role.SOURCE:
            current.add(path)
    shared = Counter(path for paths in holders.values() for path in paths if path in current)
    chosen: set[str] = set()
    for paths in holders.values():
        ranked = sorted((path for path in paths if path in current), key=lambda p: (-shared[p], p))
        chosen.update(ranked[:_FILES_PER_FINGERPRINT])
    return [file for path in sorted(chosen) if (file := _if_written(side.file(path)))]


def _if_written(file: SourceFile | None) -> SourceFile | None:
    try:
        return file if file and not file.blob.is_generated and file.outline else None
    except UnreadableError:
        return None


class _Finder:
    def __init__(
        self,
        files: list[SourceFile],
        regions: dict[SourceFile, list[range]],
        wanted: set[int],
        min_lines: float,
    ) -> None:
        self.regions = regions
        self.min_lines = min_lines
        self.order = {file: position for position, file in enumerate(files)}
        self.places: dict[int, list[tuple[SourceFile, int]]] = defaultdict(list)
        for file in files:
            for at, gram in enumerate(grams(file.outline.shapes)):
                if gram in wanted and len(self.places[gram]) < _PLACES_PER_GRAM:
                    self.places[gram].append((file, at))

    def clones_in(self, file: SourceFile) -> Iterator[Clone]:
        floor = 0  # Tokens before it belong to a clone already.
        tried: dict[tuple[SourceFile, int], int] = {}  # how far each alignment has been followed
        for region in self.regions[file]:
            hashes = grams(file.outline.shapes[region.start : region.stop])
            for at, gram in enumerate(hashes, region.start):
                matches = []
                for other, start in self.places.get(gram, ()) if at >= floor else ():
                    alignment = (other, start - at)
                    if tried.get(alignment, 0) <= at and alignment != (file, 0):
                        matches.append(_extend(file, at, other, start, floor))
                        tried[alignment] = max(matches[-1][0].end, at + 1)
                if matches and (best := self.longest_clone(matches)):
                    floor = best.copy.end
                    tried.clear()
                    yield best

    def longest_clone(self, matches: list[tuple[Run, Run]]) -> Clone | None:
        best = None
        for copy, original in sorted(matches, key=lambda match: -match[0].length):
            if best and best.copy.length + _TOKENS_OF_AN_OPENING >= copy.length:
                break
            for clone in self.clones_within(copy, original):
                if best is None or clone.copy.length > best.copy.length:
                    best = clone
        return best

    def clones_within(self, copy: Run, original: Run) -> Iterator[Clone]:
        """Keep the parts of two structurally equal runs in which the names correspond too."""
        if not (self.comes_first(original, copy) and self.qualifies(copy, original)):
            return
        for stretch in consistent_stretches(copy, original):
            start, end = _trimmed(copy, *stretch)
            one = Run(copy.file, copy.start + start, copy.start + end)
            other = Run(original.file, original.start + start, original.start + end)
            if self.qualifies(one, other):
                yield Clone(one, other, max(one.lines, other.lines))

    def qualifies(self, copy: Run, original: Run) -> bool:
        return (
            copy.length >= MIN_RUN
            and max(copy.lines, original.lines) >= self.min_lines
            and not (copy.is_data or original.is_data or _is_one_list(copy, original))
        )

    def comes_first(self, original: Run, copy: Run) -> bool:
        """Of two occurrences, the one less edited is the original; if equally, the earlier."""

        def rank(run: Run) -> tuple[int, int, int]:
            spans = self.regions.get(run.file, ())
            edited = sum(max(0, min(run.end, s.stop) - max(run.start, s.start)) for s in spans)
            return edited, self.order[run.file], run.start

        return rank(original) < rank(copy)


def _is_one_list(copy: Run, original: Run) -> bool:
    """Say whether the run only repeats one statement, and so matches itself like a table."""
    if copy.file is not original.file or copy.function != original.function:
        return False
    return len(set(grams(copy.shapes))) * copy.lines <= 2 * len(copy.shapes)


def _trimmed(run: Run, start: int, end: int) -> tuple[int, int]:
    """Leave out what any two neighbours share: the close of one block, the opening of the next."""
    tokens, lines = run.file.outline.tokens, run.file.outline.token_lines
    while start < end and tokens[run.start + start] in _CLOSERS:
        start += 1
    last = run.start + end
    if start < end and last < len(lines) and lines[last - 1] == lines[last]:
        on_last_line = last - bisect_left(lines, lines[last])
        end -= on_last_line if on_last_line <= _TOKENS_OF_AN_OPENING else 0
    return start, end


def _extend(
    file: SourceFile, at: int, other: SourceFile, start: int, floor: int
) -> tuple[Run, Run]:
    """Grow a match both ways as far as the shapes agree, and never into itself."""
    ours, theirs = file.outline.shapes, other.outline.shapes
    room = abs(at - start) if file is other else len(ours)
    back, most = 0, min(at - floor, start, max(0, room - GRAM))
    while back < most and ours[at - back - 1] == theirs[start - back - 1]:
        back += 1
    most = min(len(ours) - at, len(theirs) - start, room - back)
    forth = 0
    while forth + GRAM <= most and (
        ours[at + forth : at + forth + GRAM] == theirs[start + forth : start + forth + GRAM]
    ):
        forth += GRAM
    while forth < most and ours[at + forth] == theirs[start + forth]:
        forth += 1
    return Run(file, at - back, at + forth), Run(other, start - back, start + forth)
