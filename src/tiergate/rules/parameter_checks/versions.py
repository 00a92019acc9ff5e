"""A function's checks on the two sides of a change: which differ, and which only moved."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property

from tiergate.analysis.calls import results
from tiergate.analysis.flow.steps import helper_called
from tiergate.analysis.identity import Functions, Sides, Unit, pair_off
from tiergate.analysis.safety.conditions import Condition
from tiergate.analysis.safety.simple_tests import simple_tests
from tiergate.analysis.side import SourceFile, remembered
from tiergate.rules.parameter_checks.guards import (
    Check,
    as_check,
    is_refusing,
    shape_of_test,
    tests_in,
)
from tiergate.syntax.tree import Kind, Node

_ANSWERS = (Kind.BINARY, Kind.CALL, Kind.NOT)


class Version:
    """A function on one side of the change."""

    def __init__(self, unit: Unit) -> None:
        assert unit.node is not None
        self.unit, self.file, self.function = unit, unit.file, unit.node

    @cached_property
    def calls(self) -> list[Node]:
        return [node for node in self.function.walk() if node.kind is Kind.CALL]

    def checks(self, tests: Iterable[Condition]) -> list[Check]:
        nodes = dict.fromkeys(test.test for test in tests)
        return [check for node in nodes if (check := as_check(self.file, self.function, node))]


def differing(old: Version, new: Version, tests: Sides[list[Condition]]) -> Sides[list[Condition]]:
    """Set aside the tests that stand on both sides word for word, which is nearly all."""
    wordings = {test: _wording(old.file, test) for test in tests.before}
    wordings |= {test: _wording(new.file, test) for test in tests.after}
    _, gone, new_tests = pair_off(*tests, wordings.get)
    return Sides(gone, new_tests)


def _wording(file: SourceFile, condition: Condition) -> Hashable:
    test = condition.test
    written = file.text(test.subject if test.kind is Kind.SWITCH else test)
    return "".join(written.split()), condition.holds


class Moves:
    """Looks for a check on the other side: in a helper, or in any other touched function."""

    def __init__(self, functions: Functions) -> None:
        self.functions = functions

    def came_in(self, check: Check, old: Version, new: Version) -> bool:
        """A test that refused nothing where it stood was no check, and so did not move."""
        here = _growth([old.unit], [new.unit], _refusing_shapes)
        return _is_in_a_helper(check, old, new) or self._refusals[check.shape] < here[check.shape]

    def went_out(self, check: Check, old: Version, new: Version) -> bool:
        here = _growth([old.unit], [new.unit], _movable_shapes)
        return _is_in_a_helper(check, new, old) or self._tests[check.shape] > here[check.shape]

    @cached_property
    def _refusals(self) -> Counter[Hashable]:
        return _growth(*self.functions.touched, _refusing_shapes)

    @cached_property
    def _tests(self) -> Counter[Hashable]:
        return _growth(*self.functions.touched, _movable_shapes)


def _is_in_a_helper(check: Check, caller: Version, other: Version) -> bool:
    """Of the helpers that one version calls more often than the other does."""
    more = Counter(c.method for c in caller.calls) - Counter(c.method for c in other.calls)
    calls = {call.method: call for call in caller.calls if call.method in more}
    helpers = filter(None, (helper_called(caller.file, call) for call in calls.values()))
    return any(check.shape in shapes_in(*helper) for helper in helpers)


def _growth(
    before: list[Unit], after: list[Unit], shapes: Callable[[SourceFile, Node], Counter[Hashable]]
) -> Counter[Hashable]:
    growth: Counter[Hashable] = Counter()
    for units, count in ((after, growth.update), (before, growth.subtract)):
        for unit in units:
            count(shapes(unit.file, unit.node) if unit.node else {})
    return growth


@remembered
def _refusing_shapes(file: SourceFile, function: Node) -> Counter[Hashable]:
    refusing = {test.test for test in tests_in(file, function) if is_refusing(file, test)}
    return Counter(map(shape_of_test, refusing))


def _movable_shapes(file: SourceFile, function: Node) -> Counter[Hashable]:
    """A bare `if (x)` stands everywhere, so it counts only where it refuses."""
    shapes = shapes_in(file, function).copy()
    shapes[()] = _refusing_shapes(file, function)[()]
    return shapes


@remembered
def shapes_in(file: SourceFile, function: Node) -> Counter[Hashable]:
    """The simple tests that a function makes, whatever it does about them."""
    tests = [n.condition for n in function.walk() if n.kind in (Kind.IF, Kind.ASSERT)]
    tests += [value for value in results(file, function) if value.kind in _ANSWERS]
    found = {simple.test for test in tests for simple in simple_tests(file, Condition(test, True))}
    guards = (test.test for test in tests_in(file, function) if is_refusing(file, test))
    return Counter(map(shape_of_test, found.union(guards)))
