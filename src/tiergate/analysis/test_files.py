"""The files of test code around a change, known without reading what their tests do."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.outline import count_between
from tiergate.analysis.side import SourceFile, remembered
from tiergate.model import Role
from tiergate.readers.packages import folders_above
from tiergate.syntax.tree import Node

_SPELLING = ("toString", "String(", "?raw")


def files_with_tests(comparison: Comparison) -> list[ChangedFile]:
    inline = [
        changed
        for changed in comparison.source
        if any(file and file.outline.test_lines for file in (changed.before, changed.after))
    ]
    return comparison.tests + inline


def renamed_away(comparison: Comparison) -> list[ChangedFile]:
    """The files of tests that are given a name which no runner loads, such as `a.test.js.off`."""
    paths = (
        file.old_path
        for file, role in comparison.roles.items()
        if role is not Role.TEST and file.old_path and file.new_path
        if posixpath.dirname(file.old_path) == posixpath.dirname(file.new_path)
        if file.old_path != file.new_path and comparison.before.roles.of(file.old_path) is Role.TEST
    )
    files = filter(None, map(comparison.before.readable_file, paths))
    return [ChangedFile(file, None, ()) for file in files]


def is_test_code(file: SourceFile, node: Node) -> bool:
    if not _is_source(file):
        return True
    lines = file.outline.test_lines
    return bool(lines) and count_between(lines, node.line, node.line) > 0


def has_test_code(file: SourceFile) -> bool:
    if not _is_source(file):
        return True
    return bool(file.side.readable_file(file.path) and file.outline.test_lines)


@remembered
def _is_source(file: SourceFile) -> bool:
    return file.side.roles.of(file.path) is Role.SOURCE


def may_read_source(file: SourceFile) -> bool:
    """A quick test that spares most test files all further reading."""
    return any(map(file.holds, reading_words(file))) or helpers_may_read(file)


def reading_words(file: SourceFile) -> set[str]:
    """Words of which code must hold one to read a file or a definition."""
    vocabulary = file.blob.vocabulary
    return _read_calls(file).union(_SPELLING if vocabulary.functions_have_text else ())


def helpers_may_read(file: SourceFile) -> bool:
    words = _read_calls(file)
    return any(helper.holds(word) for helper in helper_files(file) for word in words)


def _read_calls(file: SourceFile) -> set[str]:
    vocabulary = file.blob.vocabulary
    return vocabulary.file_reads.last_words() | vocabulary.source_reads.last_words()


def helper_files(file: SourceFile) -> Iterator[SourceFile]:
    """The other files of test code that a test file can use."""
    yield from support_files(file)
    yield from siblings(file)
    paths = (path for link in file.links for path in file.resolver.files_of(link.target.module))
    tests = (path for path in paths if file.side.roles.of(path) is Role.TEST)
    yield from filter(None, map(file.side.file, tests))


def support_files(file: SourceFile) -> Iterator[SourceFile]:
    """The files that a test runner loads without an import, nearest first."""
    for folder in folders_above(file.path):
        for name in file.blob.vocabulary.test_support:
            if found := file.side.file(posixpath.join(folder, name)):
                yield found


@remembered
def siblings(file: SourceFile) -> list[SourceFile]:
    folder, endings = posixpath.dirname(file.path), file.blob.vocabulary.test_siblings
    names = file.side.snapshot.entries(folder) if endings else ()
    paths = (posixpath.join(folder, name) for name in names if name.endswith(endings))
    return list(filter(None, map(file.side.file, paths)))


@remembered
def siblings_declaring(file: SourceFile, name: str) -> list[SourceFile]:
    first = next(iter(siblings(file)), file)
    if first is not file:  # One answer serves the whole package.
        return siblings_declaring(first, name)
    return [other for other in siblings(file) if other.may_declare(name)]
