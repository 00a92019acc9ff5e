"""Whether a change brings tests of the behaviour that it changes."""

from __future__ import annotations

import posixpath

from tiergate.facts.comparison import ChangedFile, Comparison
from tiergate.facts.graph import Graph
from tiergate.facts.lines import code_lines_in
from tiergate.facts.side import SourceFile
from tiergate.facts.tests import WHOLE_FILE, Test, files_with_tests, tests_at
from tiergate.facts.words import word_set, words_of
from tiergate.languages.code import Kind

_NOT_A_SUBJECT = word_set("test tests spec specs it case")


def has_behaviour_tests(comparison: Comparison) -> bool:
    changed = [file for c in comparison.source if c.hunks and (file := c.after or c.before)]
    return any(
        _reaches(comparison, tests, changed)
        for file in files_with_tests(comparison)
        if (tests := [test for test in _added_or_extended(file) if test.asserts_behaviour])
    )


def _added_or_extended(changed: ChangedFile) -> list[Test]:
    file = changed.after
    added = [lines for lines in changed.added if code_lines_in(file, [lines])]
    if file is None or not added or _is_only_relaid(changed):
        return []
    tests = list(tests_at(file, added))
    # New rows in a table of cases extend the tests that run through it.
    tables = [node for node in file.blob.code.own() if node.kind in (Kind.LIST, Kind.DICT)]
    if not tests and any(t.line < lines.start <= t.end_line for t in tables for lines in added):
        return list(tests_at(file, WHOLE_FILE))
    return tests


def _is_only_relaid(changed: ChangedFile) -> bool:
    def squeezed(file: SourceFile | None, ranges: list[range]) -> bytes:
        lines = (file.blob.lines[n - 1] for r in ranges for n in r) if file else ()
        return b"".join(lines).translate(None, b" \t,;()\"'")

    return squeezed(changed.before, changed.removed) == squeezed(changed.after, changed.added)


def _reaches(comparison: Comparison, tests: list[Test], changed: list[SourceFile]) -> bool:
    """With no source changed, tests of what is already there are the benefit."""
    file = tests[0].file
    if not changed or any(_belong_together(file, source) for source in changed):
        return True
    resolver, family = file.resolver, file.blob.language.family
    ends = {resolver.unit_of(c.path) for c in changed if c.blob.language.family == family}
    names = {node.text for test in tests for node in test.node.walk() if node.kind is Kind.NAME}
    implicit = (resolver.implicit(file.path, name) for name in names if name[:1].isupper())
    targets = [*(link.target for link in file.links), *filter(None, implicit)]
    starts = [resolver.unit_of(target.module) for target in targets]
    return bool(ends and Graph(comparison.after, resolver, at_load_only=False).path(starts, ends))


def _belong_together(test: SourceFile, source: SourceFile) -> bool:
    if test.blob.language.family != source.blob.language.family:
        return False
    if _subject(test.path) == _subject(source.path) or test.path == source.path:
        return True
    return test.blob.vocabulary.shares_a_package(test.path, source.path)


def _subject(path: str) -> tuple[str, ...]:
    stem = posixpath.splitext(posixpath.basename(path))[0]
    words = tuple(word for word in words_of(stem) if word not in _NOT_A_SUBJECT)
    if words in ((), ("init",), ("index",), ("mod",)):
        return words_of(posixpath.basename(posixpath.dirname(path)))
    return words
