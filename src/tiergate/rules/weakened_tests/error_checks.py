"""Assertions that only check that a step of a test did not fail."""

from __future__ import annotations

from collections import Counter

from tiergate.analysis.flow.steps import assignments
from tiergate.analysis.testing.assertions import links_of
from tiergate.analysis.testing.discovery import Test
from tiergate.rules.weakened_tests.demands import Strength, spelling
from tiergate.rules.weakened_tests.expectations import BINDERS, Expectation, live
from tiergate.syntax.tree import Kind


def leaves_a_step_unchecked(old: Test, new: Test) -> bool:
    """Error checks all look alike, so they are told apart by the calls that they follow."""
    unchecked = _checked_steps(old) - _checked_steps(new)
    was, now = _steps(old), _steps(new)
    return any(now[call] >= was[call] > 0 for call in unchecked)


def guards_a_step(found: Expectation) -> bool:
    """`if err != nil { t.Fatal(err) }` comes and goes with the step before it."""
    names = (link.text.lower() for part in found.demand.operands for link in links_of(part))
    is_about_an_error = any(name.startswith("err") or name.endswith("err") for name in names)
    only_fails = found.demand.strength is Strength.UNKNOWN and found.node.enclosing(Kind.CATCH)
    return bool(only_fails) or (found.demand.strength is Strength.EMPTY and is_about_an_error)


def _steps(test: Test) -> Counter[str]:
    """The calls that stand alone or are assigned, and whose results no other call takes."""
    calls = (node for node in test.node.walk() if node.kind is Kind.CALL)
    steps = (call for call in calls if call.parent and call.parent.kind in (*BINDERS, Kind.BLOCK))
    return Counter(spelling(test.file, step) for step in steps)


def _checked_steps(test: Test) -> Counter[str]:
    """The calls that give the errors that a test checks."""
    found = Counter[str]()
    for check in filter(guards_a_step, live(test)):
        names = (part for part in check.demand.operands if part.kind is Kind.NAME)
        bindings = (binding.at for name in names for binding in assignments(test.file, name))
        earlier = (at for at in bindings if at.kind in BINDERS and at.start < check.node.start)
        step = max(earlier, key=lambda node: node.start, default=None)
        if step and step.initial:
            found[spelling(test.file, step.initial)] += 1
    return found
