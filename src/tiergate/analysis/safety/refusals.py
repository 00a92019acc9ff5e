"""Tells an exit that refuses a call from one that only returns its result early."""

from __future__ import annotations

from collections.abc import Iterator

from tiergate.analysis.calls import called, definition, results
from tiergate.analysis.flow.steps import reaching
from tiergate.analysis.safety.conditions import exit_of, returned_values, statements_before
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import REFUSES, says, word_set
from tiergate.syntax.tree import Kind, Node, Trait

REFUSING_STATUSES = word_set("400 401 403 404 405 409 413 422")


def refuses(file: SourceFile, exit_: Node) -> bool:
    """It throws, ends the program, or returns an error or a denial."""
    if exit_.kind is not Kind.RETURN:
        return exit_.kind is not Kind.JUMP
    said = _said_with(exit_) if not exit_.children else exit_.children
    return any(is_denial(file, value) for value in said) or is_exit_status(file, exit_)


def _said_with(exit_: Node) -> list[Node]:
    """A handler sends its error, and then returns nothing."""
    branch = exit_.parent
    is_branch = branch and branch.kind is Kind.BLOCK and branch.enclosing(Kind.IF)
    return statements_before(branch, exit_)[-1:] if branch and is_branch else []


def is_exit_status(file: SourceFile, exit_: Node) -> bool:
    """A program's `main` prints what is wrong, and returns a number other than 0."""
    numbers = [value.text for value in exit_.children if value.kind is Kind.NUMBER]
    said = (called(file, node) for node in _said_with(exit_) if node.kind is Kind.CALL)
    return numbers in (["1"], ["2"]) and any(n in file.blob.vocabulary.interaction for n in said)


@remembered
def can_refuse(file: SourceFile, function: Node) -> bool:
    exits = (
        node for node in function.walk() if node.kind is Kind.ASSERT or exit_of(file, node) is node
    )
    if any(refuses(file, exit_) for exit_ in exits):
        return True
    return any(is_denial(file, value) for value in returned_values(file, function))


@remembered
def is_denial(file: SourceFile, value: Node) -> bool:
    is_markup = any(node.trait is Trait.MARKUP for node in value.own())
    return not is_markup and any(map(_denies, _made_of(file, value)))


def _made_of(file: SourceFile, value: Node) -> Iterator[Node]:
    """A value's own nodes, and one step further: a constant's value, a helper's only result."""
    for node in value.own():
        yield node
        if node.kind is Kind.CALL and (helper := definition(file, node.callee)):
            made = list(results(*helper))
            yield from made[0].own() if len(made) == 1 else ()
    for binding in reaching(file, value)[-1:]:
        yield from binding.value.own() if binding.value else ()


def _denies(node: Node) -> bool:
    if node.kind is Kind.LITERAL:
        return node.text == "false" and not _is_an_option(node)
    if node.kind is Kind.NUMBER:
        return node.text in REFUSING_STATUSES
    return says(node.text, REFUSES) and not _is_left_empty(node)


def _is_an_option(literal: Node) -> bool:
    """In `{ok: true, cached: false}` the first truth is the answer."""
    record = literal.parent.parent if literal.parent and literal.parent.kind is Kind.PAIR else None
    values = [child.last for child in record.children if child.last] if record else []
    truths = [v for v in values if v.kind is Kind.LITERAL and v.text in ("true", "false")]
    return bool(truths) and truths[0] is not literal


def _is_left_empty(node: Node) -> bool:
    """Say whether a key is left empty, as in `{error: null}`."""
    pair = node if node.kind is Kind.PAIR else node.parent
    return pair is not None and pair.kind is Kind.PAIR and pair.value.text in ("null", "false")
