"""The arguments of a call that are a time to wait or a number of tries."""

from __future__ import annotations

from collections.abc import Iterator

from tiergate.analysis.arithmetic import is_constant, is_operation, terms_of, value_of
from tiergate.analysis.calls import Definition, arguments_for, called, definition
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import TIME_WORDS, words_of
from tiergate.syntax.tree import ORDERINGS, Kind, Node

TRIVIAL = (0, 1, 2)  # and their negatives, since a sign is no part of a literal
_NO_NUMBER = (Kind.PAIR, Kind.FUNCTION, Kind.TEXT, Kind.TEMPLATE, Kind.DICT, Kind.LIST)


def times_given(file: SourceFile, call: Node) -> list[Node]:
    positional = _positional(call)
    if positional and (_waits(file, call) or _has_a_unit(file, call)):
        return positional
    if not any(map(_is_notable, positional)):
        return positional if _speaks_of_time(call.method) else []
    if helper := definition(file, call.callee):
        timed = [given for p in _timed_parameters(helper) for given in arguments_for(p, call)]
        if timed:
            return [argument for argument in positional if argument in timed]
    return positional if _speaks_of_time(call.method) else []


def tries_counted(file: SourceFile, node: Node) -> list[Node]:
    """The end of `range(5)`, `5.times` or `0..5`, if what it repeats waits or catches errors."""
    if is_operation(node, ".."):
        ends = [node.right]
    elif node.kind is Kind.CALL and node.method in file.blob.vocabulary.numbers.ranges:
        ends = _positional(node)[:2] or node.callee.children
    else:
        return []
    body = _repeated_by(node)
    return ends if body and any(_is_part_of_a_retry(file, part) for part in body.own()) else []


def _repeated_by(count: Node) -> Node | None:
    header, block = count.parent, count.last
    if header and header.kind is Kind.DECLARE and header.text == "in":
        return header.parent if header.parent and header.parent.kind is Kind.LOOP else None
    return block if block and block.kind is Kind.FUNCTION else None


def _is_part_of_a_retry(file: SourceFile, node: Node) -> bool:
    return node.kind is Kind.CATCH or (node.kind is Kind.CALL and _waits(file, node))


def _positional(call: Node) -> list[Node]:
    return [argument for argument in call.arguments if argument.kind not in _NO_NUMBER]


def _waits(file: SourceFile, call: Node) -> bool:
    return called(file, call) in file.blob.vocabulary.delays


def _has_a_unit(file: SourceFile, call: Node) -> bool:
    last = call.last
    owner = last.owner.text if last and last.kind is Kind.MEMBER else ""
    return owner in file.blob.vocabulary.numbers.time_units


def _is_notable(argument: Node) -> bool:
    return is_constant(argument) and any(value_of(n) not in TRIVIAL for n in terms_of(argument))


def _speaks_of_time(name: str) -> bool:
    return not TIME_WORDS.isdisjoint(words_of(name))


def _timed_parameters(helper: Definition) -> list[Node]:
    """Those that the function waits for or counts its tries by, or that are named so."""
    timed = {term.text for value in _times_in(helper) for term in terms_of(value)}
    return [
        parameter
        for parameter in helper.function.parameters
        if (name := parameter.pattern.text) and (name in timed or _speaks_of_time(name))
    ]


def _times_in(helper: Definition) -> Iterator[Node]:
    file = helper.file
    for node in helper.function.walk():
        yield from tries_counted(file, node)
        if node.kind is Kind.CALL and _waits(file, node):
            yield from (given for given in node.arguments[-1:] if given.kind is not Kind.PAIR)
        elif node.kind is Kind.PAIR and _speaks_of_time(node.text):
            yield node.value
        elif node.kind is Kind.LOOP and any(part.kind is Kind.CATCH for part in node.own()):
            tests = (part for part in node.header if is_operation(part, *ORDERINGS))
            yield from (side for test in tests for side in test.children)
