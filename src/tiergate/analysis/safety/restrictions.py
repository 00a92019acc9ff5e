"""How far the tests before an action narrow a value: to what is allowed, or only what is denied."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from tiergate.analysis.calls import called
from tiergate.analysis.carriers import carries, is_look_up
from tiergate.analysis.flow import feeding
from tiergate.analysis.origins import Origin, outside
from tiergate.analysis.safety.call_words import (
    is_match,
    is_named_a_guard,
    is_probe,
    refuses_unaided,
)
from tiergate.analysis.safety.demands import Demand
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import DENIES, MAKES_PATH_RELATIVE, hints, words_of
from tiergate.syntax.tree import Kind, Node

_MATCHES_NEARLY_ALL = ("/", r"\S", r"/\S/")
_POSITIVE = {"==": True, "in": True, "=~": True, "!=": False, "not in": False, "!~": False}
_SUBSET = {"<=": True, "-": False}  # what `set(names) OP ALLOWED` is when all are allowed


class Restriction(IntEnum):
    NONE = 0
    DENYLIST = 1
    ALLOWLIST = 2


def restriction(demands: Iterable[Demand], value: Origin) -> Restriction:
    found = (_of_test(demand) for demand in demands if _examines(demand, value))
    return max(found, default=Restriction.NONE)


def _examines(demand: Demand, value: Origin) -> bool:
    """A test must be of the value itself, but a library's guard may take what holds it."""
    if demand.is_read:
        return False
    depth = len(value.path)
    while depth > 1 and value.path[depth - 1].endswith((")", "]")):
        depth -= 1
    test = demand.test
    operands = [*demand.operands, test] if test.kind is Kind.INDEX else demand.operands
    takes_all = test.kind is Kind.CALL and not is_match(demand.file, test)
    return any(
        origin.touches(value) and (takes_all or len(origin.path) >= depth)
        for origin in outside(demand.origins_of(*operands))
    )


def _of_test(demand: Demand) -> Restriction:
    kind = demand.test.kind
    if kind is Kind.SWITCH:
        return Restriction.ALLOWLIST
    if kind is Kind.INDEX:
        return _of_look_up(demand, demand.test.children[0])
    if kind is Kind.BINARY:
        return _of_comparison(demand)
    if kind is not Kind.CALL:
        return Restriction.NONE
    if demand.holds is not None:
        return _of_answer(demand)
    return Restriction.ALLOWLIST if refuses_unaided(demand.file, demand.test) else Restriction.NONE


def _of_look_up(demand: Demand, table: Node) -> Restriction:
    is_own_table = not outside(demand.origins_of(table))
    return _of_match(demand, bool(demand.holds)) if is_own_table else Restriction.NONE


def _of_answer(demand: Demand) -> Restriction:
    file, call = demand.file, demand.test
    if is_probe(file, call):
        tables = [a.children[0] for a in call.arguments if a.kind is Kind.INDEX]
        return _of_look_up(demand, tables[0]) if tables else Restriction.NONE
    if call.receiver and is_look_up(file, call):
        return _of_look_up(demand, call.receiver)
    if is_match(file, call):
        return _of_match(demand, bool(demand.holds))
    if carries(file, call) or called(file, call) in file.blob.vocabulary.files:
        return Restriction.NONE
    if hints(call.method, DENIES) and not demand.holds:
        return Restriction.DENYLIST
    is_guard = is_named_a_guard(call.method) or not _is_work(demand)
    return Restriction.ALLOWLIST if is_guard else Restriction.NONE


def _is_work(demand: Demand) -> bool:
    """`row = load(name)` is work even if its failure is tested. A verdict serves nothing else."""
    binder, scopes = demand.test.parent, demand.file.scopes
    if binder is None or binder.kind not in (Kind.DECLARE, Kind.ASSIGN):
        return False
    answer = scopes.variable(binder.children[0])
    if answer is None or not demand.holds:
        return True
    uses = [use for use in scopes.mentions(answer) if use.parent is not binder]
    return len({use.enclosing(Kind.IF) for use in uses}) > 1


def _of_comparison(demand: Demand) -> Restriction:
    test = demand.test
    left = test.children[0]
    if test.text in _SUBSET and left.kind is Kind.CALL and left.method in ("set", "frozenset"):
        return _of_match(demand, demand.holds == _SUBSET[test.text])
    if test.text not in _POSITIVE or any(_is_about_form(demand.file, s) for s in test.children):
        return Restriction.NONE
    return _of_match(demand, demand.holds == _POSITIVE[test.text])


def _is_about_form(file: SourceFile, side: Node) -> bool:
    """Emptiness, a length or a type."""
    if side.kind is Kind.CALL:
        return is_probe(file, side) and not carries(file, side)
    return side.kind in (Kind.NUMBER, Kind.UNARY) or (side.kind is Kind.TEXT and not side.text)


def _of_match(demand: Demand, must_match: bool) -> Restriction:
    if must_match:
        is_vacuous = any(o.text in _MATCHES_NEARLY_ALL for o in demand.operands if not o.children)
        return Restriction.NONE if is_vacuous else Restriction.ALLOWLIST
    allows = any(map(_turns_denial_round, feeding(demand.file, demand.test)))
    return Restriction.ALLOWLIST if allows else Restriction.DENYLIST


def _turns_denial_round(node: Node) -> bool:
    """To refuse what is ".." away from a root, or any character but some, is to allow the rest."""
    if node.kind is Kind.CALL:
        return not MAKES_PATH_RELATIVE.isdisjoint(words_of(node.method))
    return node.kind in (Kind.TEXT, Kind.LITERAL) and "[^" in node.text
