"""Functions that had a body and now only stand in for one."""

import re
from collections.abc import Iterator

from tiergate.analysis.calls import called, definition
from tiergate.analysis.identity import Functions, Unit
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import DECLARES_ONLY, UNFINISHED, says
from tiergate.rules.hidden_failures import is_as_short_as_a_stub
from tiergate.rules.hidden_failures.swallowing import does_nothing
from tiergate.syntax.tree import Kind, Node, TryStatement

_NOT_IMPLEMENTED = re.compile(r"(?i)not.{0,5}implemented|unsupported.?operation")
_CONSTANTS = (Kind.LITERAL, Kind.NUMBER, Kind.TEXT, Kind.LIST, Kind.DICT, Kind.OTHER, Kind.RETURN)


def new_stubs(functions: Functions) -> Iterator[tuple[Unit, Unit]]:
    """Yield each function that became a stub and may still be called, after its earlier self."""
    for old, new in functions.pairs:
        if not (is_as_short_as_a_stub(new) and new.function.name and old.node and new.node):
            continue
        is_marked = _says_it_is_unfinished(new.file, new.node)
        is_emptied = _is_empty(new.file, new.node) and _comment_above(new) <= _comment_above(old)
        if not (is_marked or is_emptied) or _is_placeholder(old.file, old.node):
            continue
        if _is_for_subclasses(new.file, new.node) or (functions.parts_of(old) and not is_marked):
            continue
        # A public function may have its callers outside the repository.
        is_public = not new.file.blob.syntax.is_private(new.node.syntax, new.node.text)
        if (is_marked and is_public) or _is_called(new.file, new.node):
            yield old, new


def _comment_above(unit: Unit) -> set[str]:
    """A new one may say why the function is now empty."""
    above = (c.text for c in unit.file.comments if c.end_line == unit.function.line - 1)
    return {text for text in above if "tiergate:" not in text}


def _statements(function: Node) -> list[Node]:
    """Its body, less a docstring."""
    body = function.body
    if isinstance(guard := body.last if body.kind is Kind.BLOCK else body, TryStatement):
        body = guard.body if guard is body or guard is body.first else body  # A handler may stay.
    statements = body.children if body.kind is Kind.BLOCK else [body]
    return [s for s in statements if s.kind is not Kind.TEXT or body.kind is not Kind.BLOCK]


def _remarks(file: SourceFile, function: Node) -> list[str]:
    first, last = function.line, function.end_line
    docstrings = {node.line for node in function.body.children if node.kind is Kind.TEXT}
    inside = (c for c in file.comments if first <= c.line <= last and c.line not in docstrings)
    return [comment.text for comment in inside if "tiergate:" not in comment.text]


def _does_no_work(file: SourceFile, statement: Node) -> bool:
    """It gives a constant, or only raises an error."""
    if statement.kind is Kind.THROW:
        return True
    if statement.kind is Kind.CALL and called(file, statement) in file.blob.vocabulary.exits:
        return True
    return all(node.kind in _CONSTANTS or _only_wraps(file, node) for node in statement.walk())


def _only_wraps(file: SourceFile, node: Node) -> bool:
    call = node.parent if node.is_callee else node
    if call is None or call.kind is not Kind.CALL:
        return node.kind is Kind.NAME and node.text == "undefined"
    return call.method in file.blob.vocabulary.failures.placeholders


def _is_placeholder(file: SourceFile, function: Node) -> bool:
    return all(_does_no_work(file, statement) for statement in _statements(function))


def _says_it_is_unfinished(file: SourceFile, function: Node) -> bool:
    statements = _statements(function)
    written = [file.text(statement) for statement in statements]
    if len(written) == 1 and _NOT_IMPLEMENTED.search(written[0]):
        return statements[0].kind in (Kind.THROW, Kind.RETURN, Kind.CALL)
    return _is_placeholder(file, function) and any(
        says(text, UNFINISHED) or _NOT_IMPLEMENTED.search(text)
        for text in (*written, *_remarks(file, function))
    )


def _is_empty(file: SourceFile, function: Node) -> bool:
    """It does nothing, and no comment says why. A constructor may well have nothing to do."""
    holder = function.enclosing(Kind.CLASS)
    names = (holder.text if holder else "", *file.blob.vocabulary.collections.constructors)
    if function.text in names or not function.has_body or _remarks(file, function):
        return False
    return all(map(does_nothing, _statements(function)))


def _is_for_subclasses(file: SourceFile, function: Node) -> bool:
    """It is abstract, or a class that extends its own defines it anew."""
    holder = function.enclosing(Kind.CLASS)
    # To extend `AbstractMap` or implement `LoggerInterface` makes no class abstract.
    bases = {re.split(r"\W", base)[-1].lower() for base in (holder.bases if holder else ())}
    marks = map(file.text, function.decorators)
    if bases & DECLARES_ONLY or any(says(mark, DECLARES_ONLY) for mark in marks):
        return True
    return holder is not None and any(
        node.kind is Kind.FUNCTION
        and node.text == function.text
        and (heir := node.enclosing(Kind.CLASS))
        and any(re.split(r"\W", base)[-1] == holder.text for base in heir.bases)
        for other in _files_that_name(file, function)
        for node in other.scopes.near(function.text, other.blob.code)
    )


def _files_that_name(file: SourceFile, function: Node) -> Iterator[SourceFile]:
    found = file.side.source_with_word(function.text, file.blob.language)
    return filter(None, (file.side.readable_file(other.path) for other in found))


def _is_called(file: SourceFile, function: Node) -> bool:
    """A decorated function counts too, since that is how a framework is told to call one."""
    if function.decorators:
        return True
    for other in _files_that_name(file, function):
        for mention in other.scopes.named(function.text, other.blob.code):
            is_its_own_name = mention.parent is function.parent and other is file
            target = definition(other, mention)
            if not is_its_own_name and (target is None or target.function is function):
                return True
    return False
