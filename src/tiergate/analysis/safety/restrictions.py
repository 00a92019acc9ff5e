"""How far the tests before an action narrow a value: to what is allowed, or only what is denied."""

from __future__ import annotations

from enum import IntEnum

from tiergate.analysis.calls import called
from tiergate.analysis.flow.library import is_look_up, passes_value_on
from tiergate.analysis.flow.origins import Origin, outside
from tiergate.analysis.flow.parts import parts_where
from tiergate.analysis.safety.call_words import (
    checks_something_else,
    is_match,
    is_named_a_guard,
    is_probe,
    refuses_unaided,
)
from tiergate.analysis.safety.guards import GuardCondition
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import DENIES, FINDS, IDS, MAKES_PATH_RELATIVE, says, words_of
from tiergate.syntax.tree import Kind, Node

_MATCHES_NEARLY_ALL = ("/", r"\S", r"/\S/")
_POSITIVE = {"==": True, "in": True, "=~": True, "!=": False, "not in": False, "!~": False}
_SUBSET = {"<=": True, "-": False}  # what `set(names) OP ALLOWED` is when all are allowed


class Restriction(IntEnum):
    NONE = 0
    DENYLIST = 1
    ALLOWLIST = 2


def examines(guard: GuardCondition, value: Origin) -> bool:
    """A test must be of the value itself, but a library's guard may take what holds it."""
    depth = len(value.path)
    while depth > 1 and value.path[depth - 1].endswith((")", "]")):
        depth -= 1
    takes_all = guard.test.kind is Kind.CALL and not is_match(guard.file, guard.test)
    return any(o.touches(value) and (takes_all or len(o.path) >= depth) for o in examined(guard))


def examined(guard: GuardCondition) -> list[Origin]:
    test = guard.test
    operands = [*guard.operands, test] if test.kind is Kind.INDEX else guard.operands
    return outside(guard.origins_of(*operands))


def restriction_by(guard: GuardCondition) -> Restriction:
    """Say how far a test narrows the values that it examines."""
    kind = guard.test.kind
    if kind is Kind.CALL and guard.holds and _finds_a_record(guard):
        return Restriction.ALLOWLIST
    if guard.is_followed or (kind is Kind.CALL and checks_something_else(guard.test)):
        return Restriction.NONE
    if kind is Kind.SWITCH:
        return Restriction.ALLOWLIST
    if kind is Kind.INDEX:
        return _of_look_up(guard, guard.test.owner)
    if kind is Kind.BINARY:
        return _of_comparison(guard)
    if kind is not Kind.CALL:
        return Restriction.NONE
    if guard.holds is not None:
        return _of_answer(guard)
    return Restriction.ALLOWLIST if refuses_unaided(guard.file, guard.test) else Restriction.NONE


def _finds_a_record(guard: GuardCondition) -> bool:
    """`if (!store.find(id)) refuse` lets through only the ids that the program gave out."""
    call = guard.test
    names = [words_of(argument.text)[-1:] for argument in call.arguments]
    if not (guard.refusal and names) or any(map(IDS.isdisjoint, names)):
        return False
    is_about_files = called(guard.file, call) in guard.file.blob.vocabulary.files
    return says(call.method, FINDS) and not is_about_files


def _of_look_up(guard: GuardCondition, table: Node) -> Restriction:
    is_own_table = not outside(guard.origins_of(table))
    return _of_match(guard, bool(guard.holds)) if is_own_table else Restriction.NONE


def _of_answer(guard: GuardCondition) -> Restriction:
    file, call = guard.file, guard.test
    if is_probe(file, call):
        tables = [a.owner for a in call.arguments if a.kind is Kind.INDEX]
        return _of_look_up(guard, tables[0]) if tables else Restriction.NONE
    if call.receiver and is_look_up(file, call):
        return _of_look_up(guard, call.receiver)
    if is_match(file, call):
        return _of_match(guard, bool(guard.holds))
    if passes_value_on(file, call) or called(file, call) in file.blob.vocabulary.files:
        return Restriction.NONE
    if says(call.method, DENIES) and not guard.holds:
        return Restriction.DENYLIST
    is_guard = is_named_a_guard(call.method) or not _is_work(guard)
    return Restriction.ALLOWLIST if is_guard else Restriction.NONE


def _is_work(guard: GuardCondition) -> bool:
    """Say whether a call's result is used for more than a test, as in `row = load(name)`."""
    binder, scopes = guard.test.parent, guard.file.scopes
    if binder is None or binder.kind not in (Kind.DECLARE, Kind.ASSIGN):
        return False
    answer = scopes.variable(binder.target)
    if answer is None or not guard.holds:
        return True
    uses = [use for use in scopes.mentions(answer) if use.parent is not binder]
    return len({use.enclosing(Kind.IF) for use in uses}) > 1


def _of_comparison(guard: GuardCondition) -> Restriction:
    test = guard.test
    left = test.left
    if test.text in _SUBSET and left.kind is Kind.CALL and left.method in ("set", "frozenset"):
        return _of_match(guard, guard.holds == _SUBSET[test.text])
    if test.text not in _POSITIVE or any(_is_about_form(guard.file, s) for s in test.children):
        return Restriction.NONE
    return _of_match(guard, guard.holds == _POSITIVE[test.text])


def _is_about_form(file: SourceFile, side: Node) -> bool:
    """Say whether a side of a comparison is about emptiness, a length or a type."""
    if side.kind is Kind.CALL:
        return is_probe(file, side) and not passes_value_on(file, side)
    return side.kind in (Kind.NUMBER, Kind.UNARY) or (side.kind is Kind.TEXT and not side.text)


def _of_match(guard: GuardCondition, must_match: bool) -> Restriction:
    if must_match:
        is_vacuous = any(o.text in _MATCHES_NEARLY_ALL for o in guard.operands if not o.children)
        return Restriction.NONE if is_vacuous else Restriction.ALLOWLIST
    allows = parts_where(guard.file, guard.test, _denies_all_but_some)
    return Restriction.ALLOWLIST if allows else Restriction.DENYLIST


def _denies_all_but_some(file: SourceFile, node: Node) -> bool:
    """Refusing paths that leave a root, or all but certain characters, is an allowlist."""
    if node.kind is Kind.CALL:
        return not MAKES_PATH_RELATIVE.isdisjoint(words_of(node.method))
    return node.kind in (Kind.TEXT, Kind.LITERAL) and "[^" in node.text
