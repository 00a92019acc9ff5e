"""The code that a test is about, and what the change did to that code."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.identity import Unit
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.test_files import is_test_code
from tiergate.analysis.testing.discovery import Test, all_tests
from tiergate.analysis.words import COMMON_METHODS, TEST_FILE_WORDS, words_of
from tiergate.model import Role
from tiergate.syntax.tree import Kind, Node

_WORDS = (Kind.NAME, Kind.MEMBER, Kind.TEXT)
_MIN_LENGTH = 3  # A shorter name or text turns up anywhere by chance.
_MIN_PHRASE = 8  # A text this long is known again inside a longer one.
_SEARCHES = 3  # of the whole repository, for one test


def words_in(nodes: Iterable[Node]) -> set[str]:
    """Return the names and texts in some code."""
    return {part.text for node in nodes for part in node.walk() if part.kind in _WORDS}


@remembered
def _support(file: SourceFile) -> dict[str, list[Node]]:
    """The helpers, fixtures and fields that a file defines outside its tests, by name."""
    tests, found = {test.node for test in all_tests(file)}, defaultdict(list)
    for node in file.blob.code.walk(lambda inner: inner not in tests):
        if node.kind is Kind.FUNCTION and node.text and node not in tests:
            found[node.text].append(node.body)
        elif node.kind in (Kind.ASSIGN, Kind.DECLARE) and node.initial:
            for name in node.target.own() if node.target.kind is not Kind.MEMBER else [node.target]:
                found[name.text].append(node.initial)
        elif node.kind is Kind.CALL and node.method in ("let", "let!", "subject"):
            names = [given.text for given in node.arguments if given.kind is Kind.TEXT]
            found[next(iter(names), node.method)] += node.arguments
    found.pop("", None)
    return found


def code_behind(file: SourceFile, nodes: Iterable[Node]) -> list[Node]:
    """Return some code of a test, and the helpers and set-up in its file that it names."""
    found, support, seen = list(nodes), _support(file), set[str]()
    for node in found:
        for part in node.walk():
            is_a_name = part.kind is Kind.NAME or (
                part.kind is Kind.MEMBER and file.scopes.is_self(part.owner)
            )
            if is_a_name and part.text in support and part.text not in seen:
                seen.add(part.text)
                found += support[part.text]
    return found


def words_of_test(test: Test) -> set[str]:
    """What it names, with the subject of its group: `describe Cart do`."""
    groups = (node for node in test.node.ancestors() if node.kind is Kind.CALL)
    described = [given for call in groups for given in call.arguments[:1] if given is not test.node]
    own = code_behind(test.file, [*test.parts, *test.node.decorators])
    return words_in([*own, *(given for given in described if given.kind in _WORDS)])


class SourceChanges:
    """What the change takes out of the source. Ask with `comparison.once(SourceChanges)`."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._changed = [changed for changed in comparison.source if changed.hunks]

    def removes_any(self, file: SourceFile, words: set[str]) -> bool:
        """Say whether test code that has these words names something that is now gone."""
        if not words.isdisjoint(self._gone_functions) or self._imports_what_is_gone(file, words):
            return True
        if any(
            phrase in text
            for phrase in words
            if len(phrase) >= _MIN_PHRASE
            for text in self._gone_phrases
        ):
            return True
        suspects = sorted(words & self._dropped, key=lambda word: (-len(word), word))
        after, language = self._comparison.after, file.blob.language
        return any(not after.source_with_word(word, language) for word in suspects[:_SEARCHES])

    def dropped_in_title(self, test: Test) -> set[str]:
        """`test_empty_path` is about `emptyPath`, though its code may never say so."""
        title, names = words_of(test.name), self._dropped_by_words
        spans = combinations(range(len(title) + 1), 2)
        return {names[title[a:b]] for a, b in spans if b - a > 1 and title[a:b] in names}

    def changed_with(self, test: Test) -> list[ChangedFile]:
        """Return the changed source that a test is about, the likeliest first."""
        file, words = test.file, words_of_test(test)
        imported = {
            path for link in file.links for path in file.resolver.files_of(link.target.module)
        }
        touched = self._comparison.functions.touched
        named = {
            unit.file
            for unit in (*touched.before, *touched.after)
            if _last_name(unit) in words - COMMON_METHODS - {""}
        }
        ranked = []
        for changed in self._changed:
            source = changed.after or changed.before
            if source and source.blob.language.family == file.blob.language.family:
                is_named = not named.isdisjoint((changed.before, changed.after))
                signs = (is_named, source.path in imported, _stem(source.path) == _stem(file.path))
                if source.path == file.path and not is_named:
                    continue
                if any(signs) or file.blob.vocabulary.shares_a_package(file.path, source.path):
                    ranked.append((signs, changed))
        return [changed for _, changed in sorted(ranked, key=lambda pair: pair[0], reverse=True)]

    def _imports_what_is_gone(self, file: SourceFile, words: set[str]) -> bool:
        """That may be a module that is deleted, or a whole program of examples."""
        comparison = self._comparison
        for link in file.links:
            paths = file.resolver.files_of(link.target.module)
            is_deleted = not any(
                comparison.change.after.is_file(comparison.renames.get(path, path))
                for path in paths
            )
            is_source = any(file.side.roles.of(path) is not Role.TEST for path in paths)
            names = {local.partition(".")[0] for _, local in link.target.names}
            if is_deleted and is_source and (not names or "*" in names or names & words):
                return True
        return False

    @cached_property
    def _gone_functions(self) -> set[str]:
        functions = self._comparison.functions
        gone, new = (
            {_last_name(unit) for unit in units}
            for units in (functions.gone, functions.touched.after)
        )
        return gone - new - COMMON_METHODS - {""}

    @cached_property
    def _dropped(self) -> set[str]:
        """The names and texts that a changed file no longer has, and that no other gains."""
        return {word for word, _ in self._dropped_words} - self.renamed.keys()

    @cached_property
    def _dropped_by_words(self) -> dict[tuple[str, ...], str]:
        return {words_of(name): name for name in sorted(self._dropped | self._gone_functions)}

    @cached_property
    def renamed(self) -> dict[str, str]:
        """The old names of functions, and their new ones."""
        pairs = self._comparison.functions.pairs
        names = ([_last_name(unit) for unit in pair] for pair in pairs)
        return {old: new for old, new in names if old != new}

    @cached_property
    def redeclared(self) -> set[str]:
        """The functions that take or return something else now."""
        pairs = self._comparison.functions.pairs
        return {_last_name(old) for old, new in pairs if _signature(old) != _signature(new)}

    @cached_property
    def narrowed(self) -> set[str]:
        """The functions that lose a parameter."""
        pairs = self._comparison.functions.pairs
        return {_last_name(a) for a, b in pairs if b.function.parameters < a.function.parameters}

    @cached_property
    def removed_texts(self) -> set[str]:
        """The texts that the source loses in one place, though it may have them in others."""
        nodes = (node for changed in self._changed for node in _removed_words(changed))
        return {node.text for node in nodes if node.kind is Kind.TEXT}

    @cached_property
    def _gone_phrases(self) -> list[str]:
        return [word for word, kind in self._dropped_words if kind is Kind.TEXT]

    @cached_property
    def _dropped_words(self) -> set[tuple[str, Kind]]:
        added = "\n".join(
            changed.after.excerpt(lines.start, lines.stop - 1)
            for changed in self._changed
            if changed.after
            for lines in changed.added
        )
        lost = {
            (node.text, node.kind)
            for changed in self._changed
            for node in _removed_words(changed)
            if not (changed.after and changed.after.holds(node.text))
        }
        return {(word, kind) for word, kind in lost if word not in added}


def _removed_words(changed: ChangedFile) -> Iterator[Node]:
    """A text that is only reworded is no lost feature, nor is an error that is no longer raised."""
    file = changed.before
    for removed, added in changed.hunks:
        for node in file.nodes_on(removed.start, removed.stop - 1) if file and removed else ():
            is_a_word = node.kind in (*_WORDS, Kind.CLASS) and len(node.text) >= _MIN_LENGTH
            if file and is_a_word and node.line in removed and not is_test_code(file, node):
                is_reworded = node.kind is Kind.TEXT and len(added) >= len(removed)
                if not (changed.after and (is_reworded or node.enclosing(Kind.THROW))):
                    yield node


def _last_name(unit: Unit) -> str:
    return unit.function.name.rpartition(".")[2]


def _signature(unit: Unit) -> bytes:
    """Return what stands between a function's name and its body."""
    node = unit.node
    heading = unit.file.blob.parsed.source[node.start : node.body.start] if node else b""
    return b"".join(heading.partition(_last_name(unit).encode() or b"(")[2].split())


def _stem(path: str) -> list[str]:
    name = posixpath.basename(path).partition(".")[0]
    return [word for word in words_of(name) if word not in TEST_FILE_WORDS]
