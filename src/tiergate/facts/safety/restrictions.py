"""How far the tests before an action narrow a value: to what is allowed, or only what is denied."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from tiergate.facts.calls import called
from tiergate.facts.carriers import carries, is_look_up
from tiergate.facts.flow import feeding
from tiergate.facts.origins import Origin, outside
from tiergate.facts.safety.demands import Demand
from tiergate.facts.side import SourceFile
from tiergate.facts.words import hints, stems, word_set, words_of
from tiergate.languages.code import Kind, Node

GUARDING = stems(
    "check valid assert ensure verif requir guard safe secure sanit allow permit authori within "
    "inside confine restrict enforce"
)
_DENYING = stems("deny denied block black forbid protect danger reserved bann")
# Library calls, by their words: those that compare a value with others, those that say where one
# path lies from another, and those that only ask whether a value is there.
_MATCHING = word_set(
    "has includes include contains member in test match matches search starts start ends end "
    "prefix suffix equals equal eq index key cover"
)
_RELATING = word_set("relative relativize relpath rel")
_PROBING = word_set(
    "is not to or sync exists exist dir directory file path symlink symbolic link regular stat "
    "len length size count empty blank nil null none present string str array access readable "
    "writable absolute abs a err error ok some"
)
_POSITIVE = {"==": True, "in": True, "=~": True, "!=": False, "not in": False, "!~": False}


class Restriction(IntEnum):
    NONE = 0
    DENYLIST = 1
    ALLOWLIST = 2


def restriction(demands: Iterable[Demand], value: Origin) -> Restriction:
    found = (_of_test(demand) for demand in demands if _examines(demand, value))
    return max(found, default=Restriction.NONE)


def is_probe(file: SourceFile, call: Node) -> bool:
    """Say whether a call only asks if a value is there, or of what kind it is."""
    words = words_of(call.method)
    is_named_so = bool(words) and _PROBING.issuperset(words)
    return is_named_so or called(file, call) in file.blob.vocabulary.probes


def is_match(file: SourceFile, call: Node) -> bool:
    is_listed = called(file, call) in file.blob.vocabulary.matching
    return is_listed or not _MATCHING.isdisjoint(words_of(call.method))


def _examines(demand: Demand, value: Origin) -> bool:
    """A test must be of the value itself, but a library's guard may take what holds it."""
    if demand.is_read:
        return False
    depth = len(value.path)
    while depth > 1 and value.path[depth - 1].endswith((")", "]")):
        depth -= 1
    test = demand.test
    operands = [*demand.operands, test] if test.kind is Kind.INDEX else demand.operands
    takes_all = test.kind is Kind.CALL and hints(test.method, GUARDING)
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
    return _of_statement(demand) if demand.holds is None else _of_answer(demand)


def _of_look_up(demand: Demand, table: Node) -> Restriction:
    is_own_table = not outside(demand.origins_of(table))
    return _of_match(demand, bool(demand.holds)) if is_own_table else Restriction.NONE


def _of_statement(demand: Demand) -> Restriction:
    """A library's call that refuses by itself: a guard, or `path.relative_to(root)`."""
    words = words_of(demand.test.method)
    is_guard = hints(demand.test.method, GUARDING) and not _PROBING.issuperset(words[1:] or "?")
    is_containment = words in (("relative", "to"), ("strip", "prefix"))
    refuses = (is_guard or is_containment) and not is_probe(demand.file, demand.test)
    return Restriction.ALLOWLIST if refuses and words[0] != "is" else Restriction.NONE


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
    if hints(call.method, _DENYING) and not demand.holds:
        return Restriction.DENYLIST
    is_guard = hints(call.method, GUARDING) or not _is_kept(call)
    return Restriction.ALLOWLIST if is_guard else Restriction.NONE


def _is_kept(call: Node) -> bool:
    """`row = load(name)` is work, even if its failure ends the function."""
    return call.parent is not None and call.parent.kind in (Kind.DECLARE, Kind.ASSIGN)


def _of_comparison(demand: Demand) -> Restriction:
    test = demand.test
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
        is_vacuous = any(o.kind is Kind.TEXT and o.text == "/" for o in demand.operands)
        return Restriction.NONE if is_vacuous else Restriction.ALLOWLIST
    allows = any(map(_turns_denial_round, feeding(demand.file, demand.test)))
    return Restriction.ALLOWLIST if allows else Restriction.DENYLIST


def _turns_denial_round(node: Node) -> bool:
    """To refuse what is ".." away from a root, or any character but some, is to allow the rest."""
    if node.kind is Kind.CALL:
        return not _RELATING.isdisjoint(words_of(node.method))
    return node.kind in (Kind.TEXT, Kind.LITERAL) and "[^" in node.text
