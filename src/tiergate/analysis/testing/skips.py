"""What switches a test off. A skip that depends on the platform or the environment does not."""

from __future__ import annotations

from collections.abc import Iterator

from tiergate.analysis.testing.assertions import links_of
from tiergate.analysis.words import SKIPS_A_TEST, SKIPS_IF
from tiergate.syntax.tree import Kind, Node

_MODULE_MARKS = "pytestmark"
_RUNNERS = ("self", "pytest", "test", "it", "describe")


def skip_of(test: Node) -> Node | None:
    """Return the mark, option or statement that skips a test, or its class, group or module."""
    return next((found for holder in (test, *test.ancestors()) for found in _skips(holder)), None)


def _skips(holder: Node) -> Iterator[Node]:
    yield from filter(_is_a_skip, holder.decorators)
    if holder.kind is Kind.CALL and _is_a_skip(holder):  # `describe.skip(...)`, `xit(...)`
        yield holder
    if holder.kind is Kind.FUNCTION or holder.parent is None:
        body = holder.body if holder.kind is Kind.FUNCTION else holder
        for statement in body.children if body.kind is Kind.BLOCK else ():
            if statement.kind is Kind.ASSIGN and statement.target.text == _MODULE_MARKS:
                marks = statement.value
                yield from filter(
                    _is_a_skip, marks.children if marks.kind is Kind.LIST else [marks]
                )
            elif _stops_the_test(statement):
                yield statement


def _stops_the_test(statement: Node) -> bool:
    """`t.Skip()` does, but a skipped subtest or `stream.skip(2)` leaves the rest to run."""
    if statement.kind is not Kind.CALL:
        return statement.kind is Kind.NAME and statement.text in SKIPS_A_TEST
    given = (argument.kind for argument in statement.arguments)
    has_only_a_reason = all(kind in (Kind.TEXT, Kind.TEMPLATE, Kind.PAIR) for kind in given)
    is_a_skip = has_only_a_reason and _plain(statement.method) in SKIPS_A_TEST
    return is_a_skip and _is_the_runner(statement.receiver)


def _is_the_runner(receiver: Node | None) -> bool:
    """The runner is the test itself, its module, or what it passes in, but no `player.skip()`."""
    if receiver is None:
        return True
    *_, root = links_of(receiver)
    function = receiver.enclosing(Kind.FUNCTION)
    given = (name.text for p in (function.parameters if function else ()) for name in p.own())
    is_context = receiver.kind is Kind.CALL and receiver.method == "T"  # testify's `s.T()`
    return is_context or (root is receiver and root.text in (*_RUNNERS, *given))


def _is_a_skip(mark: Node) -> bool:
    names = {_plain(link.text) for link in links_of(mark)}
    if not SKIPS_A_TEST.isdisjoint(names):
        return True
    arguments = mark.arguments if mark.kind is Kind.CALL else []
    if not SKIPS_IF.isdisjoint(names):
        conditions = (
            mark.callee.arguments if arguments and mark.callee.kind is Kind.CALL else arguments
        )
        return any((given.kind, given.text) == (Kind.LITERAL, "true") for given in conditions[:1])
    if names == {"go:build"}:
        return [given.text for given in arguments] == ["ignore"]
    options = (a.children if a.kind is Kind.DICT else [a] for a in arguments)
    return any(_is_a_skipping_option(option) for group in options for option in group)


def _is_a_skipping_option(option: Node) -> bool:
    """`{ skip: true }`, `skip: "why"` and `enabled = false`."""
    if option.kind is not Kind.PAIR:
        return False
    if option.text == "enabled":
        return option.value.text == "false"
    is_set = option.value.kind is Kind.TEXT or option.value.text == "true"
    return is_set and option.text in SKIPS_A_TEST


def _plain(name: str) -> str:
    return name.rpartition(".")[2].replace("_", "").lower()
