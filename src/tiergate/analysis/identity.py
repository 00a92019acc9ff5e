"""What is the same on both sides of a change, through moves and renames."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Generic, NamedTuple, TypeVar
from zlib import crc32

from tiergate.analysis.fingerprints import grams
from tiergate.analysis.outline import Function
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import Kind, Node

_Item = TypeVar("_Item")
_SHINGLE = 4
_ALIKE = 0.5
_DISTINCTIVE_TOKENS = 20  # shorter functions look alike by chance
_HOLDERS_PER_SHINGLE = 30  # a shingle that more functions hold says little about any of them
_RIVALS = 3


class Unit:
    """A function of a file."""

    def __init__(self, file: SourceFile, function: Function) -> None:
        self.file = file
        self.function = function

    @cached_property
    def shape(self) -> bytes:
        """Its tokens, whatever its locals are called."""
        outline, span = self.file.outline, self.function.tokens
        return outline.shapes[span].tobytes()

    @cached_property
    def shingles(self) -> frozenset[int]:
        return frozenset(grams(self.file.outline.shapes[self.function.tokens], _SHINGLE))

    @cached_property
    def node(self) -> Node | None:
        span = self.function.start_byte, self.function.end_byte
        around = self.file.blob.code.around(span[:1])
        return next((n for n in around if n.kind is Kind.FUNCTION and n.span == span), None)

    def share_in(self, other: Unit) -> float:
        """How much of this function's code the other holds, from 0 to 1."""
        return len(self.shingles & other.shingles) / max(1, len(self.shingles))


class _ShingleIndex:
    """Finds the functions that share code with one, without comparing it to each."""

    def __init__(self, units: list[Unit]) -> None:
        self._holders: dict[int, list[Unit]] = defaultdict(list)
        for unit in units:
            for shingle in unit.shingles:
                if len(holders := self._holders[shingle]) < _HOLDERS_PER_SHINGLE:
                    holders.append(unit)

    def like(self, unit: Unit) -> list[Unit]:
        """Those that share most come first."""
        shingles = unit.shingles if self._holders else ()
        shared = Counter(chain.from_iterable(filter(None, map(self._holders.get, shingles))))
        return [other for other, _ in shared.most_common()]


class Sides(NamedTuple, Generic[_Item]):
    before: _Item
    after: _Item


def pair_off(
    before: Iterable[_Item], after: Iterable[_Item], *keys: Callable[[_Item], Hashable]
) -> tuple[list[Sides[_Item]], list[_Item], list[_Item]]:
    """Pair items with equal keys, trying each key in turn; None pairs with nothing.

    Returns the pairs, the items that are gone and those that are new.
    """
    pairs, gone, new = [], list(before), list(after)
    for key in keys:
        waiting = defaultdict(list)
        for position in reversed(range(len(gone)) if new else ()):
            waiting[key(gone[position])].append(position)
        waiting.pop(None, None)
        taken, unpaired = set(), []
        for item in new:
            if waiting and (positions := waiting.get(key(item))):
                taken.add(positions[-1])
                pairs.append(Sides(gone[positions.pop()], item))
            else:
                unpaired.append(item)
        gone, new = [item for at, item in enumerate(gone) if at not in taken], unpaired
    return pairs, gone, new


class Functions:
    """The functions that a change touched. Those that it left as they were are not here."""

    def __init__(self, files: Sequence[Sides[SourceFile | None]], renames: dict[str, str]) -> None:
        before: list[Unit] = []
        after: list[Unit] = []
        for sides in files:
            _, old, new = pair_off(_units(sides.before), _units(sides.after), _exact)
            before += old
            after += new
        old_units = set(before)

        def place(unit: Unit) -> Hashable:
            path = (
                renames.get(unit.file.path, unit.file.path) if unit in old_units else unit.file.path
            )
            return (path, unit.function.name) if unit.function.name else None

        pairs, gone, new = pair_off(
            before,
            after,
            lambda unit: (place(unit), unit.shape),
            lambda unit: unit.shape if _is_distinctive(unit) else None,
            lambda unit: place(unit) and (place(unit), unit.function.parameters),
            place,
        )
        alike = _pair_alike(gone, new)
        paired = {unit for pair in alike for unit in pair}
        self.touched = Sides(before, after)
        self.pairs = pairs + alike
        self.gone = [unit for unit in gone if unit not in paired]
        self.new = [unit for unit in new if unit not in paired]
        self._twins = {one: other for a, b in self.pairs for one, other in ((a, b), (b, a))}
        self._by_start = {(unit.file, unit.function.start_byte): unit for unit in before + after}

    def twin(self, unit: Unit | None) -> Unit | None:
        """The same function on the other side."""
        return self._twins.get(unit) if unit else None

    def is_touched(self, file: SourceFile, start_byte: int) -> bool:
        return (file, start_byte) in self._by_start

    def unit_at(self, file: SourceFile, line: int) -> Unit | None:
        """The function at a line, if the change touched it."""
        return self.unit_of(file, file.outline.function_at(line))

    def unit_of(self, file: SourceFile, function: Function | None) -> Unit | None:
        return self._by_start.get((file, function.start_byte)) if function else None

    def parts_of(self, old: Unit) -> list[Unit]:
        """The new functions that took over code which this one lost."""
        rest = self.twin(old)
        if rest and rest.function.own_lines >= old.function.own_lines:
            return []
        named_in_rest = set(rest.file.outline.tokens[rest.function.tokens]) if rest else set()

        def is_part(unit: Unit) -> bool:
            if crc32(_last_name(unit).encode()) in named_in_rest:
                return unit.share_in(old) >= _ALIKE / 2
            return _is_distinctive(unit) and unit.share_in(old) >= _ALIKE

        return [unit for unit in self._new_index.like(old) if unit.function.name and is_part(unit)]

    def inlined_into(self, unit: Unit) -> list[Unit]:
        """The vanished functions whose code this one now holds."""
        twin = self.twin(unit)
        return [
            old
            for old in self._gone_index.like(unit)
            if old.share_in(unit) >= _ALIKE
            and old.share_in(unit) > (old.share_in(twin) if twin else 0)
        ]

    @cached_property
    def _new_index(self) -> _ShingleIndex:
        return _ShingleIndex(self.new)

    @cached_property
    def _gone_index(self) -> _ShingleIndex:
        return _ShingleIndex(self.gone)

    def key(self, unit: Unit | None) -> Hashable:
        """A value that a function shares with its twin alone."""
        return frozenset((unit, self.twin(unit))) if unit else None


def _units(file: SourceFile | None) -> list[Unit]:
    return [Unit(file, function) for function in file.outline.functions] if file else []


def _exact(unit: Unit) -> Hashable:
    function = unit.function
    return function.name, unit.file.blob.text[function.start_byte : function.end_byte]


def _is_distinctive(unit: Unit) -> bool:
    return unit.function.end_token - unit.function.first_token >= _DISTINCTIVE_TOKENS


def _pair_alike(gone: list[Unit], new: list[Unit]) -> list[Sides[Unit]]:
    """Pair functions that were renamed or moved, and edited too: the most alike first."""
    index = _ShingleIndex(gone if new else [])
    scored = []
    for unit in new:
        for old in index.like(unit)[:_RIVALS]:
            score = (old.share_in(unit) + unit.share_in(old)) / 2
            same_name = _last_name(old) == _last_name(unit) != ""
            if score >= _ALIKE and (same_name or _is_distinctive(old) or score == 1):
                scored.append((score + same_name, Sides(old, unit)))
    pairs, taken = [], set[Unit]()
    for _, pair in sorted(scored, key=lambda entry: -entry[0]):
        if taken.isdisjoint(pair):
            pairs.append(pair)
            taken.update(pair)
    return pairs


def _last_name(unit: Unit) -> str:
    return unit.function.name.rpartition(".")[2]
