"""The arguments of a call that are a time to wait or a number of tries."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import takewhile

from tiergate.analysis.arithmetic import is_constant, is_operation, terms_of, value_of
from tiergate.analysis.calls import Definition, arguments_for, called, definition
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import GIVES_UP, NAMES_A_LIMIT, SECONDS_PER_UNIT, TIME_WORDS, words_of
from tiergate.syntax.tree import ORDERINGS, Kind, Node

TRIVIAL = (0, 1, 2)  # and their negatives, since a sign is no part of a literal
_NO_NUMBER = (Kind.PAIR, Kind.FUNCTION, Kind.TEXT, Kind.TEMPLATE, Kind.DICT, Kind.LIST)
_EXITS = (Kind.RETURN, Kind.JUMP, Kind.THROW)
_SHORT_SLEEP = 0.25  # seconds
_SHORT_SLEEP_BEFORE_A_DEADLINE = 1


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


def counts_rounds(file: SourceFile, test: Node) -> bool:
    """Say whether it ends a loop that runs a fixed number of times, and so limits no attempts."""
    loop = test.parent
    if loop is None or loop.kind is not Kind.LOOP or len(loop.header) == 1:
        return False
    return not any(n.kind in _EXITS or _is_part_of_a_retry(file, n) for n in loop.body.walk())


def explains_its_time(file: SourceFile, call: Node) -> bool:
    """Say whether the call shows what its time is for: a limit that it names, or a poll."""
    return _names_its_limit(call) or _gives_up(call) or _is_a_short_poll(file, call)


def _names_its_limit(call: Node) -> bool:
    """`connect_timeout(8)` is as good as a keyword. A timer that runs a callback names nothing."""
    is_a_timer = call.method == "setTimeout" and not all(map(is_constant, call.arguments[:1]))
    numbers = [given for given in call.arguments if any(map(value_of, terms_of(given)))]
    words = words_of(call.method)
    names_what_it_awaits = words[:1] == ("wait",) and len(words) > 2  # `wait_until_ready(5)`
    is_named = names_what_it_awaits or not NAMES_A_LIMIT.isdisjoint(words)
    return is_named and not is_a_timer and len(numbers) == 1


def _gives_up(timer: Node) -> bool:
    """Its callback ends what takes too long, so it is a timeout."""
    callbacks = (given for given in timer.arguments if given.kind is Kind.FUNCTION)
    return any(n.is_callee and n.text in GIVES_UP for found in callbacks for n in found.own())


def _is_a_short_poll(file: SourceFile, call: Node) -> bool:
    around = takewhile(lambda n: not (n.kind is Kind.FUNCTION and n.text), call.ancestors())
    loop = next((node for node in around if node.kind is Kind.LOOP), None)
    if loop is None:
        return False
    goes_through_items = any(n.kind is Kind.DECLARE and n.text == "in" for n in loop.header)
    if goes_through_items and not any(node.kind in _EXITS for node in loop.body.own()):
        return False
    clocks = file.blob.vocabulary.collections.clocks
    has_deadline = any(node.is_callee and node.text in clocks for node in loop.own())
    return _seconds(file, call) <= (
        _SHORT_SLEEP_BEFORE_A_DEADLINE if has_deadline else _SHORT_SLEEP
    )


def _seconds(file: SourceFile, call: Node) -> float:
    """How long a call waits. A time that is worked out may be any length, unless it is capped."""
    times = [given for given in call.arguments if any(map(value_of, terms_of(given)))]
    terms = [term for given in times for term in terms_of(given)]
    names = [
        call.method,
        *(n.text for given in times for n in given.own() if n.kind is Kind.MEMBER),
    ]
    units = [SECONDS_PER_UNIT[w] for name in names for w in words_of(name) if w in SECONDS_PER_UNIT]
    numbers = list(filter(None, map(value_of, terms)))
    is_capped = any(given.kind is Kind.CALL and given.method == "min" for given in times)
    if not numbers or (len(terms) > len(numbers) + len(units) and not is_capped):
        return math.inf
    return math.prod(numbers) * (
        units[0] if units else file.blob.vocabulary.numbers.seconds_per_tick
    )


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
    return _may_wait(file) and called(file, call) in file.blob.vocabulary.delays


@remembered
def _may_wait(file: SourceFile) -> bool:
    return any(map(file.holds, file.blob.vocabulary.delays.last_words()))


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
