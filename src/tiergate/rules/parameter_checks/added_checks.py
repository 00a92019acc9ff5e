"""A check of a parameter that a function gained, and that did not merely move there."""

from __future__ import annotations

from itertools import takewhile

from tiergate.analysis.flow.steps import helper_called
from tiergate.analysis.identity import Sides, Unit, pair_off
from tiergate.analysis.safety.call_words import is_named_a_guard
from tiergate.analysis.safety.conditions import Condition, conditions_in, differing, exit_of
from tiergate.analysis.safety.refusals import refuses
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import NAMES_A_REFUSAL, says
from tiergate.rules.parameter_checks.denials import is_plain_refusal
from tiergate.rules.parameter_checks.guards import (
    Check,
    as_check,
    is_guard_call,
    is_refusing,
    tests_in,
)
from tiergate.rules.parameter_checks.screening import edited_checks, may_gain_a_check
from tiergate.rules.parameter_checks.versions import Moves, Version, count_tests
from tiergate.syntax.tree import Kind, Node

_MAX_HELPERS = 2
_MAX_PARAMETERS = 3  # A value that more of them go into is the result of some work.


def added_check(pair: Sides[Unit], moves: Moves) -> Check | None:
    old, new = map(Version, pair)
    edited = edited_checks(new.file, new.unit, old.unit) if new.function.parameters else []
    if not any(_may_refuse(new.file, node) for node in edited) or not may_gain_a_check(*pair):
        return None
    tests = Sides(tests_in(old.file, old.function), tests_in(new.file, new.function))
    gone, new_tests = differing(Sides(old.file, new.file), tests)
    gained = new.checks(test for test in new_tests if _earns_credit(new.file, test))
    gained = [check for check in gained if len(check.parameters) <= _MAX_PARAMETERS]
    gained = [check for check in gained if not _is_in_a_new_case(check, old, new)]
    if not gained or moves.functions.inlined_into(new.unit) or moves.functions.parts_of(old.unit):
        return None
    lost = old.checks(test for test in gone if is_refusing(old.file, test))
    if len(gained) <= len(lost):
        return None
    _, _, fresh = pair_off(lost, gained, lambda check: check.shape, lambda check: check.parameters)
    fresh = [check for check in fresh if not _was_inverted(check, old, new)]
    return next((check for check in fresh if not moves.came_in(check, old, new)), None)


def _may_refuse(file: SourceFile, node: Node) -> bool:
    """A quick test of an edited statement, which spares reading all the function's tests."""
    if node.kind is Kind.CALL:
        is_asked = is_named_a_guard(node.method) or _passes_an_error_on(node)
        return is_asked or (not _is_used(node) and _earns_credit(file, Condition(node, None)))
    if node.kind in (Kind.THROW, Kind.RETURN):
        return is_plain_refusal(file, node)
    branches = node.branches if node.kind is Kind.IF and file.blob.syntax.last_value_returns else []
    exits = [*(found.refusal for found in conditions_in(file, node)), *branches]
    return any(exit_ and is_plain_refusal(file, exit_) for exit_ in exits)


def _earns_credit(file: SourceFile, test: Condition, helpers_left: int = _MAX_HELPERS) -> bool:
    """Say whether a test surely refuses, itself or in the guard that it calls."""
    call = test.test if test.test.kind is Kind.CALL else None
    if test.holds is not None:
        is_refused = test.refusal is not None and is_plain_refusal(file, test.refusal)
        if not (is_refused and call and _passes_an_error_on(call)):
            return is_refused
    if call is None or _is_dropped(file, test):
        return False
    if not (helper := helper_called(file, call)):
        return is_named_a_guard(call.method)
    return is_guard_call(file, call) and (
        (is_named_a_guard(call.method) and test.holds is not None)
        or (helpers_left > 0 and not _is_used(call) and _checks_a_parameter(*helper, helpers_left))
    )


@remembered
def _checks_a_parameter(file: SourceFile, function: Node, helpers_left: int) -> bool:
    tests = (t for t in tests_in(file, function) if _earns_credit(file, t, helpers_left - 1))
    return any(as_check(file, function, test.test) for test in tests)


def _passes_an_error_on(call: Node) -> bool:
    """`if err := save(x); err != nil` tests how a call went, and no parameter."""
    binder = call.parent
    if binder is None or binder.kind not in (Kind.DECLARE, Kind.ASSIGN):
        return False
    return any(says(node.text, NAMES_A_REFUSAL) for node in binder.target.own()) or (
        binder.parent is not None and binder.parent.kind is Kind.IF
    )


def _is_dropped(file: SourceFile, test: Condition) -> bool:
    """Where errors are values, a call whose result nobody tests refuses nothing."""
    return test.holds is None and file.blob.syntax.errors_are_values


def _is_used(call: Node) -> bool:
    """A helper whose result is kept is a step of the work, unless it is named as a guard."""
    holder = next(holder for holder in call.ancestors() if holder.kind is not Kind.IF)
    is_kept = holder.kind in (Kind.DECLARE, Kind.ASSIGN)
    return is_kept and not is_named_a_guard(call.method) and not _passes_an_error_on(call)


def _is_in_a_new_case(check: Check, old: Version, new: Version) -> bool:
    """A check inside a wholly new branch makes no existing code safer."""
    file, body = new.file, new.function.body
    inside = takewhile(lambda node: node is not body, check.test.ancestors())
    ends = (node.last for node in inside if node.kind is Kind.BLOCK and node.last)
    work = [end for end in ends if _does_work(file, end) and check.test not in end.own()]
    written = old.file.text(old.function)
    return any(file.text(end) not in written for end in work)


def _does_work(file: SourceFile, statement: Node) -> bool:
    if statement.kind is Kind.RETURN:
        return not refuses(file, statement)
    if statement.kind is Kind.OTHER and statement.last and statement.last.kind is Kind.IF:
        return False  # Go's `if err := check(x); err != nil` is one more test.
    return statement.kind in (Kind.CALL, Kind.TRY, Kind.OTHER) and not exit_of(file, statement)


def _was_inverted(check: Check, old: Version, new: Version) -> bool:
    """An old test that became an early exit refuses nothing new."""
    before, after = (count_tests(v.file, v.function, check.shape) for v in (old, new))
    return before >= after > 0 and _throws(new.function) <= _throws(old.function)


def _throws(function: Node) -> int:
    return sum(node.kind is Kind.THROW for node in function.own())
