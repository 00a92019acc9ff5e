"""Compares the assertions of a test before and after an edit."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from tiergate.analysis.identity import pair_off
from tiergate.analysis.side import SourceFile
from tiergate.analysis.testing.discovery import Test, name_of_test, subtests_of
from tiergate.analysis.testing.skips import marks_a_skip
from tiergate.rules.weakened_tests.asserted_values import subjects, values_in, whole_subjects
from tiergate.rules.weakened_tests.demands import Strength, is_looser, spelling
from tiergate.rules.weakened_tests.error_checks import guards_a_step, leaves_a_step_unchecked
from tiergate.rules.weakened_tests.evasions import branches_of, evasion
from tiergate.rules.weakened_tests.expectations import (
    BINDERS,
    Expectation,
    Obstacle,
    asserting_helpers,
    expectations,
    live,
    tables_of,
)
from tiergate.rules.weakened_tests.subjects import SourceChanges, words_in
from tiergate.rules.weakened_tests.weakening import Way, Weakening
from tiergate.syntax.tree import Kind, Node

_WAYS = {
    Obstacle.VACUOUS: Way.VACUOUS,
    Obstacle.CAUGHT: Way.CAUGHT,
    Obstacle.UNREACHED: Way.UNREACHED,
}


class EditedTest:
    def __init__(self, old: Test, new: Test) -> None:
        self.old, self.new = old, new
        self._kept, self.lost, self.gained = pair_off(live(old), live(new), lambda e: e.key)
        old_inert, new_inert = (
            [found for found in expectations(test.file, test.node) if found.obstacle]
            for test in (old, new)
        )
        _, self._revived, self._blocked = pair_off(
            old_inert, new_inert, lambda found: found.key, lambda found: found.obstacle
        )

    @cached_property
    def rows(self) -> tuple[list[Node], list[Node]]:
        """The cases that its tables lose, and those that they gain."""
        was, now = (tables_of(test.file, test.node, test.parts) for test in (self.old, self.new))
        old, new = (
            [(spelling(test.file, row), row) for table in tables for row in table.children]
            for test, tables in ((self.old, was), (self.new, now))
        )
        kept, lost, gained = pair_off(old, new, lambda pair: pair[0])
        if len(now) < len(was):  # A table that is gone altogether was moved or unrolled.
            staying = {row.parent for (_, row), _ in kept}
            lost = [(key, row) for key, row in lost if row.parent in staying]
        return [row for _, row in lost], [row for _, row in gained]

    @property
    def grows(self) -> bool:
        lost_rows, gained_rows = self.rows
        return len(self.gained) > len(self.lost) or len(gained_rows) > len(lost_rows)

    def weakening(
        self, source: SourceChanges, elsewhere: Counter[object], added_text: str
    ) -> Weakening | None:
        """Return the gravest. `elsewhere` counts the assertions that the change's tests gain."""
        lost = [found for found in self.lost if not elsewhere[found.key]]
        return (
            self._expects_to_fail()
            or self.blunted(lost)
            or self._left_with_next_to_nothing(lost)
            or self._evaded()
            or self._removed(lost, source)
            or self._row_skipped()
            or self._row_removed(source, added_text)
        )

    def blunted(self, lost: Sequence[Expectation]) -> Weakening | None:
        """An assertion is still there, in a form that lets more through."""
        for new in self._blocked if lost else ():
            assert new.obstacle is not None
            same = next((old for old in lost if old.key == new.key), None)
            if same or len(self.gained) < len(self.lost):
                return self._found(_WAYS[new.obstacle], (same or lost[0]).node, new.cause)
        pair = _loosened(lost, self.gained)
        return self._found(Way.LOOSENED, pair[0].node, pair[1].node) if pair else None

    def _left_with_next_to_nothing(self, lost: Sequence[Expectation]) -> Weakening | None:
        """`assert fee(1) == 2` becomes `assert callable(fee)`, on whatever value that may be."""
        if not self.gained or not all(found.demand.is_slight for found in live(self.new)):
            return None
        if self._gains_a_helper:
            return None
        for was in (found for found in lost if not found.demand.is_of_an_error):
            if all(is_looser(was.demand, now.demand) for now in self.gained):
                return self._found(Way.LOOSENED, was.node, self.gained[0].node)
        return None

    def improvement(self) -> Weakening | None:
        if self._revived and len(self.gained) > len(self.lost):
            return self._found(Way.REVIVED, self._revived[0].cause, self.gained[0].node)
        pair = _loosened(self.gained, self.lost)
        return self._found(Way.TIGHTENED, pair[1].node, pair[0].node) if pair else None

    def _expects_to_fail(self) -> Weakening | None:
        """`#[should_panic]` on a test that still asserts lets it pass by failing."""
        marks = [new for new in self.gained if new.node in self.new.node.decorators]
        if marks and self._kept and not self.lost:
            return Weakening(Way.SKIPPED, self.old, self.new, None, marks[0].node)
        return None

    def _evaded(self) -> Weakening | None:
        found = evasion(self.old, self.new, self._kept)
        return found and self._found(Way.UNREACHED, *found)

    def _removed(self, lost: Sequence[Expectation], source: SourceChanges) -> Weakening | None:
        if len(self.gained) >= len(lost):
            return None
        covered = {subject for found in self.gained for subject in whole_subjects(found)}
        removed = [f for f in lost if covered.isdisjoint(subjects(f)) and self._is_missed(f)]
        if len(removed) <= len(self.gained):
            return None
        if self._gains_a_helper or self._gains_a_table or self._follows_a_new_signature(source):
            return None
        if source.removes_any(self.old.file, self._lost_words):
            return None
        return self._found(Way.REMOVED, removed[0].node, None)

    def _is_missed(self, lost: Expectation) -> bool:
        new, remaining = self.new, live(self.new)
        demands = (found.demand for found in self.gained)
        if any(each.is_of_an_error and each.strength > Strength.EXISTS for each in demands):
            return False  # A named error is the new expected outcome, so there is no result.
        needs_one = not remaining and (new.is_subtest or name_of_test(new.file, new.node))
        if guards_a_step(lost) and not (needs_one or self._leaves_a_step_unchecked):
            return False
        if _only_narrows_a_type(lost, live(self.old)):
            return False
        holders = (node for node in lost.node.ancestors() if node.kind is Kind.IF)
        branches = [branch for branch in holders if branch.condition is not lost.node]
        if (branches or _is_repeated(lost)) and any(found.key == lost.key for found in remaining):
            return False  # Two that asserted the same are now one.
        if branches and branches[0].otherwise and self._falls_through(branches[0], lost):
            return False
        if any(found.demand.strength > Strength.TRUTHY for found in self.gained):
            # A test that is rewritten to look at other values leaves the old ones behind.
            names = {
                value.text for value in values_in(lost.demand.operands) if value.kind is Kind.NAME
            }
            return names.isdisjoint(self._lost_words)
        return True

    def _falls_through(self, branch: Node, lost: Expectation) -> bool:
        """A special case goes, condition and all, and its `else` asserts on the same value."""
        conditions = {spelling(self.new.file, each.condition) for each in branches_of(self.new)}
        return spelling(lost.file, branch.condition) not in conditions and any(
            any(holder is branch.otherwise for holder in old.node.ancestors())
            and whole_subjects(old) & whole_subjects(lost)
            for old, _ in self._kept
        )

    def _follows_a_new_signature(self, source: SourceChanges) -> bool:
        """A parameter or a result that is taken away takes its assertions with it."""
        old, new = (
            {
                spelling(test.file, call.parent if call.parent.kind in BINDERS else call)
                for call in test.node.walk()
                if call.kind is Kind.CALL and call.parent and call.method in source.redeclared
            }
            for test in (self.old, self.new)
        )
        return bool(old - new and new - old)

    @cached_property
    def _leaves_a_step_unchecked(self) -> bool:
        return leaves_a_step_unchecked(self.old, self.new)

    @property
    def _gains_a_helper(self) -> bool:
        old, new = (asserting_helpers(test.file, test.node) for test in (self.old, self.new))
        return bool(new - old)

    @property
    def _gains_a_table(self) -> bool:
        old_loops, new_loops = (
            sum(node.kind is Kind.LOOP for node in test.node.walk())
            for test in (self.old, self.new)
        )
        lost_rows, gained_rows = self.rows
        still_asserts = self.gained or any(subtests_of(self.new.file, self.new.node))
        return bool(still_asserts) and (len(gained_rows) > len(lost_rows) or new_loops > old_loops)

    @cached_property
    def _lost_words(self) -> set[str]:
        return words_in([self.old.node]) - words_in([self.new.node])

    def _row_skipped(self) -> Weakening | None:
        """`pytest.param(2, marks=pytest.mark.xfail)` takes the place of a case that ran."""
        lost, gained = self.rows
        old, new = (
            [row for row in rows if _is_skipped(test.file, row)]
            for test, rows in ((self.old, lost), (self.new, gained))
        )
        is_switched = len(lost) > len(old) < len(new) and len(gained) - len(new) < len(lost)
        return Weakening(Way.SKIPPED, self.old, self.new, None, new[0]) if is_switched else None

    def _row_removed(self, source: SourceChanges, added_text: str) -> Weakening | None:
        lost, gained = self.rows
        file = self.old.file
        lost = [row for row in lost if not _stands_in(added_text, file.text(row))]
        words = {word.strip("\"'") for word in words_in(lost)}
        if not lost or gained or words & source.removed_texts or source.removes_any(file, words):
            return None
        return self._found(Way.ROW_REMOVED, lost[0], None)

    def _found(self, way: Way, old_code: Node, new_code: Node | None) -> Weakening:
        return Weakening(way, self.old, self.new, old_code, new_code)


def _loosened(
    lost: Sequence[Expectation], gained: Sequence[Expectation]
) -> tuple[Expectation, Expectation] | None:
    """Find an assertion for which only looser ones on the same value have come."""
    on_values = [(new, whole_subjects(new), subjects(new)) for new in gained if lost]
    for old in lost if gained else ():
        whole, parts = whole_subjects(old), subjects(old)
        heirs = [new for new, its_whole, _ in on_values if whole & its_whole]
        if not heirs:  # A demand on something related is looser only if it is next to nothing.
            related = [(new, its_whole) for new, its_whole, others in on_values if parts & others]
            if all(_is_slight(new, is_on_a_part=bool(parts & on)) for new, on in related):
                heirs = [new for new, _ in related]
            else:  # `abs(a - 2) < 5`
                heirs = [n for n, _, others in on_values if n.demand.tolerance and whole & others]
        if heirs and all(is_looser(old.demand, new.demand) for new in heirs):
            return old, heirs[0]
    return None


def _is_slight(found: Expectation, *, is_on_a_part: bool) -> bool:
    """`assert is_sorted(items)` may demand much, but `assert items` does not."""
    strength = found.demand.strength
    return strength is Strength.EXISTS or (strength is Strength.TRUTHY and is_on_a_part)


def _stands_in(text: str, code: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(' '.join(code.split()))}(?!\w)", text) is not None


def _is_skipped(file: SourceFile, row: Node) -> bool:
    options = (given.value for given in row.children if given.kind is Kind.PAIR)
    marks = (
        mark for each in options for mark in (each.children if each.kind is Kind.LIST else [each])
    )
    return row.kind is Kind.CALL and any(marks_a_skip(file, mark) for mark in marks)


def _is_repeated(found: Expectation) -> bool:
    """The statement beside it is the same, and calls nothing that could give another answer."""
    siblings = found.node.parent.children if found.node.parent else []
    pairs = (pair for pair in pairwise(siblings) if found.node in pair)
    return all(part.kind is not Kind.CALL for part in values_in(found.demand.operands)) and any(
        spelling(found.file, first) == spelling(found.file, second) for first, second in pairs
    )


def _only_narrows_a_type(found: Expectation, others: Sequence[Expectation]) -> bool:
    """`assert a is not None` before `assert a.b == 1` adds nothing to what that one demands."""
    if found.demand.strength is not Strength.EXISTS:
        return False
    narrowed = whole_subjects(found)
    return any(not narrowed.isdisjoint(subjects(other)) for other in others if other is not found)
