"""Code that source imports is source, whatever its path suggests.

The imports of the changed source are read anyway, so they are always followed. The rest of the
repository is searched only for a changed file whose role is a guess that its content does not
bear out. That takes one `git grep`, and asks nothing of the index.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from tiergate.analysis.scripts import script_folder
from tiergate.analysis.side import Side, SourceFile
from tiergate.errors import UnreadableError
from tiergate.git.change import Change
from tiergate.languages.classifier import Guess
from tiergate.languages.headers import has_copyright_notice
from tiergate.model import Role

_TEST_LIBRARY = r"""(?ix)
    (?: testing | unittest | pytest | _pytest | vitest | @?jest | mocha | chai | sinon | supertest
      | node:test | bun:test | msw | @testing-library | @playwright/test | @vue/test-utils
      | @storybook | django\.test | minitest | rspec | test/unit | phpunit | org\.junit
      | github\.com/stretchr ) (?! [\w-] )
"""
# Code with such a word in its path serves the tests or the build, and may well import their parts.
_TOOLING = r"""(?ix)
    (?<! [a-z] ) (?: (?: run )? test (?: s | ing | utils? | helpers? | support )? | specs? | e2e
      | mocks? | fakes? | fixtures? | bench (?: marks? )? | stories | storybook | vitest | jest
      | playwright | cypress | rake | (?: rake | nox | gulp | grunt | guard ) file ) (?! [a-z] )
"""


def adopt_imported_code(change: Change, before: Side, after: Side) -> set[str]:
    """Correct the roles of both sides. Return the paths that source imports after the change.

    Generated code is meant to be imported, so it is returned but keeps its role.
    """
    old = [file.old_path for file in change.files if file.old_path]
    new = [file.new_path for file in change.files if file.new_path]
    now = _imported(after, new, doubted=new)
    # Earlier use matters only for what is source now: it says whether that code is new.
    earlier_paths = {file.new_path: file.old_path for file in change.files}
    doubted = [
        path
        for present in {*now, *(path for path in new if after.roles.of(path) is Role.SOURCE)}
        if (path := earlier_paths.get(present, present))
    ]
    gone = [file.old_path for file in change.files if file.old_path and not file.new_path]
    is_needed = any(map(before.roles.guess, (*doubted, *gone)))
    earlier = _imported(before, old, doubted) if is_needed else set()
    for side, paths in ((before, earlier), (after, now)):
        side.roles.adopted |= {path for path in paths if side.roles.of(path) is not Role.GENERATED}
    return now


def _imported(side: Side, changed: list[str], doubted: list[str]) -> set[str]:
    found: set[str] = set()
    for file in _source_files(side, changed):
        _follow(file, found)
    unsure = {}
    for path in doubted:
        guess = None if path in found else side.roles.guess(path)
        if guess and (candidate := side.file(path)) and not _bears_out(candidate, guess):
            if guess.is_loaded:
                found.add(path)
                _follow(candidate, found, is_product=True)
            else:
                unsure[candidate] = guess
    for file in _possible_importers(side, unsure) if unsure else ():
        if found.issuperset(candidate.path for candidate in unsure):
            break
        _follow(file, reached := set[str]())
        found |= reached.intersection(candidate.path for candidate in unsure)
    return found


def _follow(importer: SourceFile, found: set[str], *, is_product: bool = False) -> None:
    """Add what a source file imports of the code that seems not to be source, and so on."""
    pending = [importer]
    while pending:
        for file, guess in _doubtful_imports(pending.pop()):
            if file.path in found:
                continue
            if not (is_product := is_product or _is_product(importer)):
                return
            found.add(file.path)
            if guess.role is not Role.GENERATED:
                pending.append(file)


def _doubtful_imports(importer: SourceFile) -> Iterator[tuple[SourceFile, Guess]]:
    side = importer.side
    for link in importer.links:
        paths = importer.resolver.files_of(link.target.module)
        if any(side.roles.of(path) is Role.SOURCE for path in paths):
            continue
        for path in paths:
            guess, file = side.roles.guess(path), side.file(path)
            if not guess or not file or _is_foreign(file, guess) or _uses_test_library(file):
                continue
            # A package may offer a function that runs its own tests.
            if not (link.statement.deferred and guess.role is Role.TEST and _is_suite(file)):
                yield file, guess


def _possible_importers(side: Side, unsure: dict[SourceFile, Guess]) -> Iterator[SourceFile]:
    """An import from outside spells the folder or the file name that gave the role."""
    words = {
        (guess.folder or file.path.rpartition(".")[0]).rpartition("/")[2]
        for file, guess in unsure.items()
    }
    families = {file.blob.language.family for file in unsure}
    for file in _source_files(side, side.paths_with_words(words, families)):
        spelt = (
            f"{statement.specifier} {' '.join(name for name, _ in statement.names)}"
            for statement in file.blob.imports
        )
        if any(word in text for text in spelt for word in words):
            yield file
    # A page that a framework serves may stand inside that folder.
    folders = {
        file.path[:at]
        for file, guess in unsure.items()
        for at in range(len(guess.folder), len(file.path))
        if guess.folder and file.path[at] == "/"
    }
    inside = (f"{folder}/{name}" for folder in folders for name in side.snapshot.entries(folder))
    yield from _source_files(side, sorted(inside))


def _source_files(side: Side, paths: Iterable[str]) -> Iterator[SourceFile]:
    files = (side.file(path) for path in paths if side.roles.of(path) is Role.SOURCE)
    return (file for file in files if file and not file.blob.is_generated)


def _is_product(file: SourceFile) -> bool:
    if script_folder(file.side, file.path):
        return False
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", file.path)
    return not (re.search(_TOOLING, words) or _uses_test_library(file))


def _bears_out(file: SourceFile, guess: Guess) -> bool:
    """Say whether a file's content shows it to be what its path suggests."""
    if file.blob.is_generated or _is_foreign(file, guess) or _uses_test_library(file):
        return True
    return guess.role is Role.TEST and _is_suite(file)


def _is_foreign(file: SourceFile, guess: Guess) -> bool:
    try:
        return guess.role is Role.VENDORED and has_copyright_notice(file.blob.source)
    except UnreadableError:
        return False


def _uses_test_library(file: SourceFile) -> bool:
    return any(re.match(_TEST_LIBRARY, statement.specifier) for statement in file.blob.imports)


def _is_suite(file: SourceFile) -> bool:
    """A quick screen, which spares ordinary test files the search: it has a test, and asserts."""
    vocabulary = file.blob.vocabulary
    if not file.side.readable_file(file.path):
        return False
    if not any(map(file.holds, ("assert", "expect", "should", "must_", "Assert"))):
        return False
    if any(name.startswith(vocabulary.test_prefixes) for name in file.blob.function_names):
        return True
    blocks = tuple(f"{word}{mark}".encode() for word in vocabulary.test_blocks for mark in "( .")
    marks = tuple(f"{word}{end}".encode() for word in vocabulary.test_marks for end in ("", "]"))
    lines = (line.strip() for line in file.blob.lines)
    return any(
        line.startswith(blocks) or (line.startswith((b"@", b"#[")) and line.endswith(marks))
        for line in lines
    )
