"""The examples in `rules/`: for each code, a change that fires and one that stays quiet.

A line that holds `{1..40}` stands for forty lines, with each number in turn in that place.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tiergate.config.catalog import reference_of

_RANGE = re.compile(r"\{(\d+)\.\.(\d+)\}")


class Example(NamedTuple):
    about: str
    before: Mapping[str, str] = {}
    after: Mapping[str, str | None] = {}  # only the files that change; None deletes one
    decision: str = "PASS"


def examples_of(code: str) -> tuple[Example, Example]:
    """Return the example that fires and the one that stays quiet."""
    reference = reference_of(code)
    return Example(**reference["fires"]), Example(**reference["quiet"])


def expand(text: str, *, abridged: bool = False) -> str:
    """Write out repeated lines: all of them, or for a reader only the first and the last."""
    lines = []
    for line in text.splitlines(keepends=True):
        span = _RANGE.search(line)
        if span is None:
            lines.append(line)
            continue
        copies = [_RANGE.sub(str(n), line) for n in range(int(span[1]), int(span[2]) + 1)]
        if abridged:
            indent = line[: len(line) - len(line.lstrip())]
            copies[1:-1] = [f"{indent}... {len(copies) - 2} more like it\n"]
        lines += copies
    return "".join(lines)
