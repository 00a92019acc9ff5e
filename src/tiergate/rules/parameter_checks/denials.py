"""A refusal that leaves no doubt, which is the only kind that earns a credit.

`analysis/safety/refusals.py` asks whether code may refuse, and gives it the benefit of the doubt.
"""

from __future__ import annotations

from tiergate.analysis.calls import definition, results
from tiergate.analysis.safety.conditions import statements_before
from tiergate.analysis.safety.refusals import REFUSING_STATUSES, is_exit_status
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import (
    ANSWERS_YES,
    GUARDS,
    LOGGING_WORDS,
    NAMES_A_REFUSAL,
    says,
    words_of,
)
from tiergate.syntax.tree import Kind, Node

_STATUS_NAMES = ("badrequest", "unauthorized", "forbidden", "unprocessableentity")


def is_plain_refusal(file: SourceFile, exit_: Node) -> bool:
    """Say whether a way out throws, ends the program, or returns an error or a denial."""
    if exit_.kind is Kind.BLOCK:  # the branch whose last value is the function's answer
        return exit_.last is not None and _is_an_error(file, exit_.last)
    if exit_.kind is not Kind.RETURN:
        return exit_.kind is not Kind.JUMP
    if exit_.result is None:  # A handler sends its error, and then returns nothing.
        sent = statements_before(exit_.parent, exit_)[-1:] if exit_.parent else []
        return any(call.kind is Kind.CALL and _sends_an_error(call) for call in sent)
    function = exit_.enclosing(Kind.FUNCTION)
    if _is_false(exit_.result):  # A filter returns it too, and refuses nothing.
        return function is not None and says(function.text, GUARDS)
    return is_exit_status(file, exit_) or any(_is_an_error(file, v) for v in exit_.children)


def _is_an_error(file: SourceFile, value: Node, follows: bool = True) -> bool:
    kind = value.kind
    if kind in (Kind.NAME, Kind.MEMBER):
        return says(value.text, NAMES_A_REFUSAL)
    if kind is Kind.DICT:
        return any(map(_says_no, value.children))
    if kind is Kind.LIST and value.first and value.last:
        return _is_false(value.first) or _is_a_status(value.last) or _is_an_error(file, value.last)
    if kind is not Kind.CALL:
        return False
    if says(value.method, NAMES_A_REFUSAL) or _sends_an_error(value):
        return True
    if value.receiver and says(value.receiver.text, NAMES_A_REFUSAL):
        return True
    helper = definition(file, value.callee) if follows else None
    made = list(results(*helper)) if helper else []
    return bool(helper and len(made) == 1 and _is_an_error(helper.file, made[0], follows=False))


def _sends_an_error(call: Node) -> bool:
    """`res.status(400).json(...)`, `reply({error})` or `Result(ok=False)`."""
    given = (item for a in call.arguments for item in (a.children if a.kind is Kind.DICT else [a]))
    if any(_is_a_status(item) or _says_no(item) for item in given):
        return call.receiver is None or not says(call.receiver.text, LOGGING_WORDS)
    owner = call.receiver
    return owner is not None and owner.kind is Kind.CALL and _sends_an_error(owner)


def _says_no(entry: Node) -> bool:
    """`ok: false`, `error: "..."`, `status: 403` or `decision: "deny"`."""
    if entry.kind is not Kind.PAIR:
        return False
    value = entry.value
    if _is_false(value):
        return says(entry.text, ANSWERS_YES)
    if not NAMES_A_REFUSAL.isdisjoint(words_of(entry.text)[-1:]):
        return value.text != "null" and (value.kind is not Kind.LIST or bool(value.children))
    is_one_word = value.kind in (Kind.TEXT, Kind.MEMBER) and len(words_of(value.text)) == 1
    return _is_a_status(value) or (is_one_word and says(value.text, NAMES_A_REFUSAL))


def _is_a_status(node: Node) -> bool:
    if node.kind is Kind.MEMBER:
        return "".join(words_of(node.text)).removeprefix("status") in _STATUS_NAMES
    return node.kind is Kind.NUMBER and node.text in REFUSING_STATUSES


def _is_false(node: Node) -> bool:
    return node.kind is Kind.LITERAL and node.text == "false"
