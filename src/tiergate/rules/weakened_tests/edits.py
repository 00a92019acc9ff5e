"""Compares the assertions of a test before and after an edit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from tiergate.analysis.flow.steps import assignments
from tiergate.analysis.identity import pair_off
from tiergate.analysis.side import SourceFile
from tiergate.analysis.testing.assertions import links_of
from tiergate.analysis.testing.discovery import Test, subtests_of
from tiergate.analysis.testing.skips import is_a_skip
from tiergate.rules.weakened_tests.demands import Strength, is_constant, is_looser, spelling
from tiergate.rules.weakened_tests.expectations import (
    Expectation,
    Obstacle,
    asserting_helpers,
    expectations,
    rows_of,
)
from tiergate.rules.weakened_tests.subjects import SourceChanges, words_in
from tiergate.rules.weakened_tests.weakening import Way, Weakening
from tiergate.syntax.tree import Kind, Node

_VALUES = (Kind.CALL, Kind.MEMBER, Kind.INDEX, Kind.NAME)
_BINDERS = (Kind.ASSIGN, Kind.DECLARE)
_WAYS = {
    Obstacle.VACUOUS: Way.VACUOUS,
    Obstacle.CAUGHT: Way.CAUGHT,
    Obstacle.UNREACHED: Way.UNREACHED,
}


def live(test: Test) -> list[Expectation]:
    return [found for found in expectations(test.file, test.node) if found.obstacle is None]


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
        old, new = (
            [(spelling(test.file, row), row) for row in rows_of(test.file, test.node, test.parts)]
            for test in (self.old, self.new)
        )
        _, lost, gained = pair_off(old, new, lambda pair: pair[0])
        # A table that is gone altogether was moved or unrolled, and the assertions tell the rest.
        return [row for _, row in lost if new], [row for _, row in gained]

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
            or self._evaded()
            or self._removed(lost, source)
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
        """`if result is None: return` lets the test pass just when its assertion would fail."""
        known = {spelling(self.old.file, guard.condition) for guard in _branches(self.old)}
        for branch in _branches(self.new):
            if spelling(self.new.file, branch.condition) in known:
                continue
            file = self.new.file
            tested = {spelling(file, part) for part in _values([branch.condition])}
            about = [
                new
                for new in live(self.new)
                if any(spelling(file, part) in tested for part in _values(new.demand.operands))
            ]
            if not about or about[0].node.start <= branch.condition.start:
                continue  # It was asserted first, and the branch only narrows its type.
            for old, new in self._kept:
                if new in about and self._is_bypassed(new, branch):
                    return self._found(Way.UNREACHED, old.node, branch.condition)
        return None

    def _is_bypassed(self, assertion: Expectation, branch: Node) -> bool:
        then, file = branch.then, assertion.file
        if branch.otherwise or branch.enclosing(Kind.FUNCTION) is not self.new.node:
            return False
        last = then.last if then.kind is Kind.BLOCK else then
        leaves = last is not None and (last.kind is Kind.RETURN or is_a_skip(file, last))
        asserts = any(then in (e.node, *e.node.ancestors()) for e in live(self.new))
        return then in (assertion.node, *assertion.node.ancestors()) or (leaves and not asserts)

    def _removed(self, lost: Sequence[Expectation], source: SourceChanges) -> Weakening | None:
        old, new = self.old, self.new
        if len(self.gained) >= len(lost):
            return None
        covered = {subject for found in self.gained for subject in _whole_subjects(found)}
        removed = [f for f in lost if covered.isdisjoint(_subjects(f)) and self._is_missed(f)]
        if len(removed) <= len(self.gained):
            return None
        if asserting_helpers(new.file, new.node) - asserting_helpers(old.file, old.node):
            return None
        if self._gains_a_table or self._follows_a_new_signature(source):
            return None
        if source.removes_any(old.file, self._lost_words):
            return None
        return self._found(Way.REMOVED, removed[0].node, None)

    def _is_missed(self, lost: Expectation) -> bool:
        remaining = live(self.new)
        demands = (found.demand for found in self.gained)
        if any(new.is_of_an_error and new.strength > Strength.EXISTS for new in demands):
            return False  # A named error is the new expected outcome, so there is no result.
        if remaining and _guards_a_step(lost):
            return False
        branches = (node for node in lost.node.ancestors() if node.kind is Kind.IF)
        is_in_a_branch = any(branch.condition is not lost.node for branch in branches)
        if is_in_a_branch and any(found.key == lost.key for found in remaining):
            return False  # Two branches that asserted the same are now one.
        if any(found.demand.strength > Strength.TRUTHY for found in self.gained):
            # A test that is rewritten to look at other values leaves the old ones behind.
            names = {
                value.text for value in _values(lost.demand.operands) if value.kind is Kind.NAME
            }
            return names.isdisjoint(self._lost_words)
        return True

    def _follows_a_new_signature(self, source: SourceChanges) -> bool:
        """A parameter or a result that is taken away takes its assertions with it."""
        old, new = (
            {
                spelling(test.file, call.parent if call.parent.kind in _BINDERS else call)
                for call in test.node.walk()
                if call.kind is Kind.CALL and call.parent and call.method in source.redeclared
            }
            for test in (self.old, self.new)
        )
        return bool(old - new and new - old)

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

    def _row_removed(self, source: SourceChanges, added_text: str) -> Weakening | None:
        lost, gained = self.rows
        file = self.old.file
        lost = [row for row in lost if " ".join(file.text(row).split()) not in added_text]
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
    on_values = [(new, _whole_subjects(new), _subjects(new)) for new in gained if lost]
    for old in lost if gained else ():
        whole, parts = _whole_subjects(old), _subjects(old)
        heirs = [new for new, its_whole, _ in on_values if whole & its_whole]
        if not heirs:  # A demand on something related is looser only if it is next to nothing.
            related = [(new, its_whole) for new, its_whole, others in on_values if parts & others]
            if all(_is_slight(new, is_on_a_part=bool(parts & on)) for new, on in related):
                heirs = [new for new, _ in related]
        if heirs and all(is_looser(old.demand, new.demand) for new in heirs):
            return old, heirs[0]
    return None


def _is_slight(found: Expectation, *, is_on_a_part: bool) -> bool:
    """`assert is_sorted(items)` may demand much, but `assert items` does not."""
    strength = found.demand.strength
    return strength is Strength.EXISTS or (strength is Strength.TRUTHY and is_on_a_part)


def _whole_subjects(found: Expectation) -> set[str]:
    """The values that an assertion looks at, and the code that each variable among them holds."""
    if found.demand.is_of_an_error:
        return {"an error"}
    operands = [operand for operand in found.demand.operands if not is_constant(operand)]
    return {
        spelling(found.file, value) for part in operands for value in _with_values(found.file, part)
    }


def _subjects(found: Expectation) -> set[str]:
    """Those, and the values that they are taken from: `len(cart.items)` is about `cart` too."""
    values = (
        value for part in _values(found.demand.operands) for value in _with_values(found.file, part)
    )
    return {spelling(found.file, value) for value in values} | _whole_subjects(found)


def _with_values(file: SourceFile, node: Node) -> Iterator[Node]:
    yield node
    for at, value, keys in assignments(file, node) if node.kind is Kind.NAME else ():
        takes_it_whole = at.kind in _BINDERS and at.target.kind is Kind.NAME
        if value and value.kind is Kind.CALL and takes_it_whole and not keys:
            yield value


def _values(expressions: Sequence[Node]) -> Iterator[Node]:
    """Yield expressions and those in them, but for constants and the functions that they call."""
    for part in (part for expression in expressions for part in expression.own()):
        if part.kind in _VALUES and not part.is_callee and part.text != "self":
            yield part


def _branches(test: Test) -> Iterator[Node]:
    return (node for node in test.node.walk() if node.kind is Kind.IF)


def _guards_a_step(found: Expectation) -> bool:
    """`if err != nil { t.Fatal(err) }` comes and goes with the step before it."""
    names = (link.text.lower() for part in found.demand.operands for link in links_of(part))
    is_about_an_error = any(name.startswith("err") or name.endswith("err") for name in names)
    only_fails = found.demand.strength is Strength.UNKNOWN and found.node.enclosing(Kind.CATCH)
    return bool(only_fails) or (found.demand.strength is Strength.EMPTY and is_about_an_error)
