"""A check of a parameter that no longer stands before a function's commands, nor anywhere else."""

from __future__ import annotations

from functools import cached_property

from tiergate.analysis.flow.origins import Origin, origins, outside
from tiergate.analysis.identity import Sides, Unit, pair_off
from tiergate.analysis.safety.actions import runs_or_destroys
from tiergate.analysis.safety.conditions import Condition, conditions_before, differing
from tiergate.analysis.safety.protections import is_confirmed, protections_from, restriction
from tiergate.analysis.safety.restrictions import Restriction
from tiergate.analysis.safety.screening import calls_that_may_act
from tiergate.analysis.safety.simple_tests import simple_tests
from tiergate.analysis.safety.target_values import target_values
from tiergate.analysis.words import TESTS_FOR_A_FILE, says
from tiergate.rules.parameter_checks.guards import Check, is_refusing
from tiergate.rules.parameter_checks.versions import Moves, Version
from tiergate.syntax.tree import Kind, Node


class _Commands:
    """The calls of a function that run a command or cannot be undone."""

    def __init__(self, version: Version) -> None:
        self.file = version.file
        calls = calls_that_may_act(self.file, version.function)
        self.calls = [call for call in calls if runs_or_destroys(self.file, call)]

    @cached_property
    def tests(self) -> list[Condition]:
        """The simple tests before them, and the calls that their arguments go through."""
        found = list(conditions_before(self.file, *self.calls))
        given = (node for call in self.calls for a in call.arguments for node in a.own())
        found += [Condition(node, None) for node in given if node.kind is Kind.CALL]
        return [
            *dict.fromkeys(
                simple for c in dict.fromkeys(found) for simple in simple_tests(self.file, c)
            )
        ]

    @cached_property
    def inputs(self) -> list[Origin]:
        return outside(origins(self.file, *(part for call in self.calls for part in call.children)))

    def are_protected_by(self, test: Condition) -> bool:
        """It refuses, gives up, or lets them run only on what is allowed or confirmed."""
        gives_up = test.refusal and test.refusal.kind is Kind.RETURN and not test.refusal.children
        if gives_up or is_refusing(self.file, test):
            return True
        passed = list(protections_from(self.file, [test]))
        restricts = any(restriction(passed, origin) for origin in self.inputs)
        return restricts or is_confirmed(passed, target_values(self.file, [], self.inputs))

    def have_an_allowlist(self) -> bool:
        passed = list(protections_from(self.file, self.tests))
        return any(restriction(passed, origin) is Restriction.ALLOWLIST for origin in self.inputs)


def removed_check(pair: Sides[Unit], moves: Moves) -> Check | None:
    old, new = map(Version, pair)
    before = _Commands(old)
    if not before.calls or not (after := _Commands(new)).calls:
        return None
    # A call that stays, and whose helper is no longer seen to act, takes no check with it.
    staying = {call.method for call in new.calls} - {call.method for call in after.calls}
    before.calls = [call for call in before.calls if call.method not in staying]
    gone, new_tests = differing(Sides(old.file, new.file), Sides(before.tests, after.tests))
    lost = old.checks(t for t in gone if old.checks([t]) and before.are_protected_by(t))
    gained = new.checks(filter(after.are_protected_by, new_tests)) if lost else []
    _, lost, gained = pair_off(lost, gained, lambda check: check.shape)
    if lost and before.have_an_allowlist() and not after.have_an_allowlist():
        gained = []  # Nothing weaker takes an allowlist's place.
    missed = (check for check in lost if _is_missed(check, gained, old, new))
    return next((check for check in missed if not moves.went_out(check, old, new)), None)


def _tests_for_a_file(test: Node) -> bool:
    return test.kind is Kind.CALL and says(test.method, TESTS_FOR_A_FILE)


def _is_missed(check: Check, gained: list[Check], old: Version, new: Version) -> bool:
    """No other check took its place, and it did not go because its parameter did."""
    if _tests_for_a_file(check.test):  # `exists(path)` may have become `try: access(path)`.
        before, after = (sum(map(_tests_for_a_file, side.calls)) for side in (old, new))
        if after >= before:
            return False
    if not check.parameters.isdisjoint(new.file.scopes.declared(new.function)):
        return not any(g.is_guard_call or g.parameters & check.parameters for g in gained)
    is_only_renamed = old.unit.function.parameters == new.unit.function.parameters
    return is_only_renamed and not gained
