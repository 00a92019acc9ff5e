"""The tests before a call that may confirm it or narrow its values.

A helper is summarised once for all its calls, and a block is indexed once for all the actions in
it, so the work grows with the code and not with the number of ways through it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from tiergate.analysis.calls import Definition
from tiergate.analysis.flow.origins import Origin
from tiergate.analysis.flow.steps import MAX_FRAMES, Frame
from tiergate.analysis.safety.conditions import (
    Condition,
    all_conditions_in,
    conditions_around,
    steps_out,
)
from tiergate.analysis.safety.confirmations import confirms
from tiergate.analysis.safety.dispatch import applies_to
from tiergate.analysis.safety.guards import GuardCondition, conditions_of_answer, guards_in
from tiergate.analysis.safety.restrictions import Restriction, examined, examines, restriction_by
from tiergate.analysis.safety.target_values import NO_TARGET, TargetValues
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node

# A guard beyond this is not seen, which can only add a finding.
_MAX_GUARDS_OF_A_HELPER = 100
_CONFIRMING = "confirming"


class Protection(NamedTuple):
    guard: GuardCondition
    restriction: Restriction
    may_confirm: bool

    def called_at(self, frame: Frame) -> Protection:
        return self._replace(guard=self.guard._replace(stack=(frame, *self.guard.stack)))


def protections_from(
    file: SourceFile, conditions: Iterable[Condition], frames: int = MAX_FRAMES
) -> Iterator[Protection]:
    for condition in dict.fromkeys(conditions):
        yield from _protections_in(file, condition, frames)


@remembered
def _protections_in(file: SourceFile, condition: Condition, frames: int) -> list[Protection]:
    found = []
    for guard, frame, answer in guards_in(file, condition):
        narrowed = restriction_by(guard)
        found.append(Protection(guard, narrowed, confirms(guard, NO_TARGET)))
        if frame and frames:
            found += (p.called_at(frame) for p in summary(*frame.helper, answer, frames - 1))
    return [p for p in found if p.may_confirm or (p.restriction and examined(p.guard))]


@remembered
def summary(
    file: SourceFile, function: Node, answer: bool | None = None, frames: int = MAX_FRAMES
) -> list[Protection]:
    """Return the distinct tests that have passed when a function gives this answer."""
    conditions = conditions_of_answer(Definition(file, function), answer)
    distinct: dict[Hashable, Protection] = {}
    for found in protections_from(file, conditions, frames):
        guard = found.guard
        distinct.setdefault((guard.test, guard.holds, *examined(guard)), found)
        if len(distinct) >= _MAX_GUARDS_OF_A_HELPER:
            break
    return list(distinct.values())


def restriction(protections: Iterable[Protection], value: Origin) -> Restriction:
    narrowing = (p.restriction for p in protections if p.restriction and examines(p.guard, value))
    return max(narrowing, default=Restriction.NONE)


def is_confirmed(protections: Iterable[Protection], target: TargetValues) -> bool:
    return any(p.may_confirm and confirms(p.guard, target) for p in protections)


class _Entry(NamedTuple):
    position: int  # of its statement in the block
    condition: Condition
    protection: Protection


class _BlockIndex:
    """The protections in a block's statements, by what they examine, read as far as asked."""

    def __init__(self, file: SourceFile, block: Node) -> None:
        self._file, self._statements = file, block.children
        self._positions = {statement: at for at, statement in enumerate(block.children)}
        self._read = 0
        self._entries: dict[Hashable, list[_Entry]] = defaultdict(list)

    def before(self, statement: Node, key: Hashable) -> Iterator[_Entry]:
        end = self._positions[statement]
        for position in range(self._read, end):
            self._add(position)
        self._read = max(self._read, end)
        return takewhile(lambda entry: entry.position < end, self._entries.get(key, ()))

    def _add(self, position: int) -> None:
        for condition in all_conditions_in(self._file, self._statements[position]):
            for found in _protections_in(self._file, condition, MAX_FRAMES):
                keys: set[Hashable] = {_CONFIRMING} if found.may_confirm else set()
                for origin in examined(found.guard) if found.restriction else ():
                    paths = (origin.path[:2], (origin.path[0], None))
                    keys.update((found.restriction, origin.parameter, path) for path in paths)
                for key in keys:
                    self._entries[key].append(_Entry(position, condition, found))


@remembered
def _index(file: SourceFile, block: Node) -> _BlockIndex:
    return _BlockIndex(file, block)


class ProtectionsBefore:
    """All that stands before one call. `more` are tests that its values have passed elsewhere."""

    def __init__(self, file: SourceFile, call: Node, more: Iterable[Protection] = ()) -> None:
        self._file, self._call, self._more = file, call, more
        self._applies = applies_to(file, call)

    @cached_property
    def _around(self) -> list[Protection]:
        steps = steps_out(self._call)
        conditions = (c for step in steps for c in conditions_around(self._file, *step))
        return [*protections_from(self._file, filter(self._applies, conditions)), *self._more]

    def _earlier(self, *keys: Hashable) -> Iterator[Protection]:
        for block, statement in steps_out(self._call):
            for key in keys if block.kind is Kind.BLOCK else ():
                entries = _index(self._file, block).before(statement, key)
                yield from (e.protection for e in entries if self._applies(e.condition))

    def confirm(self, target: TargetValues) -> bool:
        return is_confirmed(self._around, target) or is_confirmed(
            self._earlier(_CONFIRMING), target
        )

    def restrict(self, value: Origin, target: TargetValues) -> Restriction:
        """Typing a target's name again confirms it, and does not narrow it."""

        def checks(protections: Iterable[Protection]) -> Iterator[Protection]:
            return (p for p in protections if not is_confirmed([p], target))

        found = restriction(checks(self._around), value)
        name = value.path[0]
        paths = ((name,), value.path[:2]) if value.path[1:] else ((name, None),)
        for level in (Restriction.ALLOWLIST, Restriction.DENYLIST):
            earlier = self._earlier(*((level, value.parameter, path) for path in paths))
            if found >= level or any(examines(p.guard, value) for p in checks(earlier)):
                return level
        return Restriction.NONE
