"""Whether a change brings tests of the behaviour that it changes."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from functools import cached_property

from tiergate.analysis.calls import called
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.graph import Graph
from tiergate.analysis.side import SourceFile
from tiergate.analysis.test_files import files_with_tests, helper_files
from tiergate.analysis.testing.discovery import Test
from tiergate.analysis.testing.exercise import needs_imports, runs_code, sends_a_request
from tiergate.analysis.testing.extended import extended_tests
from tiergate.analysis.testing.identity import PairedTests
from tiergate.analysis.testing.suites import suite_of
from tiergate.analysis.words import TEST_FILE_WORDS, words_of
from tiergate.languages.modules import Target
from tiergate.model import Role
from tiergate.syntax.tree import Kind


def tests_what_changes(comparison: Comparison) -> bool:
    """With no source changed, tests of what is already there are the benefit."""
    sources = [file for c in comparison.source if c.hunks and (file := c.after or c.before)]
    for changed in files_with_tests(comparison):
        if changed.after:
            reach = _Reach(changed.after, sources)
            found = filter(reach.is_behaviour_test, extended_tests(changed))
            if any(not _has_only_moved(comparison, test) for test in found):
                return True
    return False


def _has_only_moved(comparison: Comparison, test: Test) -> bool:
    """A test that arrives from another file as it was adds nothing, unless it was skipped."""
    files = files_with_tests(comparison)
    if not any(changed.removed and changed.after is not test.file for changed in files):
        return False
    tests = comparison.once(PairedTests)
    old = tests.twins.get(test)
    if old is None or tests.path_of(old) == test.file.path:
        return False
    return old.text.split() == test.text.split() and not old.is_skipped


class _Reach:
    """The ways from one file of tests to the changed source."""

    def __init__(self, suite: SourceFile, sources: list[SourceFile]) -> None:
        self._suite, self._changes_source = suite, bool(sources)
        family = suite.blob.language.family
        self._related = [found for found in sources if found.blob.language.family == family]

    def is_behaviour_test(self, test: Test) -> bool:
        if not suite_of(test.file).asserts_behaviour(test):
            return False
        if not runs_code(test.file, test.node, self._defined):
            return False
        return (
            not self._changes_source
            or self._shares_a_package
            or self._calls_its_namesake(test)
            or sends_a_request(test.file, test.node)
            or _is_given_its_subject(test)
            or self._imports_or_starts_it
        )

    @cached_property
    def _defined(self) -> set[str]:
        return {name for source in self._related for name in _names_in(source)}

    @cached_property
    def _shares_a_package(self) -> bool:
        shares = self._suite.blob.vocabulary.shares_a_package
        return any(shares(self._suite.path, source.path) for source in self._related)

    def _calls_its_namesake(self, test: Test) -> bool:
        """A test may load its subject in a way that no resolver follows."""
        subject = _subject(self._suite.path)
        namesakes = (source for source in self._related if _subject(source.path) == subject)
        names = {name for source in namesakes for name in _names_in(source)}
        calls = (node for node in test.node.walk() if node.kind is Kind.CALL) if names else ()
        return any(call.method in names for call in calls)

    @cached_property
    def _imports_or_starts_it(self) -> bool:
        suite, resolver = self._suite, self._suite.resolver
        files = [suite, *(f for f in helper_files(suite) if f.side.readable_file(f.path))]
        starts = [resolver.unit_of(target.module) for file in files for target in _used_by(file)]
        starts += map(resolver.unit_of, _its_package(suite))
        ends = {resolver.unit_of(source.path) for source in self._related}
        if ends and Graph(suite.side, resolver, at_load_only=False).path(starts, ends):
            return True
        return any(map(_runs_a_program, files))


def _is_given_its_subject(test: Test) -> bool:
    """A shared suite is a function that other files call with the thing to test."""
    holders = (node for node in test.node.ancestors() if node.kind is Kind.FUNCTION)
    return any(holder.text and holder.parameters for holder in holders)


def _its_package(suite: SourceFile) -> list[str]:
    """The source that a test can use with no import, whose own imports may lead to the change."""
    shares, side = suite.blob.vocabulary.shares_a_package, suite.side
    paths = (path for path, _ in side.snapshot.files()) if shares(suite.path, suite.path) else ()
    return [p for p in paths if shares(suite.path, p) and side.roles.of(p) is Role.SOURCE]


def _names_in(source: SourceFile) -> set[str]:
    """The names of its functions and of the classes that hold them."""
    return {name for f in source.outline.functions for name in f.name.split(".") if name}


def _subject(path: str) -> tuple[str, ...]:
    stem = posixpath.splitext(posixpath.basename(path))[0]
    words = tuple(word for word in words_of(stem) if word not in TEST_FILE_WORDS)
    if words in ((), ("init",), ("index",), ("mod",)):
        return words_of(posixpath.basename(posixpath.dirname(path)))
    return words


def _used_by(file: SourceFile) -> Iterator[Target]:
    """What a file imports, and the classes that it can name with no import."""
    yield from (link.target for link in file.links)
    nodes = () if needs_imports(file) else file.blob.code.walk()
    names = {node.text for node in nodes if node.kind is Kind.NAME and node.text[:1].isupper()}
    yield from filter(None, (file.resolver.implicit(file.path, name) for name in sorted(names)))


def _runs_a_program(file: SourceFile) -> bool:
    """No import shows what a test of the command line runs, so it is assumed to run the change."""
    vocabulary = file.blob.vocabulary
    words = vocabulary.processes.last_words() | vocabulary.shells.last_words()
    nodes = (node for word in words for node in file.scopes.near(word, file.scopes.root))
    names = (called(file, node) for node in nodes if node.kind is Kind.CALL)
    return any(name in vocabulary.processes or name in vocabulary.shells for name in names)
