"""The checks of its parameters that a function gained or lost, and that did not merely move."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import takewhile

from tiergate.facts.calls import Definition, results
from tiergate.facts.flow import helper_called
from tiergate.facts.identity import Functions, Unit, pair_off
from tiergate.facts.origins import Origin, origins, outside
from tiergate.facts.safety.conditions import Condition, atoms, conditions_before, way_out
from tiergate.facts.safety.confirmations import confirms, subject_of
from tiergate.facts.safety.demands import demands
from tiergate.facts.safety.guards import Check, as_check, is_refusing, runs, shape_of_test, tests_in
from tiergate.facts.safety.refusals import refuses
from tiergate.facts.safety.restrictions import Restriction, restriction
from tiergate.facts.side import SourceFile
from tiergate.languages.code import Kind, Node

_ANSWERS = (Kind.BINARY, Kind.CALL, Kind.NOT)


class _Version:
    """A function on one side of the change."""

    def __init__(self, unit: Unit) -> None:
        assert unit.node is not None
        self.unit, self.file, self.function = unit, unit.file, unit.node

    @cached_property
    def calls(self) -> list[Node]:
        return [node for node in self.function.walk() if node.kind is Kind.CALL]

    @cached_property
    def commands(self) -> list[Node]:
        return [call for call in self.calls if runs(self.file, call)]

    @cached_property
    def tests(self) -> list[Condition]:
        return tests_in(self.file, self.function)

    @cached_property
    def tests_before_commands(self) -> list[Condition]:
        found = [c for command in self.commands for c in conditions_before(self.file, command)]
        given = (node for call in self.commands for a in call.arguments for node in a.own())
        found += [Condition(node, None) for node in given if node.kind is Kind.CALL]
        return [*dict.fromkeys(atom for c in dict.fromkeys(found) for atom in atoms(self.file, c))]

    @cached_property
    def inputs(self) -> list[Origin]:
        """The outside values that its commands are given."""
        return outside(origins(self.file, *(a for call in self.commands for a in call.children)))

    def checks(self, tests: Iterable[Condition]) -> list[Check]:
        nodes = dict.fromkeys(test.test for test in tests)
        return [check for node in nodes if (check := as_check(self.file, self.function, node))]

    def protects(self, test: Condition) -> bool:
        """It refuses, or lets the commands run only on what is allowed or confirmed."""
        gives_up = test.refusal and test.refusal.kind is Kind.RETURN and not test.refusal.children
        if gives_up or is_refusing(self.file, test):
            return True
        passed, subject = demands(self.file, [test]), subject_of(self.file, [], self.inputs)
        return any(restriction(passed, origin) for origin in self.inputs) or any(
            confirms(demand, subject) for demand in passed
        )

    def allows_only_some(self) -> bool:
        passed = demands(self.file, self.tests_before_commands)
        return any(restriction(passed, origin) is Restriction.ALLOWLIST for origin in self.inputs)

    def helpers_unlike(self, other: _Version) -> Iterator[Definition]:
        """The helpers that it calls more often than the other version does."""
        more = Counter(c.method for c in self.calls) - Counter(c.method for c in other.calls)
        calls = {call.method: call for call in self.calls if call.method in more}
        return filter(None, (helper_called(self.file, call) for call in calls.values()))


class GuardChange:
    def __init__(self, functions: Functions, old: Unit, new: Unit) -> None:
        self._functions = functions
        self._old, self._new = _Version(old), _Version(new)

    def added(self) -> Check | None:
        old, new = self._old, self._new
        gone, come = self._unlike(old.tests, new.tests)
        gained = new.checks(test for test in come if is_refusing(new.file, test))
        if not gained or self._functions.inlined_into(new.unit):
            return None
        lost = old.checks(test for test in gone if is_refusing(old.file, test))
        if len(gained) <= len(lost) or self._functions.parts_of(old.unit):
            return None
        _, _, fresh = pair_off(lost, gained, lambda c: c.shape, lambda c: c.parameters)
        return next(filter(self._is_new, fresh), None)

    def removed(self) -> Check | None:
        old, new = self._old, self._new
        if not old.commands or not new.commands:
            return None
        gone, come = self._unlike(old.tests_before_commands, new.tests_before_commands)
        lost = old.checks(filter(old.protects, gone))
        gained = new.checks(filter(new.protects, come)) if lost else []
        _, lost, gained = pair_off(lost, gained, lambda check: check.shape)
        if lost and old.allows_only_some() and not new.allows_only_some():
            gained = []  # Nothing weaker takes an allowlist's place.
        return next((check for check in lost if self._is_lost(check, gained)), None)

    def _is_new(self, check: Check) -> bool:
        is_old = self._was_there(check) or self._moved(check, self._new)
        return not is_old and not self._is_in_a_new_case(check)

    def _is_lost(self, check: Check, gained: list[Check]) -> bool:
        old, new = self._old, self._new
        is_still_taken = not check.parameters.isdisjoint(new.file.scopes.declared(new.function))
        if not is_still_taken:  # It went with its parameter, unless that was only renamed.
            is_renamed = old.unit.function.parameters == new.unit.function.parameters
            return is_renamed and not gained and not self._moved(check, old)
        is_replaced = any(g.is_guard_call or g.parameters & check.parameters for g in gained)
        return not is_replaced and not self._moved(check, old)

    def _unlike(
        self, before: list[Condition], after: list[Condition]
    ) -> tuple[list[Condition], list[Condition]]:
        """Set aside the tests that stand on both sides word for word, which is nearly all."""
        old, new = self._old.file, self._new.file
        _, gone, come = pair_off(
            [(_wording(old, test), test) for test in before],
            [(_wording(new, test), test) for test in after],
            lambda item: item[0],
        )
        return [test for _, test in gone], [test for _, test in come]

    def _is_in_a_new_case(self, check: Check) -> bool:
        """A branch that is new, work and all, makes nothing safer that was there."""
        old, new = self._old, self._new
        inside = takewhile(lambda node: node is not new.function, check.test.ancestors())
        ends = (node.children[-1] for node in inside if node.kind is Kind.BLOCK)
        work = [end for end in ends if end.enclosing(Kind.BLOCK) is not new.function.children[-1]]
        written = old.file.text(old.function)
        return any(
            _does_work(new.file, end)
            and check.test not in end.own()
            and new.file.text(end) not in written
            for end in work
        )

    def _was_there(self, check: Check) -> bool:
        """A test that was turned round into an early exit refuses nothing new."""
        old, new = self._old, self._new
        tested = _shapes(old.file, old.function)[check.shape]
        is_known = tested >= _shapes(new.file, new.function)[check.shape] > 0
        return is_known and _throws(new.function) <= _throws(old.function)

    def _moved(self, check: Check, holder: _Version) -> bool:
        """Say whether the other side has the check elsewhere: in a helper, or in touched code."""
        other = self._new if holder is self._old else self._old
        if any(check.shape in _shapes(*helper) for helper in other.helpers_unlike(holder)):
            return True
        before, after = (self._count(check, units) for units in self._functions.touched)
        return after > before if holder is self._old else before > after

    def _count(self, check: Check, units: list[Unit]) -> int:
        others = (unit for unit in units if unit not in (self._old.unit, self._new.unit))
        return sum(_shapes(unit.file, unit.node)[check.shape] for unit in others if unit.node)


def _wording(file: SourceFile, test: Condition) -> Hashable:
    return "".join(file.text(test.test).split()), test.holds


def _does_work(file: SourceFile, statement: Node) -> bool:
    if statement.kind is Kind.RETURN:
        return not refuses(file, statement)
    return statement.kind in (Kind.CALL, Kind.OTHER) and not way_out(file, statement)


def _throws(function: Node) -> int:
    return sum(node.kind is Kind.THROW for node in function.own())


@lru_cache(256)
def _shapes(file: SourceFile, function: Node) -> Counter[Hashable]:
    """The simple tests that a function makes, whatever it does about them."""
    tests = [n.children[0] for n in function.walk() if n.kind in (Kind.IF, Kind.ASSERT)]
    tests += [value for value in results(file, function) if value.kind in _ANSWERS]
    found = {atom.test for test in tests for atom in atoms(file, Condition(test, True))}
    guards = (t.test for t in tests_in(file, function) if is_refusing(file, t))
    return Counter(map(shape_of_test, found.union(guards)))
