"""Whether a value in a test is the text of the repository's own source."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from tiergate.analysis.calls import called
from tiergate.analysis.flow.parts import Value, sources_of, walk_back
from tiergate.analysis.flow.steps import function_called_by_test
from tiergate.analysis.test_files import is_test_code
from tiergate.analysis.testing.source_modules import is_own_function, source_module_of
from tiergate.analysis.testing.source_paths import source_file_named
from tiergate.readers.packages import folders_above
from tiergate.syntax.tree import Kind, Node

_MAX_PARTS = 2000
_WRITE_MODES = frozenset(mode + form for mode in "wax" for form in ("", "b", "t"))


class SourceReader:
    """Remembers what it has found, for all the tests of one file."""

    def __init__(self) -> None:
        self._reads: dict[Value, str] = {}
        self._free_of_source: set[Value] = set()

    def read_by(self, subject: Value) -> str:
        """Name the source whose text an assertion looks at, or return ""."""
        parts = []
        for part in islice(walk_back(subject, self._text_sources), _MAX_PARTS):
            if source := self._reads.get(part) or read_at(part):
                self._reads[part] = source
                return source
            parts.append(part)
        self._free_of_source.update(parts)
        return ""

    def _text_sources(self, value: Value) -> Iterator[Value]:
        is_used_up = value.node.kind is Kind.CALL and _uses_up_text(value)
        sources = [value.at(value.node.callee)] if is_used_up else sources_of(value)
        if value.node.kind is Kind.CALL and _takes_a_pattern(value):
            # A pattern is run. Only what it is run on is searched as text.
            sources = map(value.at, value.node.arguments[1:])
        return (source for source in sources if source not in self._free_of_source)


def path_parts(read: Value, sources: Callable[[Value], Iterable[Value]]) -> Iterator[Value]:
    """What a module exports owes nothing to the path by which it is loaded."""

    def own_sources(part: Value) -> Iterable[Value]:
        is_a_module = part.node.kind is Kind.CALL and part.node.method in ("require", "import")
        return () if is_a_module else sources(part)

    for given in (read.node.callee, *read.node.arguments[:1]):
        yield from islice(walk_back(read.at(given), own_sources), _MAX_PARTS)


def _parts(value: Value) -> Iterator[Value]:
    return islice(walk_back(value, sources_of), _MAX_PARTS)


def runs_source(subject: Value) -> bool:
    parts = _parts(subject)
    return any(part.node.kind is Kind.CALL and _is_under_test(part) for part in parts)


def _uses_up_text(call: Value) -> bool:
    """Source that is run, or given to the code under test, is no longer text to search."""
    file, node, _ = call
    evaluations = file.blob.vocabulary.evaluations
    return called(file, node) in evaluations or node.method in evaluations or _is_under_test(call)


def _takes_a_pattern(call: Value) -> bool:
    return called(call.file, call.node) in call.file.blob.vocabulary.patterns


def _is_under_test(call: Value) -> bool:
    found = function_called_by_test(call.file, call.node)
    return not is_test_code(*found) if found else bool(source_module_of(call.file, call.node))


def read_at(part: Value) -> str:
    file, node, _ = part
    vocabulary = file.blob.vocabulary
    if node.kind is Kind.NAME and file.aliases.get(node.text, "").endswith("?raw"):
        path = file.aliases[node.text].removesuffix("?raw")
        return source_file_named(file.side, [path], list(folders_above(file.path)))
    if node.kind is not Kind.CALL:
        return ""
    name = called(file, node)
    if name in vocabulary.file_reads:
        return "" if only_writes(node) else _file_read_by(part)
    if name in vocabulary.source_reads and node.arguments:
        is_ours = _is_ours(part.at(node.arguments[0]))
        return f"the source of {file.text(node.arguments[0])}" if is_ours else ""
    if vocabulary.functions_have_text and node.method in ("toString", "String"):
        spelled = node.receiver or next(iter(node.arguments), None)
        if spelled and is_own_function(file, spelled):
            return f"the source of {file.text(spelled)}"
    return ""


def only_writes(opening: Node) -> bool:
    """Say whether a file is opened in a mode such as "w" or "ab", in which it cannot be read."""
    given = (each.value if each.kind is Kind.PAIR else each for each in opening.arguments)
    modes = (each.text for each in given if each.kind is Kind.TEXT)
    return opening.method.lower().endswith("open") and not _WRITE_MODES.isdisjoint(modes)


def _is_ours(definition: Value) -> bool:
    """A fixture may hand over anything, so only a library's code and the test's are ruled out."""
    parts = list(_parts(definition))
    if any(source_module_of(part.file, part.node) for part in parts):
        return True
    return not any(
        part.node.kind in (Kind.FUNCTION, Kind.CLASS) or part.node.text in part.file.aliases
        for part in parts
    )


def _file_read_by(call: Value) -> str:
    file, parts = call.file, []
    for part in path_parts(call, sources_of):
        if is_made_for_the_test(part):
            return ""
        parts.append(part)
    texts = [text for part in parts for text in _pieces_at(part)]
    located = next(filter(None, map(_source_located_by, parts)), "")
    if located and not texts:
        return located
    modules = [posixpath.dirname(located)] if located else []
    return source_file_named(file.side, texts, [*modules, *folders_above(file.path)])


def is_made_for_the_test(part: Value) -> bool:
    """A temporary folder, an output of the code under test, or what the runner hands over."""
    file, node, _ = part
    if node.kind is Kind.CALL:
        is_temporary = called(file, node) in file.blob.vocabulary.temporary
        is_output = function_called_by_test(file, node) and _is_under_test(part)
        return bool(is_temporary or is_output)
    return bool(file.scopes.variable(node)) and not any(sources_of(part))


def _pieces_at(part: Value) -> Iterator[str]:
    file, node, _ = part
    holder = node.parent
    if node.kind is not Kind.TEXT or holder is None or _is_an_option(node, holder):
        return
    is_resolved = holder.kind is Kind.CALL and called(file, holder).endswith("require.resolve")
    has_extension = "." in posixpath.basename(node.text)
    yield node.text + (
        posixpath.splitext(file.path)[1] if is_resolved and not has_extension else ""
    )


def _is_an_option(text: Node, holder: Node) -> bool:
    """A key, a mode or an encoding: no part of a path."""
    is_a_key = holder.kind is Kind.PAIR and holder.key is text
    return is_a_key or text.text.lower() in ("r", "rb", "rt", "utf8", "utf-8")


def _source_located_by(part: Value) -> str:
    """`module.__file__`, or a reflection call that gives a definition's file."""
    file, node, _ = part
    if node.kind is Kind.MEMBER and node.text == "__file__":
        return source_module_of(file, node)
    if node.kind is Kind.CALL and called(file, node) in file.blob.vocabulary.source_locations:
        modules = (source_module_of(file, name) for name in node.own() if name.kind is Kind.NAME)
        return next(filter(None, modules), f"the file of {file.text(node)}")
    return ""
