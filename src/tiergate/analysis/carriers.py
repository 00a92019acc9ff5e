"""What a call or a binding does with the values that it is given."""

from __future__ import annotations

from collections.abc import Iterator

from tiergate.analysis.calls import called, definition, imported_from
from tiergate.analysis.scopes import Binding
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import (
    FILLS_ITS_ARGUMENT,
    ITERATES,
    LISTS_A_FOLDER,
    LOOKS_UP,
    PASSES_VALUE_ON,
    REPLACES_TEXT,
    SPLITS_TEXT,
    words_of,
)
from tiergate.syntax.tree import Kind, Node


def carries(file: SourceFile, call: Node) -> bool:
    """Say whether a library call gives back what it is given, joined or in another form."""
    if _keeps_only_some_characters(call):
        return False
    name, vocabulary = called(file, call), file.blob.vocabulary
    if name in vocabulary.file_reads:
        return False
    is_listed = name in vocabulary.carrying or name in vocabulary.formatting
    return is_listed or not PASSES_VALUE_ON.isdisjoint(words_of(call.method)[-1:])


def is_look_up(file: SourceFile, call: Node) -> bool:
    """`table.get(key)`, but not a factory like `Paths.get(a, b)`."""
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


def fillers(file: SourceFile, declared: Binding) -> Iterator[Node]:
    """The calls that are handed a variable with no value, to read one into it."""
    variable = file.scopes.variable(declared.at.children[0])
    for mention in file.scopes.mentions(variable) if variable else ():
        call = mention.parent
        if (
            call
            and call.kind is Kind.CALL
            and not FILLS_ITS_ARGUMENT.isdisjoint(words_of(call.method))
        ):
            yield call


def escapes(call: Node) -> bool:
    """Replacing quotation marks is how a project quotes for itself."""
    return any("'" in pattern for pattern in _replaced(call))


def _keeps_only_some_characters(call: Node) -> bool:
    return any("[^" in pattern for pattern in _replaced(call))


def _replaced(call: Node) -> list[str]:
    if REPLACES_TEXT.isdisjoint(words_of(call.method)):
        return []
    return [a.text for a in call.arguments[:2] if a.kind in (Kind.TEXT, Kind.LITERAL)]


def makes_a_temporary(file: SourceFile, call: Node) -> bool:
    """A library's call that does, or a helper that makes one to lend it to a callback."""
    if called(file, call) in file.blob.vocabulary.temporary:
        return True
    helper = definition(file, call.children[0])
    return helper is not None and any(
        node.kind is Kind.CALL and called(helper.file, node) in file.blob.vocabulary.temporary
        for node in helper.function.own()
    )


def written_key(key: Node) -> str:
    if key.kind is Kind.NUMBER:
        return f"[{key.text}]"
    return key.text if key.kind is Kind.TEXT else ""


def position_in(binding: Binding, name: str) -> tuple[str, ...]:
    """`command, folder = argv[1:]` gives each name an item of its own."""
    pattern, value = binding.at.children[0], binding.value
    if pattern.kind is not Kind.LIST or value is None or value is not binding.at.children[-1]:
        return ()
    is_sequence = value.kind is not Kind.CALL or value.method in SPLITS_TEXT
    return (f"[{name}]",) if is_sequence and len(pattern.children) > 1 else ()


def imported_value(file: SourceFile, node: Node) -> tuple[SourceFile, Node] | None:
    """The value of a constant that is imported from another of the repository's modules."""
    target, name = imported_from(file, node)
    for path in file.resolver.files_of(target.module) if target and name else ():
        other = file.side.file(path)
        if other and other.holds(name) and file.side.readable_file(path):
            bindings = other.scopes.declared(other.scopes.root).get(name, [])
            if len(bindings) == 1 and bindings[0].value:
                return other, bindings[0].value
    return None
