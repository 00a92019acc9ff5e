"""Runs of code near a change that also stand somewhere else on the same side."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple
from zlib import crc32

from tiergate.errors import UnreadableError
from tiergate.facts.fingerprints import GRAM, MIN_RUN, fingerprints, grams
from tiergate.facts.outline import ANY_NAME, Function, count_between
from tiergate.facts.side import Side, SourceFile
from tiergate.languages.code import Kind
from tiergate.model import Role

_PLACES_PER_GRAM = 24  # bounds the work on thousands of equal blocks
_FILES_PER_FINGERPRINT = 6
_MIN_LOGIC_SHARE = 0.4


class Run(NamedTuple):
    """Tokens of a file, from `start` up to `end`."""

    file: SourceFile
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.file.outline.token_lines[self.start]

    @property
    def end_line(self) -> int:
        """Closing brackets are no tokens, but their lines are part of the run."""
        outline = self.file.outline
        last = outline.token_lines[self.end - 1]
        following = outline.token_lines[self.end] if self.end < len(outline.tokens) else None
        for line in outline.code_lines[bisect_left(outline.code_lines, last + 1) :][:GRAM]:
            if line != last + 1 or line == following or last == following:
                break
            last = line
        return last

    @property
    def lines(self) -> int:
        outline, span = self.file.outline, (self.line, self.end_line)
        declared = count_between(outline.declaration_lines, *span)
        return count_between(outline.code_lines, *span) - declared

    @property
    def function(self) -> Function | None:
        """The function that holds most of it; of several, the innermost."""

        def held(function: Function) -> tuple[int, int]:
            shared = min(self.end, function.end_token) - max(self.start, function.first_token)
            return shared, function.start_byte

        best = max(self.file.outline.functions, key=held, default=None)
        return best if best and held(best)[0] > 0 else None

    @property
    def is_async(self) -> bool:
        return self.function is not None and self.function.is_async

    @property
    def is_data(self) -> bool:
        data = count_between(self.file.outline.data_lines, self.line, self.end_line)
        return self.lines - data < self.lines * _MIN_LOGIC_SHARE


class Clone(NamedTuple):
    copy: Run
    original: Run
    lines: int  # of the longer layout


def find_clones(side: Side, edits: dict[SourceFile, list[range]], min_lines: float) -> list[Clone]:
    """Find the occurrences, beyond the first, that touch the edited lines of the given files."""
    regions = {file: _regions(file, lines) for file, lines in edits.items()}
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


def _regions(file: SourceFile, edits: list[range]) -> list[range]:
    """The edited tokens with a margin, so that a run that only borders on an edit is seen too."""
    regions: list[range] = []
    for lines in edits:
        tokens = file.outline.tokens_on(lines)
        start = max(0, tokens.start - MIN_RUN)
        if regions and start <= regions[-1].stop:
            start = regions.pop().start
        regions.append(range(start, min(tokens.stop + MIN_RUN, len(file.outline.tokens))))
    return regions


def _files_sharing(side: Side, prints: set[int], changed: set[str]) -> list[SourceFile]:
    """The unchanged files that share most with the edits. The index also knows files long gone."""
    holders = {fingerprint: side.library.cache.paths_with(fingerprint) for fingerprint in prints}
    current: dict[str, set[int]] = {}
    for path in {path for paths in holders.values() for path in paths} - changed:
        file = side.file(path)
        if file and side.roles.of(path) is Role.SOURCE:
            current[path] = set()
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
        self.free_names: dict[SourceFile, Callable[[int, int], bool]] = {}
        for file in files:
            for at, gram in enumerate(grams(file.outline.shapes)):
                if gram in wanted and len(self.places[gram]) < _PLACES_PER_GRAM:
                    self.places[gram].append((file, at))

    def clones_in(self, file: SourceFile) -> Iterator[Clone]:
        floor = 0  # Tokens before it belong to a clone already.
        failed: dict[tuple[SourceFile, int], int] = {}  # how far each alignment has been tried
        for region in self.regions[file]:
            hashes = grams(file.outline.shapes[region.start : region.stop])
            for at, gram in enumerate(hashes, region.start):
                if at < floor:
                    continue
                found: list[Clone] = []
                for other, start in self.places.get(gram, ()):
                    alignment = (other, start - at)
                    if failed.get(alignment, 0) <= at and (other, start) != (file, at):
                        copy, original = _extend(file, at, other, start, floor)
                        failed[alignment] = max(copy.end, at + 1)
                        found += self.clones_within(copy, original)
                if found:
                    best = max(found, key=lambda clone: clone.copy.end - clone.copy.start)
                    floor = best.copy.end
                    failed.clear()
                    yield best

    def clones_within(self, copy: Run, original: Run) -> Iterator[Clone]:
        """Keep the stretches of two runs of one shape in which names agree as well."""
        if not self.qualifies(copy, original) or not self.comes_first(original, copy):
            return
        for start, end in self.consistent_stretches(copy, original):
            one = Run(copy.file, copy.start + start, copy.start + end)
            other = Run(original.file, original.start + start, original.start + end)
            if self.qualifies(one, other):
                yield Clone(one, other, max(one.lines, other.lines))

    def qualifies(self, copy: Run, original: Run) -> bool:
        return (
            copy.end - copy.start >= MIN_RUN
            and max(copy.lines, original.lines) >= self.min_lines
            and not (copy.is_data or original.is_data)
        )

    def comes_first(self, original: Run, copy: Run) -> bool:
        """Of two occurrences, the one less edited is the original; if equally, the earlier."""

        def rank(run: Run) -> tuple[int, int, int]:
            spans = self.regions.get(run.file, ())
            edited = sum(max(0, min(run.end, s.stop) - max(run.start, s.start)) for s in spans)
            return edited, self.order[run.file], run.start

        return rank(original) < rank(copy)

    def consistent_stretches(self, copy: Run, original: Run) -> Iterator[tuple[int, int]]:
        ours, theirs = _tokens(copy), _tokens(original)
        start = 0
        if ours != theirs:
            shapes = copy.file.outline.shapes[copy.start : copy.end]
            fixed_here, fixed_there = _not_local(copy), _not_local(original)
            functions = copy.file.outline.functions
            resets = {f.first_token - copy.start for f in functions if not f.is_nested}
            forth: dict[int, int] = {}
            back: dict[int, int] = {}
            for at, (one, other) in enumerate(zip(ours, theirs, strict=True)):
                if at in resets:
                    forth, back = {}, {}
                if shapes[at] == ANY_NAME and (
                    forth.setdefault(one, other) != other
                    or back.setdefault(other, one) != one
                    or (one != other and (one in fixed_here or other in fixed_there))
                ):
                    yield start, at
                    start, forth, back = at + 1, {}, {}
        yield start, len(ours)


def _tokens(run: Run) -> array[int]:
    return run.file.outline.tokens[run.start : run.end]


def _extend(
    file: SourceFile, at: int, other: SourceFile, start: int, floor: int
) -> tuple[Run, Run]:
    """Grow a match both ways as far as the shapes agree, and never into itself."""
    ours, theirs = file.outline.shapes, other.outline.shapes
    room = abs(at - start) if file is other else len(ours)
    back, most = 0, min(at - floor, start, max(0, room - GRAM))
    while back < most and ours[at - back - 1] == theirs[start - back - 1]:
        back += 1
    forth, most = 0, min(len(ours) - at, len(theirs) - start, room - back)
    while forth < most and ours[at + forth] == theirs[start + forth]:
        forth += 1
    return Run(file, at - back, at + forth), Run(other, start - back, start + forth)


def _not_local(run: Run) -> set[int]:
    """The tokens of the names in a run that stand for something outside its functions."""
    file, first, last = run.file, run.line, run.end_line
    local, outside = set(), set()
    for node in file.blob.code.walk(lambda inner: inner.line <= last and first <= inner.end_line):
        if node.kind is Kind.FUNCTION and node.line <= first <= node.end_line:
            local.add(node.text)  # It may call itself.
        elif node.kind is Kind.NAME and first <= node.line <= last:
            variable = file.scopes.variable(node)
            if variable and (
                variable.scope.kind is Kind.FUNCTION or not node.enclosing(Kind.FUNCTION)
            ):
                local.add(node.text)
            elif variable or node.is_callee or node.text[:1].isupper() or node.text in file.aliases:
                outside.add(node.text)
    return {crc32(name.encode()) for name in outside - local}
