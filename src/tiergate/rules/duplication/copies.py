"""Whether two aligned places are a copy, and how close a copy."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from tiergate.analysis.outline import count_between
from tiergate.rules.duplication.alignment import Alignment, Mismatch
from tiergate.rules.duplication.extents import pieces
from tiergate.rules.duplication.logic import logic_lines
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
_TOKENS_OF_A_STATEMENT = 4
_TOKENS_WITHIN_AN_EDIT = 2  # Edits that are no further apart read as one.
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
            copy = _judged(piece, sorted([*gaps, *names], key=_position), limit)
        if copy:
            yield copy


def _could_be_long_enough(alignment: Alignment, limit: float) -> bool:
    runs = (alignment.ours, alignment.theirs)
    return any(run.length and len(run.code_lines) >= limit - 1 for run in runs)


def _position(edit: Mismatch) -> tuple[int, int]:
    return edit.ours.start, edit.theirs.start


def _judged(alignment: Alignment, edits: list[Mismatch], limit: float) -> Copy | None:
    run, original = alignment.ours, alignment.theirs
    edits = _merged(_without_own_names(run, original, edits))
    here, there = _lines_not_shared(edits)
    repeated = [line for line in logic_lines(run) if line not in here]
    repeated_there = [line for line in logic_lines(original) if line not in there]
    lines = max(len(repeated), len(repeated_there))
    closing = max(_closing_lines(run), _closing_lines(original))
    if lines + closing < limit or not repeated or not repeated_there:
        return None
    # Neighbouring short functions, such as routes or wrappers, look alike in any program.
    is_row = _is_a_row_of_short_functions(run, limit) and _is_a_row_of_short_functions(
        original, limit
    )
    are_wrappers = is_row and all(function.cyclomatic == 1 for function in run.functions)
    most_edits = 1 if are_wrappers else _FEW_EDITS
    close = [
        ours
        for ours, theirs in _close_stretches(
            run, original, edits, min(most_edits, _EDITS_IN_A_PART)
        )
        if max(_count(repeated, ours), _count(repeated_there, theirs)) > limit
    ]
    distinct = {(e.ours.tokens.tobytes(), e.theirs.tokens.tobytes()): e.size for e in edits}
    replaced = sum(min(edit.ours.length, edit.theirs.length) for edit in edits)
    cost = _cost_of_sharing(run, lines, len(distinct))
    lines_per_difference = _LINES_PER_DIFFERENCE_IN_A_ROW if is_row else _LINES_PER_DIFFERENCE
    if (
        len(distinct) <= max(most_edits, lines / lines_per_difference)
        and (not cost or lines + closing - cost > limit)
        and 1 - replaced / min(run.length, original.length) >= _LEAST_EQUAL_SHARE
    ):
        is_few = len(distinct) <= _FEW_EDITS and sum(distinct.values()) <= _FEW_TOKENS
        is_close = bool(close) or (lines > limit and is_few)
        return Copy(run, original, repeated, lines + closing * (lines <= limit), edits, is_close)
    # What surrounds a copy must not hide it by being merely similar.
    core = max(close, key=lambda stretch: stretch.length, default=None)
    core = core or _least_edited(run, repeated, edits, lines_per_difference)
    if core != run and (part := alignment.within(core.start, core.end)):
        return _judged(part, [e for e in edits if core.start < e.ours.start < core.end], limit)
    return None


def _cost_of_sharing(run: Run, lines: int, differences: int) -> float:
    """Each difference becomes a parameter, which takes back some of the lines that are saved.

    Markup spreads little over many lines, so there even the first few differences count.
    """
    is_markup = sum(map(run.tokens.count, _ENDS_OF_ELEMENTS)) * _LINES_PER_ELEMENT >= lines
    return max(0, differences - (0 if is_markup else _FEW_EDITS)) * _LINES_PER_PARAMETER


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


def _without_own_names(run: Run, original: Run, edits: list[Mismatch]) -> list[Mismatch]:
    """A copied function needs another name, so that is no difference."""
    here, there = (
        {crc32(function.name.rpartition(".")[2].encode()) for function in place.functions}
        for place in (run, original)
    )
    return [
        edit
        for edit in edits
        if not (edit.size == 1 and here & set(edit.ours.tokens) and there & set(edit.theirs.tokens))
    ]


def _merged(edits: list[Mismatch]) -> list[Mismatch]:
    merged: list[Mismatch] = []
    for ours, theirs in edits:
        last = merged[-1] if merged else None
        if last and ours.start - last.ours.end <= _TOKENS_WITHIN_AN_EDIT:
            lines = ours.file.outline.token_lines
            if lines[last.ours.end - 1] == lines[ours.start]:
                merged[-1] = Mismatch(
                    last.ours._replace(end=ours.end), last.theirs._replace(end=theirs.end)
                )
                continue
        merged.append(Mismatch(ours, theirs))
    return merged


def _lines_not_shared(edits: list[Mismatch]) -> tuple[set[int], set[int]]:
    """The lines of each side that are mostly its own, and do not merely stand in another order."""
    here = _mostly_within([edit.ours for edit in edits])
    there = _mostly_within([edit.theirs for edit in edits])
    moved = ({*here.values()} & {*there.values()}) - {b""}
    return (
        {line for line, shape in here.items() if shape not in moved},
        {line for line, shape in there.items() if shape not in moved},
    )


def _mostly_within(runs: list[Run]) -> dict[int, bytes]:
    """Give each such line its shape, if it is long enough to be known by it."""
    counts = Counter(line for run in runs for line in run.token_lines)
    # A line that only closes a bracket holds no token.
    lines = {n: b"" for run in runs if run.length for n in run.code_lines if n not in counts}
    for line, tokens in counts.items():
        whole = on_lines(runs[0].file, line, line)
        if tokens * 2 > whole.length:
            lines[line] = whole.shapes.tobytes() if whole.length >= _TOKENS_OF_A_STATEMENT else b""
    return lines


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
