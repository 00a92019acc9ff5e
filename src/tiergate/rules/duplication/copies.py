"""Whether two aligned places are a copy, and how close a copy."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from tiergate.analysis.line_kinds import LineKinds
from tiergate.analysis.outline import count_between
from tiergate.rules.duplication.alignment import Alignment, Mismatch
from tiergate.rules.duplication.extents import pieces
from tiergate.rules.duplication.logic import logic_lines, telling_lines
from tiergate.rules.duplication.mismatches import as_edits, lines_not_shared
from tiergate.rules.duplication.renaming import replaced_names
from tiergate.rules.duplication.runs import Run, on_lines

# A close copy differs in no more than this, in all or in a part that is longer than the limit.
_FEW_EDITS = 3
_EDITS_IN_A_PART = 2
_FEW_TOKENS = 6
# Past these, a shared version would be mostly parameters: the two share only their shape.
_LINES_PER_DIFFERENCE = 3.3
_LINES_PER_DIFFERENCE_IN_A_ROW = 10
_LINES_PER_PARAMETER = 1.5
_LINES_PER_ELEMENT = 8
_ENDS_OF_ELEMENTS = (crc32(b"</"), crc32(b"/>"))
_LEAST_EQUAL_SHARE = 0.7
_TELLING_SHARE = 0.5  # of the limit
_LINES_OF_AN_ENDING = 4
_DEPTHS = {crc32(b"{"): 1, crc32(b"}"): -1}


class Copy(NamedTuple):
    run: Run
    original: Run
    repeated: list[int]  # the lines of `run` that repeat logic of the original
    lines: int  # how many those are, in the longer of the two layouts
    edits: list[Mismatch]
    is_close: bool  # more lines than the limit are the same but for a few tokens


def copies_in(alignment: Alignment, limit: float) -> Iterator[Copy]:
    """Yield the copies in an alignment that repeat at least `limit` lines."""
    for piece in pieces(alignment, limit) if _could_be_long_enough(alignment, limit) else ():
        # Telling locals from other names needs a parse, so all pass for locals at first.
        gaps = list(piece.gaps())
        copy = _judged(piece, gaps, limit) if _could_be_long_enough(piece, limit) else None
        if copy and (names := list(replaced_names(piece))):
            copy = _judged(piece, [*gaps, *names], limit)
        if copy and (copy := _weighed(copy, limit)):
            yield copy


def _weighed(copy: Copy, limit: float) -> Copy | None:
    """Brackets, tags and one guard after another make a long run in which little is repeated."""
    run, is_edited = copy.run, len(_distinct(copy.edits)) > _FEW_EDITS
    edited = {line for edit in copy.edits if is_edited for line in edit.ours.token_lines}
    telling = telling_lines(run.file, (line for line in copy.repeated if line not in edited))
    needed = limit * _TELLING_SHARE * len(copy.repeated) / copy.lines  # in this layout
    if len(telling) / 2 > needed:
        return copy
    kinds = LineKinds(run.file, run.file.blob.code.children, [range(run.line, run.end_line + 1)])
    logic = sum(map(kinds.holds_logic, telling))
    if (len(telling) + logic) / 2 > needed:  # Markup and records count half.
        return copy
    is_still_close = logic * 2 > len(telling) and not is_edited
    return copy._replace(is_close=is_still_close) if copy.is_close else None


def _distinct(edits: list[Mismatch]) -> list[int]:
    """The size of each difference. One that recurs counts once."""
    sizes = {(e.ours.tokens.tobytes(), e.theirs.tokens.tobytes()): e.size for e in edits}
    return list(sizes.values())


def _could_be_long_enough(alignment: Alignment, limit: float) -> bool:
    runs = (alignment.ours, alignment.theirs)
    return any(run.length and len(run.code_lines) >= limit - 1 for run in runs)


def _judged(alignment: Alignment, edits: list[Mismatch], limit: float) -> Copy | None:
    run, original = alignment.ours, alignment.theirs
    edits = as_edits(alignment, edits)
    here, there = lines_not_shared(edits)
    repeated = [line for line in logic_lines(run) if line not in here]
    repeated_there = [line for line in logic_lines(original) if line not in there]
    lines = max(len(repeated), len(repeated_there))
    closing = max(_closing_lines(run), _closing_lines(original))
    if lines + closing < limit or not repeated or not repeated_there:
        return None
    tolerance = _tolerance(run, original, lines, limit)
    stretches = _close_stretches(run, original, edits, min(tolerance.few, _EDITS_IN_A_PART))
    close = [a for a, b in stretches if max(_count(repeated, a), _count(repeated_there, b)) > limit]
    sizes = _distinct(edits)
    replaced = sum(min(edit.ours.length, edit.theirs.length) for edit in edits)
    is_mostly_equal = 1 - replaced / min(run.length, original.length) >= _LEAST_EQUAL_SHARE
    if is_mostly_equal and tolerance.allows(len(sizes), lines, spare_lines=lines + closing - limit):
        is_few = len(sizes) <= _FEW_EDITS and sum(sizes) <= _FEW_TOKENS
        is_close = bool(close) or (lines > limit and is_few)
        counted = lines if lines > limit else lines + closing
        return Copy(run, original, repeated, counted, edits, is_close)
    # What surrounds a copy must not hide it by being merely similar.
    core = max(close, key=lambda stretch: stretch.length, default=None)
    core = core or _least_edited(run, repeated, edits, tolerance.lines_per_difference)
    if core != run and (part := alignment.within(core.start, core.end)):
        return _judged(part, [e for e in edits if core.start < e.ours.start < core.end], limit)
    return None


class _Tolerance(NamedTuple):
    """How many distinct differences a run may have, and still share more than its shape."""

    few: int
    lines_per_difference: float
    free: int  # Each further one is a parameter, which takes back some of the lines saved.

    def allows(self, differences: int, lines: int, spare_lines: float) -> bool:
        cost = (differences - self.free) * _LINES_PER_PARAMETER
        is_sparse = differences <= max(self.few, lines / self.lines_per_difference)
        return is_sparse and (cost <= 0 or cost < spare_lines)


def _tolerance(run: Run, original: Run, lines: int, limit: float) -> _Tolerance:
    # Markup spreads little over many lines, so there even the first differences count.
    is_markup = sum(map(run.tokens.count, _ENDS_OF_ELEMENTS)) * _LINES_PER_ELEMENT >= lines
    free = 0 if is_markup else _FEW_EDITS
    if not all(_is_a_row_of_short_functions(place, limit) for place in (run, original)):
        return _Tolerance(_FEW_EDITS, _LINES_PER_DIFFERENCE, free)
    # Neighbouring short functions, such as routes or wrappers, look alike in any program.
    have_branches = any(function.cyclomatic > 1 for function in run.functions)
    return _Tolerance(_FEW_EDITS if have_branches else 1, _LINES_PER_DIFFERENCE_IN_A_ROW, free)


def _is_a_row_of_short_functions(run: Run, limit: float) -> bool:
    lines = run.code_lines
    sizes = [
        count_between(lines, function.line, function.end_line)
        for function in run.functions
        if not function.is_nested
    ]
    return len(sizes) > 1 and max(sizes) < limit and sum(sizes) * 2 > len(lines)


def _least_edited(run: Run, repeated: list[int], edits: list[Mismatch], cost: float) -> Run:
    """The stretch between edits whose repeated lines most outweigh the edits within it."""
    starts = [run.start, *(edit.ours.end for edit in edits)]
    ends = [*(edit.ours.start for edit in edits), run.end]
    lines = run.file.outline.token_lines
    best, lowest = (0.0, run.start, run.end), (0.0, run.start)
    for passed, (start, end) in enumerate(zip(starts, ends, strict=True)):
        if start < end:
            lowest = min(lowest, (bisect_left(repeated, lines[start]) - cost * passed, start))
            score = bisect_left(repeated, lines[end - 1]) - cost * passed - lowest[0]
            best = max(best, (score, lowest[1], end))
    return Run(run.file, *best[1:])


def _count(lines: list[int], run: Run) -> int:
    return count_between(lines, run.line, run.end_line) if run.length > 0 else 0


def _closing_lines(run: Run) -> int:
    """Count the closing braces of a copy whose last statement was edited, and so ends it early."""
    depth = 0
    for step in filter(None, map(_DEPTHS.get, run.tokens)):
        depth = max(0, depth + step)
    opened, rest = depth, on_lines(run.file, run.end_line, run.end_line + _LINES_OF_AN_ENDING)
    for step in filter(None, map(_DEPTHS.get, rest._replace(start=run.end).tokens)):
        depth += step
        if depth == 0:
            return opened
    return 0


def _close_stretches(
    run: Run, original: Run, edits: list[Mismatch], most: int
) -> Iterator[tuple[Run, Run]]:
    """Yield the longest stretch that ends at each edit, and holds edits of only a few tokens."""
    start, their_start = run.start, original.start
    first = differing = 0
    for count, edit in enumerate(edits, 1):
        yield (
            Run(run.file, start, edit.ours.start),
            Run(original.file, their_start, edit.theirs.start),
        )
        differing += edit.size
        while differing > _FEW_TOKENS or count - first > most:
            dropped, first = edits[first], first + 1
            differing -= dropped.size
            start, their_start = dropped.ours.end, dropped.theirs.end
    yield run._replace(start=start), original._replace(start=their_start)
