"""Hashes of runs of tokens, by which equal code is found without comparing it."""

from collections.abc import Iterator, Sequence

GRAM = 24
_WINDOW = 16
# Two runs of this many equal tokens always share a fingerprint. Few six-line runs have fewer.
MIN_RUN = GRAM + _WINDOW - 1


def _windows(values: Sequence[int], width: int) -> Iterator[tuple[int, ...]]:
    return zip(*(values[offset:] for offset in range(width)), strict=False)


def grams(shapes: Sequence[int], width: int = GRAM) -> list[int]:
    """Hash the `width` tokens that start at each position. Tuples of ints hash alike in any run."""
    return list(map(hash, _windows(list(shapes), width)))


def fingerprints(shapes: Sequence[int]) -> set[int]:
    """Keep the least hash of each window (winnowing), which is about one in eight."""
    return set(map(min, _windows(grams(shapes), _WINDOW)))
