"""Which of the tests that a change takes away leave something untested."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from tiergate.analysis.comparison import ChangedFile, Comparison, overlaps
from tiergate.analysis.side import SourceFile
from tiergate.analysis.testing.assertions import is_assertion, links_of
from tiergate.analysis.testing.discovery import Test, all_tests, subtests_of
from tiergate.analysis.testing.exercise import needs_imports, sends_a_request
from tiergate.analysis.testing.identity import PairedTests
from tiergate.analysis.testing.suites import suite_of
from tiergate.analysis.words import COMMON_METHODS, TEST_FILE_WORDS, words_of
from tiergate.model import Role
from tiergate.rules.weakened_tests.demands import spelling
from tiergate.rules.weakened_tests.edits import EditedTest
from tiergate.rules.weakened_tests.expectations import asserting_helpers, live
from tiergate.rules.weakened_tests.new_tests import cannot_fail
from tiergate.rules.weakened_tests.subjects import (
    SourceChanges,
    code_behind,
    words_in,
    words_of_test,
)
from tiergate.rules.weakened_tests.weakening import Way, Weakening
from tiergate.syntax.tree import Kind, Node


class Deletions:
    def __init__(
        self, comparison: Comparison, files: Sequence[ChangedFile], heirs: Sequence[Test]
    ) -> None:
        """`heirs` are the tests that the change adds or extends."""
        self._comparison, self._heirs = comparison, heirs
        self._files = {changed.before: changed for changed in files}
        self._tests = comparison.once(PairedTests)
        self._words: dict[Test, set[str]] = {}

    def weakenings(self) -> Iterator[Weakening]:
        gone = {test.node for test in self._tests.gone}
        for test in self._tests.gone:
            if test.file not in self._files or not gone.isdisjoint(test.node.ancestors()):
                continue
            is_a_set_up = test.name in test.file.blob.vocabulary.frameworks.set_ups
            if is_a_set_up or test.is_skipped or cannot_fail(test) or _keeps_to_itself(test):
                continue
            if self._goes_with_its_code(test):
                continue
            if heirs := self._replacements(test):
                yield from self._renamed_and_blunted(test, heirs)
            elif not suite_of(test.file).source_read_by(test) and not self._has_a_copy(test):
                yield Weakening(self._way(test), test, None)

    def _goes_with_its_code(self, test: Test) -> bool:
        source = self._comparison.once(SourceChanges)
        words = self._words_of(test) | source.dropped_in_title(test)
        return source.removes_any(test.file, words) or bool(source.narrowed & self._subject(test))

    def _replacements(self, test: Test) -> list[Test]:
        """The heirs that call most of the same code, have most of its title, or assert the same."""
        family = test.file.blob.language.family
        heirs = [heir for heir in self._heirs if heir.file.blob.language.family == family]
        heirs = [heir for heir in heirs if _asserts(heir)] if live(test) else heirs
        subject = self._subject(test) if heirs else set()
        shared = {heir: subject & self._words_of(heir) for heir in heirs}
        alike = [heir for heir in heirs if shared[heir]]
        if _is_most(set().union(*shared.values()), subject):
            return alike
        title = _title(test)
        keys = {found.key for found in live(test)}
        return [heir for heir in alike if _is_most(title & _title(heir), title)] or [
            heir for heir in heirs if len(keys) > 1 and keys <= {found.key for found in live(heir)}
        ]

    def _words_of(self, test: Test) -> set[str]:
        if test not in self._words:
            self._words[test] = words_of_test(test)
        return self._words[test]

    def _subject(self, test: Test) -> set[str]:
        """The calls that its title names; or else all that may be calls of the program."""
        file = test.file
        nodes = (node for code in code_behind(file, [test.node]) for node in code.walk())
        calls = {n.method for n in nodes if n.kind is Kind.CALL and _may_be_ours(file, n)} - {""}
        renamed = self._comparison.once(SourceChanges).renamed
        title = set(words_of(test.name))
        titled = {name for name in calls if words_of(name) and title.issuperset(words_of(name))}
        subject = titled or calls - COMMON_METHODS or calls or words_in([test.node])
        in_use = set().union(*map(self._words_of, self._heirs)) if subject & renamed.keys() else ()
        return {name if name in in_use else renamed.get(name, name) for name in subject}

    def _renamed_and_blunted(self, test: Test, heirs: list[Test]) -> Iterator[Weakening]:
        """One new test that stands in the very place of the old is compared with it."""
        changed = self._files[test.file]
        hunks = [h for h in changed.hunks if overlaps([h.removed], test.lines[0], test.lines[-1])]
        heir, *others = heirs
        is_in_place = overlaps([hunk.added for hunk in hunks], heir.lines[0], heir.lines[-1])
        if not others and heir.file is changed.after and is_in_place and heir in self._tests.new:
            edit = EditedTest(test, heir)
            if len(edit.gained) <= len(edit.lost):
                yield from filter(None, [edit.blunted(edit.lost)])

    def _has_a_copy(self, test: Test) -> bool:
        """A test goes without loss if another, in its file or of its name, asserts the same."""
        keys, body = {found.key for found in live(test)}, _body(test)
        after = self._files[test.file].after
        if any(_body(other) == body for other in (all_tests(after) if after else ())):
            return True
        namesakes = (
            other
            for file in self._files_with_their_names
            if file.holds(test.name)
            for other in all_tests(file)
            if other.name == test.name
        )
        return any(
            keys <= {found.key for found in live(other)}
            and self._words_of(test) <= self._words_of(other)
            for other in namesakes
        )

    @cached_property
    def _files_with_their_names(self) -> list[SourceFile]:
        side, gone = self._comparison.after, self._tests.gone
        names = {test.name for test in gone if test.name.strip() and "\n" not in test.name}
        families = {test.file.blob.language.family for test in gone}
        paths = side.paths_with_words(names, families) if names else []
        tests = (path for path in paths if side.roles.of(path) is Role.TEST)
        return list(filter(None, map(side.readable_file, tests)))

    def _way(self, test: Test) -> Way:
        changed = self._files[test.file]
        after = changed.after
        if after is None:
            return Way.DELETED if changed.hunks else Way.UNLISTED
        comments = "\n".join(
            comment.text
            for comment in after.comments
            if overlaps(changed.added, comment.line, comment.end_line)
        )
        if test.file.excerpt(test.node.line, test.node.line).strip() in comments:
            return Way.COMMENTED_OUT
        is_a_function = test.node.kind is Kind.FUNCTION
        stays = is_a_function and test.node.text and after.holds(test.file.text(test.node.body))
        return Way.UNLISTED if stays else Way.DELETED


def _asserts(test: Test) -> bool:
    has_subtests = any(subtests_of(test.file, test.node))
    return bool(live(test) or has_subtests or asserting_helpers(test.file, test.node))


def _title(test: Test) -> set[str]:
    return set(words_of(test.name)) - TEST_FILE_WORDS - {"should"}


def _is_most(part: set[str], whole: set[str]) -> bool:
    return len(part) > len(whole - part)


def _body(test: Test) -> str:
    return spelling(test.file, test.node.body if test.node.kind is Kind.FUNCTION else test.node)


def _keeps_to_itself(test: Test) -> bool:
    """A test that uses only its own variables and built-in functions tests nothing of ours."""
    file, node = test.file, test.node
    sees_others = not needs_imports(file) or file.blob.vocabulary.shares_a_package(
        file.path, file.path
    )
    if node.kind is not Kind.FUNCTION or sees_others or "*" in file.aliases:
        return False
    if any(node.line <= statement.line <= node.end_line for statement in file.blob.imports):
        return False

    def is_its_own(name: Node) -> bool:
        variable = file.scopes.variable(name)
        if variable is None:
            return name.is_callee and name.text not in file.aliases
        is_given = any(b.at.kind is Kind.PARAMETER for b in file.scopes.bindings(variable))
        return variable.scope is node and not is_given

    names = [part for part in node.body.walk() if part.kind is Kind.NAME]
    has_its_own_data = any(not name.is_callee for name in names)
    return has_its_own_data and all(map(is_its_own, names)) and not sends_a_request(file, node)


def _may_be_ours(file: SourceFile, call: Node) -> bool:
    """Leave out assertions, and what is imported from a library."""
    *_, root = links_of(call)
    ours = {local for link in file.links for _, local in link.target.names}
    is_a_library = root.text in file.aliases and root.text not in ours
    runners = file.blob.vocabulary.frameworks.runners - {"self"}
    return not (is_a_library or root.text in runners or is_assertion(file, call))
