"""One way in which one test became weaker, or stronger."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from tiergate.analysis.testing.discovery import Test
from tiergate.syntax.tree import Node


class Way(Enum):
    """Each has its words for one test, and for several."""

    DELETED = "is deleted", "are deleted"
    COMMENTED_OUT = "is commented out", "are commented out"
    UNLISTED = "is no longer run as a test", "are no longer run as tests"
    SHADOWED = "is hidden by a later test of its name", "are hidden by later tests of their names"
    SKIPPED = "is switched off", "are switched off"
    FOCUSED = "is focused, so other tests do not run", "are focused, so other tests do not run"
    UNREACHED = "no longer reaches an assertion", "no longer reach an assertion"
    CAUGHT = "now catches its own failure", "now catch their own failures"
    VACUOUS = "now asserts what is always true", "now assert what is always true"
    LOOSENED = "demands less", "demand less"
    REMOVED = "loses an assertion", "lose assertions"
    ROW_REMOVED = "loses a case from its table", "lose cases from their tables"
    CANNOT_FAIL = "is new and cannot fail", "are new and cannot fail"
    # The inverses.
    RESTORED = "runs again", "run again"
    UNFOCUSED = "no longer keeps other tests from running", "no longer keep others from running"
    REVIVED = "can fail again", "can fail again"
    TIGHTENED = "demands more", "demand more"

    @property
    def is_an_improvement(self) -> bool:
        return self in (Way.RESTORED, Way.UNFOCUSED, Way.REVIVED, Way.TIGHTENED)


class Weakening(NamedTuple):
    way: Way
    old: Test | None
    new: Test | None
    old_code: Node | None = None  # the assertion or row in question, on each side
    new_code: Node | None = None

    @property
    def test(self) -> Test:
        test = self.new or self.old
        assert test is not None
        return test
