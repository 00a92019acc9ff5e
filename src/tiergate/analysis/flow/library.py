"""What a library's call does with the values that it is given."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from tiergate.analysis.calls import called, definition, imported_from, qualified
from tiergate.analysis.scopes import Binding, Variable
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import (
    APPENDS,
    BUILDS_TEXT,
    FILLS_ITS_ARGUMENT,
    ITERATES,
    JOINS_A_PATH,
    LISTS_A_FOLDER,
    LOOKS_UP,
    PASSES_VALUE_ON,
    PICKS_ITEMS,
    READS_A_FOLDER,
    REPLACES_TEXT,
    WRITES_TEXT,
    words_of,
)
from tiergate.syntax.tree import Kind, Node

_WRITTEN = (Kind.LIST, Kind.TEXT, Kind.TEMPLATE, Kind.NUMBER)
_SANITISING = r"\[\^|(?<!\^)\[[^\]]*/[^\]]*\](?![+*]?\$)"


def operands_of(call: Node) -> list[Node]:
    return [call.receiver, *call.arguments] if call.receiver else call.arguments


def given_to(file: SourceFile, call: Node) -> list[Node]:
    """Return a call's operands, without a receiver that is only a module or a type."""
    root = call.receiver
    while root and root.kind is Kind.MEMBER and call.arguments:
        root = root.owner
    is_name = root is not None and root.kind is Kind.NAME and not file.scopes.is_self(root)
    if not (root and is_name and call.arguments) or imported_from(file, root)[0]:
        return operands_of(call)
    is_module = root.text in file.aliases or not file.scopes.variable(root)
    is_outside = qualified(file, root) in file.blob.vocabulary.outside or any(
        qualified(file, member) in file.blob.vocabulary.outside
        for member in takewhile(lambda node: node is not call, root.ancestors())
    )
    return call.arguments if is_module and not is_outside else operands_of(call)


def joins_a_path(call: Node) -> bool:
    return not JOINS_A_PATH.isdisjoint(words_of(call.method)[-1:])


def picks_items(call: Node) -> bool:
    """Say whether a call gives some items of a collection, as `filter` and `sort` do."""
    return call.method in PICKS_ITEMS


def reads_a_folder(call: Node) -> bool:
    words = [word for word in words_of(call.method) if word != "sync"]
    return "".join(words) in READS_A_FOLDER


def builds_text(value: Node) -> bool:
    """Say whether a value is a new string builder."""
    if value.kind is not Kind.CALL:
        return False
    maker = value.receiver.text if value.receiver and value.method == "new" else value.method
    is_a_class = maker[:1].isupper() and value.method != "String"
    return is_a_class and BUILDS_TEXT.issuperset(words_of(maker))


@remembered
def may_be_filled(file: SourceFile, variable: Variable) -> bool:
    """Say whether a variable is declared as a list, a text or a builder that can grow."""
    bindings = file.scopes.declared(variable.scope).get(variable.name)
    at, value, _ = (bindings or file.scopes.bindings(variable) or [Binding(variable.scope, None)])[
        0
    ]
    if value is None:
        return at.kind is Kind.DECLARE
    is_made = value.kind is Kind.CALL and all(a.kind in _WRITTEN for a in value.arguments)
    return value.kind in _WRITTEN or is_made or builds_text(value)


@remembered
def appending_calls(file: SourceFile, variable: Variable) -> list[Node]:
    """Return the calls that add to a list or a builder, each link of a chain of them included."""
    found = []
    for link in file.scopes.mentions(variable):
        while (method := link.parent) and method.is_callee and method.parent:
            if method.text not in APPENDS and method.text not in WRITES_TEXT:
                break
            found.append(link := method.parent)
    return found


def passes_value_on(file: SourceFile, call: Node) -> bool:
    """Say whether a library call gives back what it is given, joined or in another form."""
    if sanitises(call):
        return False
    name, vocabulary = called(file, call), file.blob.vocabulary
    words = words_of(call.method)
    opens_a_file = words[1:] == ("file",) and name in vocabulary.files
    if opens_a_file or name in vocabulary.file_reads:
        return False
    is_listed = name in vocabulary.carrying or name in vocabulary.formatting
    return is_listed or not PASSES_VALUE_ON.isdisjoint(words[-1:])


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


def quotes(file: SourceFile, call: Node) -> bool:
    """Say whether a call replaces quotation marks by hand, or maps a quoting function on a list."""
    if "map" not in words_of(call.method):
        return any("'" in pattern for pattern in _replaced(call))
    handed = (n for a in call.arguments if a.kind is not Kind.FUNCTION for n in a.own())
    names = (
        name
        for node in handed
        for name in ((node.text, f"?.{node.text}") if node.kind is Kind.TEXT else ())
        or (qualified(file, node),)
    )
    return any(name in file.blob.vocabulary.quoting for name in names)


def sanitises(call: Node) -> bool:
    """Say whether a call drops all but some characters, or every separator of a path."""
    return any(re.search(_SANITISING, pattern) for pattern in _replaced(call))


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
