"""What a library's call does with the values that it is given."""

from __future__ import annotations

from collections.abc import Iterator

from tiergate.analysis.calls import called, definition
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import (
    FILLS_ITS_ARGUMENT,
    ITERATES,
    LISTS_A_FOLDER,
    LOOKS_UP,
    PASSES_VALUE_ON,
    REPLACES_TEXT,
    words_of,
)
from tiergate.syntax.tree import Kind, Node


def operands_of(call: Node) -> list[Node]:
    return [call.receiver, *call.arguments] if call.receiver else call.arguments


def passes_value_on(file: SourceFile, call: Node) -> bool:
    """Say whether a library call gives back what it is given, joined or in another form."""
    if _keeps_only_some_characters(call):
        return False
    name, vocabulary = called(file, call), file.blob.vocabulary
    if name in vocabulary.file_reads:
        return False
    is_listed = name in vocabulary.carrying or name in vocabulary.formatting
    return is_listed or not PASSES_VALUE_ON.isdisjoint(words_of(call.method)[-1:])


def is_look_up(file: SourceFile, call: Node) -> bool:
    """Say whether a call is like `table.get(key)`, and not a factory like `Paths.get(a, b)`."""
    owner = call.receiver
    return owner is not None and call.method in LOOKS_UP and not _is_a_type(file, owner)


def _is_a_type(file: SourceFile, node: Node) -> bool:
    is_name = node.kind is Kind.NAME and not file.scopes.variable(node)
    return is_name and node.text[:1].isupper() and not node.text.isupper()


def is_iteration(call: Node) -> bool:
    return not ITERATES.isdisjoint(words_of(call.method))


def lists_a_folder(call: Node) -> bool:
    return not LISTS_A_FOLDER.isdisjoint(words_of(call.method))


def library_name(file: SourceFile, call: Node) -> str:
    """Like `called`, but "Type.parse" for a method that a library derives for any type."""
    generic = f"Type.{call.method}"
    is_derived = not call.arguments and call.receiver and _is_a_type(file, call.receiver)
    return generic if is_derived and generic in file.blob.vocabulary.outside else called(file, call)


def calls_that_fill(file: SourceFile, declaration: Node) -> Iterator[Node]:
    """Yield the calls that are handed a variable with no value, to read a value into it."""
    variable = file.scopes.variable(declaration.target)
    for mention in file.scopes.mentions(variable) if variable else ():
        call = mention.parent
        if call and call.kind is Kind.CALL and FILLS_ITS_ARGUMENT & set(words_of(call.method)):
            yield call


def escapes_quotes(call: Node) -> bool:
    """A project that replaces quotation marks is quoting the value by hand."""
    return any("'" in pattern for pattern in _replaced(call))


def _keeps_only_some_characters(call: Node) -> bool:
    return any("[^" in pattern for pattern in _replaced(call))


def _replaced(call: Node) -> list[str]:
    if REPLACES_TEXT.isdisjoint(words_of(call.method)):
        return []
    return [a.text for a in call.arguments[:2] if a.kind in (Kind.TEXT, Kind.LITERAL)]


def makes_a_temporary(file: SourceFile, call: Node) -> bool:
    """Say whether a call makes a temporary folder, itself or in the helper that it runs."""
    if called(file, call) in file.blob.vocabulary.temporary:
        return True
    helper = definition(file, call.callee)
    return helper is not None and any(
        node.kind is Kind.CALL and called(helper.file, node) in file.blob.vocabulary.temporary
        for node in helper.function.own()
    )
