"""Figures in words, and lists cut to a length that people will read."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from tiergate.limits import MAX_MARKDOWN_BYTES, MAX_SHOWN_FINDINGS
from tiergate.model import Place

T = TypeVar("T")
_SHORT_SHA_DIGITS = 8


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def signed(value: float, unit: str = "") -> str:
    """Word a change: "+38 lines", "-1 line", "-2.5%", "0"."""
    figure = f"{value:+,.1f}".removesuffix(".0") if round(value, 1) else "0"
    if unit in ("%", "percent"):
        return f"{figure}%"
    return f"{figure} {unit.removesuffix('s') if abs(value) == 1 else unit}".rstrip()


def percent(share: float | None) -> str:
    """Word a share of 1. A share of nothing is None, which is not zero."""
    return "n/a" if share is None else f"{share:.1%}"


def short_sha(sha: str) -> str:
    return sha[:_SHORT_SHA_DIGITS]


def span(place: Place) -> str:
    start = f"{place.path}:{place.line}" if place.line else place.path
    lines = f"{start}-{place.end_line}" if place.end_line > place.line else start
    return f"{lines} (before)" if place.is_before else lines


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def prose_and_code(text: str) -> list[tuple[str, bool]]:
    """Split a message at its `quoted code`. Each piece comes with whether it is code."""
    pieces = re.split(r"(?<!\S)`([^`\s][^`]*)`(?![^\s.,;:)])", text)
    return [(piece, position % 2 == 1) for position, piece in enumerate(pieces)]


def left_out(count: int, noun: str) -> str:
    return f"{counted(count, 'more ' + noun)} not shown; --format json lists all."


def some_of_each(items: Sequence[T], limit: int, kind: Callable[[T], Hashable]) -> list[T]:
    """Keep `limit` items in their order, so chosen that a flood of one kind hides no other kind."""
    seen: Counter[Hashable] = Counter()
    turns = []
    for position, item in enumerate(items):
        seen[kind(item)] += 1
        turns.append((seen[kind(item)], position))
    return [items[position] for position in sorted(p for _, p in sorted(turns)[:limit])]


def fitting_a_comment(lines_for: Callable[[int], list[str]]) -> str:
    """Join `lines_for(limit)`, with ever fewer entries until a pull request will take it."""
    limit = MAX_SHOWN_FINDINGS
    while True:
        document = "\n".join(lines_for(limit)) + "\n"
        if limit == 0 or len(document.encode()) <= MAX_MARKDOWN_BYTES:
            return document
        limit = limit * 3 // 4
