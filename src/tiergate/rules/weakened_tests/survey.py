"""Finds each way in which a change weakens or strengthens tests. It reads only touched tests."""

from __future__ import annotations

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence

from tiergate.analysis.comparison import ChangedFile, Comparison, overlaps
from tiergate.analysis.identity import Sides, pair_off
from tiergate.analysis.side import SourceFile
from tiergate.analysis.test_files import is_test_code
from tiergate.analysis.testing.discovery import Test
from tiergate.analysis.testing.identity import PairedTests
from tiergate.analysis.testing.skips import focus_of, group_skip_of, skip_of
from tiergate.analysis.testing.suites import suite_of
from tiergate.model import Role
from tiergate.rules.weakened_tests.deletions import Deletions
from tiergate.rules.weakened_tests.edits import EditedTest
from tiergate.rules.weakened_tests.expectations import first_exit, live
from tiergate.rules.weakened_tests.new_tests import cannot_fail
from tiergate.rules.weakened_tests.subjects import SourceChanges, words_in, words_of_test
from tiergate.rules.weakened_tests.weakening import Way, Weakening
from tiergate.syntax.tree import Kind, Node


class TouchedTests:
    def __init__(self, comparison: Comparison, files: Sequence[ChangedFile]) -> None:
        self._comparison, self._files = comparison, files
        self._tests = comparison.once(PairedTests)
        self._source = comparison.once(SourceChanges)
        self._edited_lines: dict[SourceFile | None, list[range]] = {
            file: lines
            for changed in files
            for file, lines in ((changed.before, changed.removed), (changed.after, changed.added))
        }

    def weakenings(self) -> Iterator[Weakening]:
        edits = []
        for old, new in self._tests.kept:
            if new.file in self._edited_lines or old.file in self._edited_lines:
                is_edited = self._is_edited(old, new)
                yield from self._switches(old, new, is_edited=is_edited)
                if is_edited and not (old.is_skipped or new.is_skipped):
                    edits.append(EditedTest(old, new))
        helpers, _, new_helpers = self._touched_helpers()
        edits += [EditedTest(old, new) for old, new in helpers if old.text != new.text]
        working = []
        for test in (test for test in self._tests.new if test.file in self._edited_lines):
            focus, code = focus_of(test.file, test.node), cannot_fail(test)
            # Most new tests are sound and replace nothing, so a skip would make no difference.
            if not (focus or code or edits or self._tests.gone) or test.is_skipped:
                continue
            if focus and overlaps(self._edited_lines[test.file], focus.line, focus.line):
                yield Weakening(Way.FOCUSED, None, test, None, focus)
            if code:
                yield Weakening(Way.CANNOT_FAIL, None, test, None, code)
            else:
                working.append(test)
        yield from self._in_edits(edits, working, new_helpers) if edits else ()
        if self._tests.gone:
            heirs = [*working, *(edit.new for edit in edits if edit.grows)]
            yield from Deletions(self._comparison, self._files, heirs).weakenings()

    def _is_edited(self, old: Test, new: Test) -> bool:
        is_touched = any(
            overlaps(self._edited_lines.get(test.file, []), test.lines[0], test.lines[-1])
            for test in (old, new)
        )
        return (is_touched or len(old.lines) != len(new.lines)) and old.text != new.text

    def _switches(self, old: Test, new: Test, *, is_edited: bool) -> Iterator[Weakening]:
        """A test that is not edited can be switched off only by what stands around it."""
        find = skip_of if is_edited else group_skip_of
        was, now = (find(test.file, test.node) or _exit_above(test) for test in (old, new))
        stays_in_its_folder = posixpath.dirname(old.file.path) == posixpath.dirname(new.file.path)
        if _is_made_private(old, new) or (
            stays_in_its_folder
            and _is_found_by_its_names(old)
            and not self._is_found_or_inherited(new)
        ):
            yield Weakening(Way.UNLISTED, old, new)
        elif _is_shadowed(new) and not _is_shadowed(old):
            yield Weakening(Way.SHADOWED, old, new)
        elif now and not was and not old.is_skipped and not self._goes_with_its_code(old):
            yield Weakening(Way.SKIPPED, old, new, None, now)
        elif was and not now and not new.is_skipped and not cannot_fail(new):
            yield Weakening(Way.RESTORED, old, new, was, None)
        was, now = focus_of(old.file, old.node), focus_of(new.file, new.node)
        if bool(was) != bool(now):
            yield Weakening(Way.FOCUSED if now else Way.UNFOCUSED, old, new, was, now)

    def _is_found_or_inherited(self, test: Test) -> bool:
        """A class that the runner no longer finds may have become the base of others."""
        if _is_found_by_its_names(test):
            return True
        holder = test.node.enclosing(Kind.CLASS)
        files = (changed.after for changed in self._files if changed.after and holder)
        bases = (base for file in files for node in file.blob.code.own() for base in node.bases)
        return holder is not None and any(base.endswith(holder.text) for base in bases)

    def _goes_with_its_code(self, test: Test) -> bool:
        return self._source.removes_any(test.file, words_of_test(test))

    def _in_edits(
        self, edits: list[EditedTest], working: list[Test], new_helpers: list[Test]
    ) -> Iterator[Weakening]:
        callers = [*working, *(edit.new for edit in edits)] if new_helpers else []
        used = words_in(test.node for test in callers)
        heirs = [*working, *(helper for helper in new_helpers if helper.name in used)]
        gained = [found for edit in edits for found in edit.gained]
        gained += [found for test in heirs for found in live(test)]
        elsewhere = Counter[object](found.key for found in gained)
        added_text = " ".join(
            word
            for changed in self._files
            if changed.after and edits
            for lines in changed.added
            for word in changed.after.excerpt(lines.start, lines.stop - 1).split()
        )
        for edit in edits:
            found = edit.weakening(self._source, elsewhere, added_text)
            if found and not suite_of(edit.old.file).source_read_by(edit.old):
                yield found
            elif not found:
                yield from filter(None, [edit.improvement()])

    def _touched_helpers(self) -> tuple[list[Sides[Test]], list[Test], list[Test]]:
        """The kept, gone and new. To gut a helper weakens every test that calls it."""
        tests = {test.node for test in (*self._tests.before, *self._tests.after)}
        suites = {holder for test in tests for holder in test.ancestors()}

        def helpers(file: SourceFile, spans: list[range]) -> Iterator[Test]:
            nodes = (n for span in spans for n in file.nodes_on(*_clamped(file, span)))
            for node in dict.fromkeys(n for n in nodes if n.kind is Kind.FUNCTION and n.text):
                is_apart = node not in suites and tests.isdisjoint((node, *node.ancestors()))
                if is_apart and is_test_code(file, node):
                    yield Test(file, node, node.text)

        old: list[Test] = []
        new: list[Test] = []
        for before, after, hunks in self._files:
            if before and after and all(f.side.readable_file(f.path) for f in (before, after)):
                old += helpers(before, [hunk.removed for hunk in hunks])
                new += helpers(after, [hunk.added for hunk in hunks])
        return pair_off(old, new, lambda each: (self._tests.path_of(each), each.qualified_name))


def _exit_above(test: Test) -> Node | None:
    """A `return` in a group keeps the tests below it from being declared."""
    blocks = (holder for holder in test.node.ancestors() if holder.kind is Kind.BLOCK)
    exits = filter(None, (first_exit(test.file, block) for block in blocks))
    return next((each for each in exits if each.span[1] <= test.node.start), None)


def _is_shadowed(test: Test) -> bool:
    """Where a definition is an assignment, only the last function of a name is left to run."""
    file, node = test.file, test.node
    scope = node.enclosing(Kind.CLASS) or file.scopes.root
    if not (file.blob.syntax.assignment_declares and node.kind is Kind.FUNCTION and node.text):
        return False
    twins = (found.at for found in file.scopes.declared(scope).get(node.text, ()))
    # One in another branch of an `if` is an alternative, and one with the same code loses nothing.
    return any(
        twin.start > node.start and twin.enclosing(Kind.BLOCK) is node.enclosing(Kind.BLOCK)
        for twin in twins
        if twin.kind is Kind.FUNCTION and file.text(twin) != file.text(node)
    )


def _is_made_private(old: Test, new: Test) -> bool:
    """No runner calls a private method."""
    was, now = (
        test.node.kind is Kind.FUNCTION
        and bool(test.node.text and test.node.enclosing(Kind.CLASS))
        and test.file.blob.syntax.is_private(test.node.syntax, test.node.text)
        for test in (old, new)
    )
    return now and not was and bool(new.file.blob.vocabulary.test_prefixes)


def _is_found_by_its_names(test: Test) -> bool:
    """Say whether the names of its file and class are such as its runner looks for."""
    frameworks, holder = test.file.blob.vocabulary.frameworks, test.node.enclosing(Kind.CLASS)
    if holder and not holder.bases and not holder.text.startswith(frameworks.class_prefix):
        return False
    names = test.file.blob.language.description.conventions().files.get(Role.TEST, ())
    return not frameworks.finds_files_by_name or posixpath.basename(test.file.path) in names


def _clamped(file: SourceFile, lines: range) -> tuple[int, int]:
    """An empty range stands between two lines, so both count."""
    last = len(file.blob.line_starts) - 1
    return min(last, max(1, lines.start - (not lines))), min(last, max(lines.start, lines.stop - 1))
