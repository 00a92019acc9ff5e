"""Whether a change brings tests of the behaviour that it changes."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from tiergate.analysis.calls import called
from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.graph import Graph
from tiergate.analysis.lines import code_lines_in
from tiergate.analysis.side import SourceFile
from tiergate.analysis.test_files import files_with_tests, helper_files
from tiergate.analysis.testing.discovery import WHOLE_FILE, tests_at
from tiergate.analysis.testing.suites import suite_of
from tiergate.analysis.words import TEST_FILE_WORDS, words_of
from tiergate.languages.modules import Resolver, Target
from tiergate.syntax.tree import Kind

_LAYOUT = b" \t,;()\"'"


def tests_what_changes(comparison: Comparison) -> bool:
    """With no source changed, tests of what is already there are the benefit."""
    sources = [file for c in comparison.source if c.hunks and (file := c.after or c.before)]
    suites = (c.after for c in files_with_tests(comparison) if c.after and _tests_more(c, c.after))
    return any(not sources or _reaches(suite, sources) for suite in suites)


def _tests_more(changed: ChangedFile, file: SourceFile) -> bool:
    added = [lines for lines in changed.added if code_lines_in(file, [lines])]
    if not added or _squeezed(changed.before, changed.removed) == _squeezed(file, changed.added):
        return False
    suite = suite_of(file)
    is_in_a_test = False
    for test in tests_at(file, added):
        is_in_a_test = True
        if suite.asserts_behaviour(test):
            return True
    if is_in_a_test or not _adds_rows(file, added):
        return False
    return any(map(suite.asserts_behaviour, tests_at(file, WHOLE_FILE)))


def _squeezed(file: SourceFile | None, ranges: list[range]) -> bytes:
    lines = (file.blob.lines[number - 1] for span in ranges for number in span) if file else ()
    return b"".join(lines).translate(None, _LAYOUT)


def _adds_rows(file: SourceFile, added: list[range]) -> bool:
    """New rows in a table of cases extend the tests that run through it."""
    starts = [lines.start for lines in added]
    nodes = file.blob.code.walk(lambda inner: any(inner.line < n <= inner.end_line for n in starts))
    tables = (node for node in nodes if node.kind in (Kind.LIST, Kind.DICT))
    return any(table.line < start <= table.end_line for table in tables for start in starts)


def _reaches(suite: SourceFile, sources: list[SourceFile]) -> bool:
    related = [
        found for found in sources if found.blob.language.family == suite.blob.language.family
    ]
    if any(_belong_together(suite, source) for source in related):
        return True
    files = [suite, *(f for f in helper_files(suite) if f.side.readable_file(f.path))]
    resolver = suite.resolver
    starts = [resolver.unit_of(target.module) for file in files for target in _used_by(file)]
    ends = {resolver.unit_of(source.path) for source in related}
    if ends and Graph(suite.side, resolver, at_load_only=False).path(starts, ends):
        return True
    return any(map(_runs_a_program, files))


def _belong_together(test: SourceFile, source: SourceFile) -> bool:
    is_namesake = _subject(test.path) == _subject(source.path)
    return is_namesake or test.blob.vocabulary.shares_a_package(test.path, source.path)


def _subject(path: str) -> tuple[str, ...]:
    stem = posixpath.splitext(posixpath.basename(path))[0]
    words = tuple(word for word in words_of(stem) if word not in TEST_FILE_WORDS)
    if words in ((), ("init",), ("index",), ("mod",)):
        return words_of(posixpath.basename(posixpath.dirname(path)))
    return words


def _used_by(file: SourceFile) -> Iterator[Target]:
    """What a file imports, and the classes that it can name with no import."""
    yield from (link.target for link in file.links)
    if type(file.resolver).implicit is Resolver.implicit:
        return  # The language has no such classes, so the file need not be lowered.
    nodes = file.blob.code.walk()
    names = {node.text for node in nodes if node.kind is Kind.NAME and node.text[:1].isupper()}
    yield from filter(None, (file.resolver.implicit(file.path, name) for name in sorted(names)))


def _runs_a_program(file: SourceFile) -> bool:
    """No import shows what a test of the command line runs, so it is assumed to run the change."""
    vocabulary = file.blob.vocabulary
    words = vocabulary.processes.last_words() | vocabulary.shells.last_words()
    nodes = (node for word in words for node in file.scopes.near(word, file.scopes.root))
    names = (called(file, node) for node in nodes if node.kind is Kind.CALL)
    return any(name in vocabulary.processes or name in vocabulary.shells for name in names)
