"""Hashes of short runs of tokens, by which equal code is found without comparing it."""

from array import array
from collections.abc import Container, Iterator, Sequence
from itertools import compress, count
from typing import NamedTuple
from zlib import crc32

from tiergate.analysis.outline import Outline

GRAM = 16
_WINDOW = 16
# Two runs of this many equal tokens always share a fingerprint. Few five-line runs have fewer.
MIN_RUN = GRAM + _WINDOW - 1
_LINES_OF_A_LIST_ITEM = 8
CALL = crc32(b"(")  # the token that follows a callee


class Seeds(NamedTuple):
    """The fingerprints of a file, and the token at which each starts."""

    positions: Sequence[int]
    hashes: Sequence[int]

    def where(self, flags: Sequence[bool]) -> "Seeds":
        return Seeds(*(array("I", compress(column, flags)) for column in self))

    def among(self, wanted: Container[int]) -> Iterator[tuple[int, int]]:
        """Yield the position and hash of each wanted seed."""
        return compress(zip(*self, strict=True), map(wanted.__contains__, self.hashes))


def grams(shapes: Sequence[int], width: int = GRAM) -> list[int]:
    """Hash the `width` tokens that start at each position. Tuples of ints hash alike in any run."""
    values = list(shapes)
    return list(map(hash, zip(*(values[offset:] for offset in range(width)), strict=False)))


def seeds(outline: Outline) -> Seeds:
    """Choose about one position in eight, the same ones wherever the same code stands.

    Tables have none. Nor has code that came just before: that is a list of like statements.
    """
    hashes, lines, data = _hashes(outline), outline.token_lines, set(outline.data_lines)
    positions, last_line = array("I"), dict[int, int]()
    for at in _winnow(hashes):
        line, previous = lines[at], last_line.get(hashes[at])
        last_line[hashes[at]] = line
        is_list = previous is not None and line - previous <= _LINES_OF_A_LIST_ITEM
        if not (is_list or (line in data and lines[at + GRAM - 1] in data)):
            positions.append(at)
    return Seeds(positions, array("I", map(hashes.__getitem__, positions)))


def _hashes(outline: Outline) -> list[int]:
    """Variables may have any name, but what is called tells code apart from its look-alikes."""
    marks = outline.shapes[:]
    for at in compress(count(), map(CALL.__eq__, marks[1:])):
        marks[at] = outline.tokens[at]
    raw, step = marks.tobytes(), marks.itemsize
    width = GRAM * step
    return [crc32(raw[start : start + width]) for start in range(0, len(raw) - width + 1, step)]


def _winnow(hashes: list[int]) -> Iterator[int]:
    """Yield the position of the least hash of each window, going straight from one to the next."""
    if len(hashes) < _WINDOW:
        return
    at = hashes.index(min(hashes[:_WINDOW]))
    while True:
        yield at
        following = hashes[at + 1 : at + 1 + _WINDOW]
        if lower := next(compress(count(1), map(hashes[at].__gt__, following)), 0):
            at += lower
        elif len(following) == _WINDOW:
            at += 1 + following.index(min(following))
        else:
            return
