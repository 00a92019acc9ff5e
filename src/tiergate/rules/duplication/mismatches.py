"""Turns the raw mismatches of an alignment into the edits that a reader would see."""

from collections import Counter
from itertools import chain
from zlib import crc32

from tiergate.rules.duplication.alignment import Alignment, Mismatch
from tiergate.rules.duplication.runs import Run, on_lines

_TOKENS_OF_A_STATEMENT = 4
_TOKENS_WITHIN_AN_EDIT = 2  # Mismatches that are no further apart read as one.


def as_edits(alignment: Alignment, mismatches: list[Mismatch]) -> list[Mismatch]:
    ordered = sorted(mismatches, key=lambda each: (each.ours.start, each.theirs.start))
    return _merged(_without_own_names(alignment.ours, alignment.theirs, ordered))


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


def lines_not_shared(edits: list[Mismatch]) -> tuple[set[int], set[int]]:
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
    counts = Counter(chain.from_iterable(run.token_lines for run in runs))
    # A line that only closes a bracket holds no token.
    lines = {n: b"" for run in runs if run.length for n in run.code_lines if n not in counts}
    for line, tokens in counts.items():
        whole = on_lines(runs[0].file, line, line)
        if tokens * 2 > whole.length:
            lines[line] = whole.shapes.tobytes() if whole.length >= _TOKENS_OF_A_STATEMENT else b""
    return lines
