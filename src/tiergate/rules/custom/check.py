"""The findings of a custom rule: the matches that the change adds."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from tiergate.analysis.comparison import Comparison, overlaps
from tiergate.analysis.findings import at
from tiergate.analysis.identity import Sides, Unit, pair_off
from tiergate.analysis.side import SourceFile
from tiergate.config.model import Rule
from tiergate.model import Effect, Finding
from tiergate.rules.custom.search import Match, matches_in_change


class _Placed(NamedTuple):
    match: Match
    unit: Unit | None  # its function, if the change touched that
    holder: Hashable  # the same on both sides for one function, or for a file's top level


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    before, after = matches_in_change(comparison, rule)
    for match in _new(comparison, before, after) if after else ():
        yield at(
            rule, Effect.VIOLATED, match.file, match.line, match.message, end_line=match.end_line
        )


def _new(comparison: Comparison, before: list[Match], after: list[Match]) -> list[Match]:
    """A match is old if it stayed, moved, was edited where it stood, or left with its code."""
    added = {file.path: [hunk.added for hunk in file.hunks] for file in comparison.change.files}
    # Of two equal matches, the one on a line that the change wrote is left over as the new one.
    after = sorted(after, key=lambda m: overlaps(added[m.file.path], m.line, m.end_line))
    sides = Sides(*([_place(comparison, match) for match in side] for side in (before, after)))
    _, gone, new = pair_off(
        *sides,
        lambda placed: (placed.holder, _words(placed.match)),
        lambda placed: _words(placed.match),
        lambda placed: placed.holder,
    )
    functions = comparison.functions
    for old in gone:  # A helper that is extracted may call its variables by other names.
        parts = functions.parts_of(old.unit) if old.unit else []
        if heir := next((placed for placed in new if placed.unit in parts), None):
            new.remove(heir)
    held = {placed.unit for placed in sides.before}
    return [
        placed.match
        for placed in new
        if not placed.unit or held.isdisjoint(functions.inlined_into(placed.unit))
    ]


def _place(comparison: Comparison, match: Match) -> _Placed:
    unit = comparison.functions.unit_at(match.file, match.line)
    if unit and comparison.functions.twin(unit):
        return _Placed(match, unit, comparison.functions.key(unit))
    function = match.file.outline.function_at(match.line)
    return _Placed(match, unit, (_path_now(comparison, match.file), function and function.name))


def _path_now(comparison: Comparison, file: SourceFile) -> str:
    is_old = file.side is comparison.before
    return comparison.renames.get(file.path, file.path) if is_old else file.path


def _words(match: Match) -> tuple[str, ...]:
    """What no formatter changes."""
    return tuple(re.findall(r"\w+", match.code))
