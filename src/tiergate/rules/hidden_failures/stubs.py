"""Functions that had a body and now only stand in for one."""

import re
from collections.abc import Iterator

from tiergate.analysis.calls import called, definition
from tiergate.analysis.identity import Functions, Unit
from tiergate.analysis.side import Comment, SourceFile
from tiergate.analysis.words import DECLARES_ONLY, LOGGING_WORDS, SHOWS, UNFINISHED, says
from tiergate.rules.hidden_failures import is_as_short_as_a_stub
from tiergate.rules.hidden_failures.handlers import does_nothing
from tiergate.rules.hidden_failures.swallowing import is_a_remark
from tiergate.syntax.tree import Kind, Node, TryStatement

_NOT_IMPLEMENTED = re.compile(r"(?i)(?:not.{0,5}|un)implemented|unsupported.?operation")
_CONSTANTS = (Kind.LITERAL, Kind.NUMBER, Kind.TEXT, Kind.LIST, Kind.DICT, Kind.OTHER, Kind.RETURN)
_PLAIN_VALUES = (*_CONSTANTS, Kind.NAME, Kind.PAIR)


def new_stubs(functions: Functions) -> Iterator[tuple[Unit, Unit]]:
    """Yield each function that became a stub and may still be called, after its earlier self."""
    for old, new in functions.pairs:
        if not (is_as_short_as_a_stub(new) and new.function.name and old.node and new.node):
            continue
        is_marked = _says_it_is_unfinished(new.file, new.node)
        if not (is_marked or _is_emptied(old, new, new.node)):
            continue
        if _had_no_body_to_lose(old.file, old.node):
            continue
        if _written(old.file, old.node) == _written(new.file, new.node):
            continue
        if _is_for_subclasses(new.file, new.node) or (functions.parts_of(old) and not is_marked):
            continue
        # A public function may have its callers outside the repository.
        is_public = not new.file.blob.syntax.is_private(new.node.syntax, new.node.text)
        if (is_marked and is_public) or _is_called(new.file, new.node):
            yield old, new


def _statements(function: Node) -> list[Node]:
    """Its body, less a docstring and what is never reached."""
    body = function.body
    if isinstance(guard := body.last if body.kind is Kind.BLOCK else body, TryStatement):
        body = guard.body if guard is body or guard is body.first else body  # A handler may stay.
    statements = body.children if body.kind is Kind.BLOCK else [body]
    statements = [s for s in statements if s.kind is not Kind.TEXT or body.kind is not Kind.BLOCK]
    ends = (at for at, each in enumerate(statements, 1) if each.kind in (Kind.RETURN, Kind.THROW))
    return statements[: next(ends, None)]


def _written(file: SourceFile, function: Node) -> list[str]:
    return [file.text(statement) for statement in _statements(function)]


def _comments(file: SourceFile, first: int, last: int) -> list[Comment]:
    return [each for each in file.comments if each.end_line >= first and each.line <= last]


def _had_no_body_to_lose(file: SourceFile, function: Node) -> bool:
    """It only gave a constant or raised an error, or it was a stub already."""
    return _says_it_is_unfinished(file, function) or all(
        _only_fails(file, statement)
        or all(part.kind in _CONSTANTS or does_nothing(file, part) for part in statement.walk())
        or does_nothing(file, statement)
        for statement in _statements(function)
    )


def _only_fails(file: SourceFile, statement: Node) -> bool:
    exits = file.blob.vocabulary.exits
    is_an_exit = statement.kind is Kind.CALL and called(file, statement) in exits
    return is_an_exit or statement.kind is Kind.THROW


def _does_no_work(file: SourceFile, node: Node) -> bool:
    """It fails, or gives or logs a value that it makes with no help from the program."""
    if _only_fails(file, node):
        return True
    if node.kind is not Kind.CALL:
        return node.kind in _PLAIN_VALUES and all(_does_no_work(file, n) for n in node.children)
    if says(called(file, node), LOGGING_WORDS | SHOWS):
        return True
    names = (part for part in node.walk() if part.kind is Kind.NAME)
    uses_its_state = any(file.scopes.is_self(n) or file.scopes.variable(n) for n in names)
    return not uses_its_state and not node.arguments[1:] and not definition(file, node.callee)


def _says_it_is_unfinished(file: SourceFile, function: Node) -> bool:
    statements, written = _statements(function), _written(file, function)
    if len(written) == 1 and _NOT_IMPLEMENTED.search(written[0]):
        return statements[0].kind in (Kind.THROW, Kind.RETURN, Kind.CALL)
    comments = (comment.text for comment in _comments(file, function.line, function.end_line))
    is_marked = any(
        says(text, UNFINISHED) or _NOT_IMPLEMENTED.search(text) for text in (*written, *comments)
    )
    return is_marked and all(_does_no_work(file, statement) for statement in statements)


def _is_emptied(old: Unit, new: Unit, function: Node) -> bool:
    """It does nothing, and no new comment says why. A constructor may well have nothing to do."""
    file, holder = new.file, function.enclosing(Kind.CLASS)
    names = (holder.text if holder else "", *file.blob.vocabulary.collections.constructors)
    if function.text in names or not function.has_body:
        return False
    if not all(does_nothing(file, statement) for statement in _statements(function)):
        return False
    was = old.file.excerpt(max(old.function.line - 1, 1), old.function.end_line)
    docstrings = {node.line for node in function.body.children if node.kind is Kind.TEXT}
    return not any(
        comment.line not in docstrings
        and comment.text.splitlines()[-1] not in was
        and is_a_remark(file, comment.text, was)
        for comment in _comments(file, new.function.line - 1, function.end_line)
    )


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
