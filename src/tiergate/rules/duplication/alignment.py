"""Lines up two places that share a seed, across the edits that were made to one of them."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel

from tiergate.analysis.fingerprints import grams
from tiergate.analysis.side import SourceFile, remembered
from tiergate.rules.duplication.runs import Run

_WINDOW = 256  # tokens are aligned so many at a time, which is also the widest gap that is bridged
_SHORTEST_BLOCK = 3  # one or two tokens agree by chance everywhere
# An equal token scores 1. A run goes on past a gap if what follows makes up for these costs.
_COST_OF_A_GAP = 4
_COST_OF_A_REPLACED_TOKEN = 0.7
_COST_OF_AN_INSERTED_TOKEN = 0.12


class _Window(NamedTuple):
    shapes: array[int]
    grams: array[int]


_Reader = Callable[[int], _Window]  # gives a window, at a distance from the seed


class Block(NamedTuple):
    """Tokens that have the same shapes in both places."""

    ours: int
    theirs: int
    length: int


class Mismatch(NamedTuple):
    """What stands in one place where the other has something else, or nothing."""

    ours: Run
    theirs: Run

    @property
    def size(self) -> int:
        return max(self.ours.length, self.theirs.length)


class Alignment(NamedTuple):
    file: SourceFile
    other: SourceFile
    blocks: list[Block]  # in order, and at least one

    @property
    def ours(self) -> Run:
        last = self.blocks[-1]
        return Run(self.file, self.blocks[0].ours, last.ours + last.length)

    @property
    def theirs(self) -> Run:
        last = self.blocks[-1]
        return Run(self.other, self.blocks[0].theirs, last.theirs + last.length)

    def mirrored(self) -> Alignment:
        return Alignment(self.other, self.file, [Block(b, a, n) for a, b, n in self.blocks])

    def within(self, start: int, end: int) -> Alignment | None:
        """Keep the part that lies between two of our tokens."""
        blocks = []
        for ours, theirs, length in self.blocks:
            first, last = max(ours, start), min(ours + length, end)
            if first < last:
                blocks.append(Block(first, theirs + first - ours, last - first))
        return self._replace(blocks=blocks) if blocks else None

    def gaps(self) -> Iterator[Mismatch]:
        for (ours, theirs, length), following in pairwise(self.blocks):
            yield Mismatch(
                Run(self.file, ours + length, following.ours),
                Run(self.other, theirs + length, following.theirs),
            )


def similarity(ours: array[int], theirs: array[int]) -> float:
    """The share of tokens that could be lined up, from 0 to 1. It takes microseconds."""
    return Indel.normalized_similarity(ours, theirs)


def align(file: SourceFile, at: int, other: SourceFile, start: int) -> Alignment:
    """Grow a match both ways, as far as the code is more alike than not, and never into itself."""
    ours, theirs = file.outline.shapes, other.outline.shapes
    is_below, is_above = (file is other and at > start), (file is other and at < start)
    forth = _extend(
        _forwards(file, at, start if is_above else len(ours)),
        _forwards(other, start, at if is_below else len(theirs)),
    )
    ours_ahead, theirs_ahead = (forth[-1][side] + forth[-1].length for side in (0, 1))
    back = _extend(
        _backwards(file, at, start + theirs_ahead if is_below else 0),
        _backwards(other, start, at + ours_ahead if is_above else 0),
    )
    blocks = [Block(at - a - n, start - b - n, n) for a, b, n in reversed(back)]
    blocks += [Block(at + a, start + b, n) for a, b, n in forth]
    return Alignment(file, other, blocks)


def _forwards(file: SourceFile, start: int, end: int) -> _Reader:
    return lambda done: _window(file, start + done, min(end, start + done + _WINDOW), 1)


def _backwards(file: SourceFile, end: int, start: int) -> _Reader:
    return lambda done: _window(file, max(start, end - done - _WINDOW), end - done, -1)


def _window(file: SourceFile, start: int, end: int, step: int) -> _Window:
    within = _short_grams(file)[start : max(start, end - _SHORTEST_BLOCK + 1)]
    return _Window(file.outline.shapes[start:end][::step], within[::step])


@remembered
def _short_grams(file: SourceFile) -> array[int]:
    return array("q", grams(file.outline.shapes, _SHORTEST_BLOCK))


def _extend(read_ours: _Reader, read_theirs: _Reader) -> list[Block]:
    blocks = [Block(0, 0, 0)]
    ours = theirs = 0
    while found := _best_start(read_ours(ours), read_theirs(theirs)):
        blocks += [Block(ours + a, theirs + b, n) for a, b, n in found]
        a, b, length = found[-1]
        ours, theirs = ours + a + length, theirs + b + length
        if max(a, b) + length < _WINDOW // 2:
            break
    return blocks


def _best_start(ours: _Window, theirs: _Window) -> list[Block]:
    """Line up two windows, and keep the blocks up to where the score is highest."""
    if ours.shapes == theirs.shapes:
        return [Block(0, 0, len(ours.shapes))] if ours.shapes else []
    edits = Indel.editops(ours.grams, theirs.grams)
    blocks: list[Block] = []
    score = best = 0.0
    kept = ours_end = theirs_end = 0
    for match in edits.as_matching_blocks()[:-1]:
        shared = max(0, ours_end - match.a, theirs_end - match.b)
        block = Block(match.a + shared, match.b + shared, match.size + _SHORTEST_BLOCK - 1 - shared)
        replaced, longer = sorted((block.ours - ours_end, block.theirs - theirs_end))
        if longer:
            score -= _COST_OF_A_GAP + replaced * _COST_OF_A_REPLACED_TOKEN
            score -= (longer - replaced) * _COST_OF_AN_INSERTED_TOKEN
        score += block.length
        blocks.append(block)
        ours_end, theirs_end = block.ours + block.length, block.theirs + block.length
        if score > best:
            best, kept = score, len(blocks)
    return blocks[:kept]
