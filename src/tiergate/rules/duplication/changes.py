"""The copies that a change writes, and those that it removes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.fingerprints import CALL, GRAM, grams
from tiergate.analysis.identity import Unit
from tiergate.analysis.index import update_index_for
from tiergate.analysis.side import SourceFile
from tiergate.model import Skipped
from tiergate.rules.duplication import could_remove_a_copy, could_write_a_copy, lowest_limit
from tiergate.rules.duplication.logic import body_of, variables
from tiergate.rules.duplication.runs import Run, on_lines
from tiergate.rules.duplication.search import find_copies

if TYPE_CHECKING:
    from tiergate.rules.duplication.copies import Copy

ALIKE = 0.6
_LINES_OF_OLD_TWINS = 10
_TOKENS_OF_OLD_TWINS = 24
_SHINGLE = 4
_MOVED_BY_CHANCE = 0.25  # Any large change both adds and removes common idioms.
_UNFINISHED = "so much code looks like it that the search for copies (R6) stopped early"


class Counted(NamedTuple):
    copy: Copy
    lines: int  # those that the change adds or removes


class Duplication(NamedTuple):
    written: list[Counted]
    removed: list[Counted]
    shared: list[Counted]  # those of `removed` whose behaviour is still there

    @property
    def rise(self) -> int:
        """Removing code that was only similar does not make up for writing a close copy."""
        is_close = any(copy.is_close for copy, _ in self.written)
        offset = (each for each in self.removed if each.copy.is_close or not is_close)
        return total(self.written) - total(offset)


def total(copies: Iterable[Counted]) -> int:
    return sum(lines for _, lines in copies)


def duplication(comparison: Comparison) -> Duplication:
    if lacking := update_index_for(comparison):
        comparison.notes.append(
            f"Copies were not looked for in source files that this clone lacks ({lacking})."
        )
    # Files that existed go first, so that a copy is reported in the new file.
    source = sorted(comparison.source, key=lambda changed: changed.before is None)
    old = _Edits({changed.before: changed.removed for changed in source if changed.before})
    new = _Edits({changed.after: changed.added for changed in source if changed.after})
    limit, written, removed = lowest_limit(comparison), [], []
    if could_write_a_copy(comparison):
        copies, unfinished = find_copies(comparison.after, new.lines, limit)
        comparison.unread += [Skipped(path, _UNFINISHED) for path in unfinished]
        written = [
            Counted(copy, lines)
            for copy, lines in new.counted(copies, old)
            if lines > comparison.config.rule_at("R6", copy.run.file.path).thresholds["max_lines"]
            and not _is_old(comparison, new, copy)
        ]
    if written or could_remove_a_copy(comparison):
        removed = old.counted(find_copies(comparison.before, old.lines, limit).copies, new)
    shared = [each for each in removed if _is_shared(comparison, old, new, each.copy)]
    return Duplication(written, removed, shared)


class _Edits:
    """The lines that only one side of the change has."""

    def __init__(self, lines: Mapping[SourceFile, Sequence[range]]) -> None:
        self.lines = lines
        self._sets: dict[SourceFile, set[int]] = {}

    def of(self, file: SourceFile) -> set[int]:
        if file not in self._sets:
            self._sets[file] = {line for lines in self.lines.get(file, ()) for line in lines}
        return self._sets[file]

    def kept_lines(self, run: Run) -> int:
        """Lone brackets aside: a diff takes a copy's for those of the code that stood there."""
        edited = self.of(run.file)
        return sum(n > 1 and line not in edited for line, n in Counter(run.token_lines).items())

    def runs(self) -> Iterable[Run]:
        """The edited tokens, with all that could share a gram with them."""
        for file, edits in self.lines.items():
            start = end = 0
            for tokens in map(file.outline.tokens_on, edits):
                if tokens.start - GRAM > end:
                    yield Run(file, start, end)
                    start = tokens.start - GRAM
                end = min(tokens.stop + GRAM, len(file.outline.tokens))
            yield Run(file, start, end)

    def count(self, wanted: set[int]) -> Counter[int]:
        runs = self.runs() if wanted else ()
        return Counter(
            gram for run in runs for gram in filter(wanted.__contains__, grams(run.shapes))
        )

    @cached_property
    def shingles(self) -> set[int]:
        return {shingle for run in self.runs() for shingle in grams(run.shapes, _SHINGLE)}

    def counted(self, copies: list[Copy], other_side: _Edits) -> list[Counted]:
        """Count the edited lines of each copy, unless its code merely moved or got a new layout."""
        has_other_side = any(other_side.lines.values())
        shared = [_shared_grams(copy) if has_other_side else set() for copy in copies]
        there = other_side.count(set().union(*shared))
        here = self.count(set(there))
        found: list[Counted] = []
        seen: dict[SourceFile, list[Copy]] = {}
        for copy, common in zip(copies, shared, strict=True):
            moved = sum(here[gram] <= there[gram] for gram in common if gram in there)
            is_mirror = any(_is_mirror(copy, each) for each in seen.get(copy.original.file, ()))
            if moved * 2 <= len(common) and not is_mirror:
                lines = self._edited_lines(copy)
                if moved > len(common) * _MOVED_BY_CHANCE:
                    lines = max(0, lines - copy.lines * moved // len(common))
                found.append(Counted(copy, lines))
                if lines * 2 > copy.lines:
                    seen.setdefault(copy.run.file, []).append(copy)
        return found

    def _edited_lines(self, copy: Copy) -> int:
        """A diff may pair a lone bracket with any other, so it goes with the line above it."""
        edited, tokens = self.of(copy.run.file), Counter(copy.run.token_lines)
        kept, is_kept = 0, False
        for line in copy.repeated:
            is_kept = line not in edited and (tokens[line] > 1 or is_kept)
            kept += is_kept
        return round(copy.lines * (1 - kept / len(copy.repeated)))


def _shared_grams(copy: Copy) -> set[int]:
    return set(grams(copy.run.shapes)).intersection(grams(copy.original.shapes))


def _is_mirror(one: Copy, other: Copy) -> bool:
    """Where both places are partly edited, each is found as a copy of the other."""
    return (
        min(one.run.overlap(other.original), one.original.overlap(other.run)) * 2 > one.run.length
    )


def _is_old(comparison: Comparison, new: _Edits, copy: Copy) -> bool:
    """Twins that were edited in step, or one helper inlined twice into a function."""
    ours, theirs = new.kept_lines(copy.run), new.kept_lines(copy.original)
    if ours >= _LINES_OF_OLD_TWINS and abs(ours - theirs) <= ours / 2:
        return True
    functions = comparison.functions
    one, other = (functions.unit_of(run.file, run.function) for run in (copy.run, copy.original))
    if one is None or other is None:
        return False
    if one is other:
        return any(old.function.lines * 2 >= copy.lines for old in functions.inlined_into(one))
    return _were_twins(functions.twin(one), functions.twin(other))


def _were_twins(one: Unit | None, other: Unit | None) -> bool:
    if one is None or other is None or len(one.shingles) < _TOKENS_OF_OLD_TWINS:
        return False
    return min(one.share_in(other), other.share_in(one)) >= ALIKE


def _is_shared(comparison: Comparison, old: _Edits, new: _Edits, copy: Copy) -> bool:
    """Say whether a removed copy gave way to one shared version, and was not just thrown away."""
    run, original = copy.run, copy.original
    if old.kept_lines(original) * 2 < len(copy.repeated):
        common = set(grams(run.shapes, _SHINGLE)).intersection(grams(original.shapes, _SHINGLE))
        if len(common & new.shingles) * 2 < len(common):
            return False
    return not any(_is_emptied(comparison, new, copy, place) for place in (run, original))


def _is_emptied(comparison: Comparison, new: _Edits, copy: Copy, place: Run) -> bool:
    """Say whether the function that held the code is still there, with nothing in its stead."""
    functions = comparison.functions
    old = functions.unit_of(place.file, place.function)
    now = functions.twin(old)
    if old is None or now is None:
        return False
    shingles = set(grams(place.shapes, _SHINGLE))
    if len(shingles & now.shingles) >= len(shingles) * ALIKE:
        return False
    body = body_of(now.file, now.function)
    lines = new.of(now.file).intersection(body.token_lines or [now.function.line])
    written = {token for line in lines for token in on_lines(now.file, line, line).tokens}
    homes = [
        copy.run.function,
        copy.original.function,
        *(u.function for u in functions.touched.after),
    ]
    names = {crc32(home.name.rpartition(".")[2].encode()) for home in homes if home}
    passes_values_on = CALL in written and not written.isdisjoint(variables(place))
    return not (passes_values_on or written & names)
