"""A function's checks on the two sides of a change: which differ, and which only moved."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from itertools import islice

from tiergate.analysis.calls import results
from tiergate.analysis.flow.steps import helper_called
from tiergate.analysis.identity import Functions, Unit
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
from tiergate.rules.parameter_checks.screening import has_more_checks
from tiergate.syntax.tree import Kind, Node

_Count = Callable[[SourceFile, Node, Hashable], int]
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


class Moves:
    """Looks for a check on the other side: in a helper, or in any other touched function."""

    def __init__(self, functions: Functions) -> None:
        self.functions = functions
        self._holders: dict[Hashable, list[Unit]] = {}

    def came_in(self, check: Check, old: Version, new: Version) -> bool:
        """A test that refused nothing where it stood was no check, and so did not move."""
        return _is_in_a_helper(check, old, new) or self._is_elsewhere(_refusals, check, old.unit)

    def went_out(self, check: Check, old: Version, new: Version) -> bool:
        # A bare `if (x)` stands everywhere, so it counts only where it refuses.
        count = count_tests if check.shape else _refusals
        return _is_in_a_helper(check, new, old) or self._is_elsewhere(count, check, new.unit)

    def _is_elsewhere(self, count: _Count, check: Check, own: Unit) -> bool:
        """Say whether another function on this one's side has more such tests than its twin."""
        [units] = (side for side in self.functions.touched if own in side)
        if (key := (count, check.shape, own.file.side)) not in self._holders:
            holders = (unit for unit in units if self._has_more(count, check.shape, unit))
            self._holders[key] = list(islice(holders, 2))  # One of two is not the check's own.
        return any(unit is not own for unit in self._holders[key])

    def _has_more(self, count: _Count, shape: Hashable, unit: Unit) -> bool:
        twin = self.functions.twin(unit)
        if unit.node is None or (count is _refusals and twin and not has_more_checks(unit, twin)):
            return False
        mine = count(unit.file, unit.node, shape)
        return mine > (count(twin.file, twin.node, shape) if mine and twin and twin.node else 0)


def _is_in_a_helper(check: Check, caller: Version, other: Version) -> bool:
    """Of the helpers that one version calls more often than the other does."""
    more = Counter(c.method for c in caller.calls) - Counter(c.method for c in other.calls)
    calls = {call.method: call for call in caller.calls if call.method in more}
    helpers = filter(None, (helper_called(caller.file, call) for call in calls.values()))
    return any(count_tests(*helper, check.shape) for helper in helpers)


def count_tests(file: SourceFile, function: Node, shape: Hashable) -> int:
    """Count the simple tests of a shape that a function makes, whatever it does about them."""
    return len(_refusing(file, function, shape).union(_branch_tests(file, function).get(shape, ())))


def _refusals(file: SourceFile, function: Node, shape: Hashable) -> int:
    return len(_refusing(file, function, shape))


def _refusing(file: SourceFile, function: Node, shape: Hashable) -> set[Node]:
    alike = _early_tests(file, function).get(shape, ())
    return {test.test for test in alike if is_refusing(file, test)}


@remembered
def _early_tests(file: SourceFile, function: Node) -> dict[Hashable, list[Condition]]:
    by_shape = defaultdict(list)
    for test in tests_in(file, function):
        by_shape[shape_of_test(test.test)].append(test)
    return by_shape


@remembered
def _branch_tests(file: SourceFile, function: Node) -> dict[Hashable, list[Node]]:
    tests = [n.condition for n in function.walk() if n.kind in (Kind.IF, Kind.ASSERT)]
    tests += [value for value in results(file, function) if value.kind in _ANSWERS]
    by_shape = defaultdict(list)
    for simple, _, _ in (s for test in tests for s in simple_tests(file, Condition(test, True))):
        by_shape[shape_of_test(simple)].append(simple)
    return by_shape
