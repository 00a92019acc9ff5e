"""A check of a parameter that a function gained, and that did not merely move there."""

from __future__ import annotations

from itertools import takewhile

from tiergate.analysis.identity import Sides, Unit, pair_off
from tiergate.analysis.safety.conditions import exit_of
from tiergate.analysis.safety.refusals import refuses
from tiergate.analysis.side import SourceFile
from tiergate.rules.parameter_checks.guards import Check, is_refusing, tests_in
from tiergate.rules.parameter_checks.versions import Moves, Version, differing, shapes_in
from tiergate.syntax.tree import Kind, Node


def added_check(pair: Sides[Unit], moves: Moves) -> Check | None:
    old, new = map(Version, pair)
    tests = Sides(tests_in(old.file, old.function), tests_in(new.file, new.function))
    gone, new_tests = differing(old, new, tests)
    gained = new.checks(test for test in new_tests if is_refusing(new.file, test))
    gained = [check for check in gained if not _is_in_a_new_case(check, old, new)]
    if not gained or moves.functions.inlined_into(new.unit) or moves.functions.parts_of(old.unit):
        return None
    lost = old.checks(test for test in gone if is_refusing(old.file, test))
    if len(gained) <= len(lost):
        return None
    _, _, fresh = pair_off(lost, gained, lambda check: check.shape, lambda check: check.parameters)
    fresh = [check for check in fresh if not _was_inverted(check, old, new)]
    return next((check for check in fresh if not moves.came_in(check, old, new)), None)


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
    return statement.kind in (Kind.CALL, Kind.TRY, Kind.OTHER) and not exit_of(file, statement)


def _was_inverted(check: Check, old: Version, new: Version) -> bool:
    """An old test that became an early exit refuses nothing new."""
    before, after = (shapes_in(v.file, v.function)[check.shape] for v in (old, new))
    return before >= after > 0 and _throws(new.function) <= _throws(old.function)


def _throws(function: Node) -> int:
    return sum(node.kind is Kind.THROW for node in function.own())
