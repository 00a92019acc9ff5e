"""The calls in test code that read a file or a definition, and which of them could give source.

They are few, and most read what the test itself wrote. Ruling those out spares a trace of every
assertion.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tiergate.analysis.calls import Definition, called, qualified
from tiergate.analysis.flow.parts import Value, sources_of, walk_back
from tiergate.analysis.flow.steps import Stack
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.test_files import helper_files, reading_words
from tiergate.analysis.testing.discovery import name_of_test
from tiergate.analysis.testing.source_text import (
    is_made_for_the_test,
    only_writes,
    path_parts,
    read_at,
)
from tiergate.syntax.tree import Kind, Node


class Read(NamedTuple):
    """A read that is not ruled out."""

    call: Value
    helper: Definition | None = None  # It gives source only if a caller gives this such a path.


@remembered
def file_may_read(file: SourceFile) -> bool:
    """Say whether a file, or any test code that it can use, has such a read."""
    return any(map(_has_a_read, walk_back(file, helper_files)))


def _has_a_read(file: SourceFile) -> bool:
    has_the_words = any(map(file.holds, reading_words(file)))
    if not (has_the_words and file.side.readable_file(file.path)):
        return False
    return file.holds("?raw") or bool(reads_within(file, file.scopes.root))


@remembered
def reads_within(file: SourceFile, code: Node) -> list[Read]:
    names = (name for word in words_that_read(file) for name in file.scopes.named(word, code))
    return list(filter(None, (_read_by_name(file, name) for name in names)))


@remembered
def words_that_read(file: SourceFile) -> list[str]:
    words = {word.removesuffix("(") for word in reading_words(file)}
    words |= {local for local, name in file.aliases.items() if name.rpartition(".")[2] in words}
    return sorted(filter(file.holds, words))


def _read_by_name(file: SourceFile, name: Node) -> Read | None:
    if name.parent and name.is_callee:
        return read_by_call(file, name.parent, ())
    # `read = fs.readFileSync` lets a call of another name read.
    vocabulary, meant = file.blob.vocabulary, qualified(file, name)
    reads = meant in vocabulary.file_reads or meant in vocabulary.source_reads
    return Read(Value(file, name)) if reads and not file.scopes.variable(name) else None


@remembered
def read_by_call(file: SourceFile, node: Node, stack: Stack) -> Read | None:
    call, name, vocabulary = Value(file, node, stack), called(file, node), file.blob.vocabulary
    if name not in vocabulary.file_reads:
        return Read(call) if name in vocabulary.source_reads or read_at(call) else None
    if only_writes(node):
        return None
    helpers = []
    for part in path_parts(call, _sources_for_any_caller):
        if helper := _helper_given(part):
            helpers.append(Definition(part.file, helper))
        elif is_made_for_the_test(part):
            return None
    if read_at(call):
        return Read(call)
    innermost = max(helpers, key=lambda helper: helper.function.start, default=None)
    return innermost and Read(call, innermost)


def _sources_for_any_caller(part: Value) -> Iterable[Value]:
    return () if _helper_given(part) else sources_of(part)


def _helper_given(part: Value) -> Node | None:
    """Return the helper that has this as a parameter, unless its caller is known."""
    variable = part.file.scopes.variable(part.node)
    if variable is None or any(frame.helper.function is variable.scope for frame in part.stack):
        return None
    function, name = variable
    bindings = part.file.scopes.declared(function).get(name, ())
    if not any(binding.at.kind is Kind.PARAMETER for binding in bindings):
        return None
    is_a_callback = function.parent is not None and function.parent.kind is Kind.CALL
    return None if is_a_callback or name_of_test(part.file, function) else function
