"""What the conditions before an action do for it: confirm it, allow its target, or only deny."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Flag, auto

from tiergate.facts.calls import Definition, called, definition, results
from tiergate.facts.conditions import Condition, atoms, conditions_in
from tiergate.facts.origins import Origin, Source, feeding, origins, outside
from tiergate.facts.side import SourceFile
from tiergate.facts.words import hinted_in, hints, stems, word_set, words_of
from tiergate.languages.code import Kind, Node

CONFIRMING = stems("confirm dry force yes approv consent sure token acknowledg simulat preview")
GUARDING = stems(
    "check valid assert ensure verif require guard safe secure sanit allow permit authori within "
    "inside contain confine restrict"
)
_DENYING = stems("deny denied block black forbid protect danger reserved bann")
# Library calls, by their words: those that compare a value with others, and those that only
# ask whether it is there.
_MATCHING = word_set(
    "has have includes include contains contain member in test match matches fullmatch search "
    "starts start startswith ends end endswith prefix suffix equals equal eq strpos stripos "
    "strncmp index relative commonpath local samefile key cover isset"
)
_NEUTRAL = word_set(
    "exists exist existssync isdir isfile islink dir directory file symlink link stat lstat len "
    "length size count empty blank nil null none present isinstance hasattr string str array trim "
    "strip access accessible readable writable absolute isabs metadata strlen realpath resolve "
    "canonicalize abs get is a err error ok some"
)
_MAX_HELPER_DEPTH = 2


class Protection(Flag):
    NONE = 0
    CONFIRMED = auto()
    ALLOWED = auto()
    DENIED = auto()


def protection(
    file: SourceFile, conditions: Iterable[Condition], target: list[Origin], depth: int = 0
) -> Protection:
    found = Protection.NONE
    for condition in conditions:
        is_statement = condition.refusal is None and is_bare_statement(condition.test)
        for atom in atoms(file, condition.test, condition.holds):
            found |= _of_atom(file, atom, target, depth, is_statement=is_statement)
    return found


def is_bare_statement(node: Node) -> bool:
    holder = node.parent
    if holder is None or holder.kind is Kind.BINARY:
        return False
    return holder.kind is not Kind.IF or holder.children[0] is not node


def protection_by(helper: Definition, depth: int = 0, *, by_result: bool = False) -> Protection:
    """What a function does for the values that it is given, by refusing or by its answer."""
    file, function = helper
    if depth > _MAX_HELPER_DEPTH:
        return Protection.NONE
    names = [node for node in function.own() if node.kind is Kind.NAME]
    given = [
        origin._replace(path=origin.path[:1])
        for origin in outside(origins(file, *names))
        if origin.parameter and origin.parameter.parent is function
    ]
    conditions = list(conditions_in(file, function.children[-1]))
    if by_result:
        conditions += [Condition(value, True, value) for value in results(file, function)]
    return protection(file, conditions, given, depth + 1)


def _of_atom(
    file: SourceFile, atom: Condition, target: list[Origin], depth: int, *, is_statement: bool
) -> Protection:
    test = atom.test
    if _prompts(file, test):
        return Protection.CONFIRMED
    operands = test.children[:1] if test.kind is Kind.SWITCH else test.children
    mentioned = outside(origins(file, *(operands if _is_operation(test) else [test])))
    on_target = any(origin.touches(part) for origin in mentioned for part in target)
    others = [origin for origin in mentioned if not any(origin.touches(part) for part in target)]
    found = Protection.NONE
    if _is_named_confirmation(test, is_statement=is_statement):
        found = Protection.CONFIRMED
    elif others and not is_statement and _is_switch_or_token(file, test, others, on_target):
        return Protection.CONFIRMED
    if test.kind is Kind.CALL and (helper := definition(file, test.children[0])):
        by_helper = protection_by(helper, depth, by_result=not is_statement)
        return found | _of_helper(by_helper, atom, on_target, is_statement=is_statement)
    if on_target and not found:
        return _of_target_test(file, atom, is_statement=is_statement)
    return found


def _is_operation(test: Node) -> bool:
    return test.kind in (Kind.CALL, Kind.BINARY, Kind.SWITCH, Kind.INDEX)


def _of_helper(
    by_helper: Protection, atom: Condition, on_target: bool, *, is_statement: bool
) -> Protection:
    confirmed = by_helper & Protection.CONFIRMED
    if not on_target:
        return confirmed
    helper_returns_an_error = not atom.holds and hints(atom.test.method, GUARDING)
    if Protection.ALLOWED in by_helper and not atom.holds and not helper_returns_an_error:
        # A predicate that must be false: "is it one of these?" lists what is denied.
        is_error = _is_compared_or_named(atom.test)
        return confirmed | (Protection.ALLOWED if is_error else Protection.DENIED)
    if Protection.DENIED in by_helper and not atom.holds and not _is_compared_or_named(atom.test):
        return confirmed | Protection.ALLOWED
    return by_helper


def _is_compared_or_named(call: Node) -> bool:
    return call.parent is not None and call.parent.kind in (Kind.DECLARE, Kind.ASSIGN, Kind.BINARY)


def _of_target_test(file: SourceFile, atom: Condition, *, is_statement: bool) -> Protection:
    test = atom.test
    listed = Protection.ALLOWED if atom.holds else Protection.DENIED
    if test.kind is Kind.SWITCH:
        return Protection.ALLOWED
    if test.kind is Kind.INDEX:
        return Protection.NONE if outside(origins(file, test.children[0])) else listed
    if test.kind is Kind.BINARY:
        return _of_comparison(file, atom)
    if test.kind is not Kind.CALL:
        return Protection.NONE
    words = set(words_of(test.method))
    if is_statement:
        is_guard = hints(test.method, GUARDING) or bool(words & {"relative", "prefix"})
        return Protection.ALLOWED if is_guard and "dir" not in words else Protection.NONE
    if words & _MATCHING:
        is_presence = "isset" in words and not _looks_up_in_a_table(file, test)
        return Protection.NONE if is_presence else _of_match(file, atom, listed)
    if (
        words <= _NEUTRAL | {"sync", "not", "or", "to", "os"}
        or called(file, test) in file.blob.vocabulary.files
    ):
        return Protection.NONE
    if not atom.holds and hints(test.method, _DENYING):
        return Protection.DENIED
    is_guard = hints(test.method, GUARDING) or not _is_compared_or_named(test)
    return Protection.ALLOWED if is_guard else Protection.NONE


def _looks_up_in_a_table(file: SourceFile, call: Node) -> bool:
    indexed = [argument for argument in call.arguments if argument.kind is Kind.INDEX]
    return any(not outside(origins(file, index.children[0])) for index in indexed)


def _of_comparison(file: SourceFile, atom: Condition) -> Protection:
    test = atom.test
    if test.text not in ("==", "!=", "in", "not in", "=~", "!~") or any(
        (side.kind is Kind.TEXT and not side.text)
        or side.text == "typeof"
        or side.kind is Kind.NUMBER
        for side in test.children
    ):
        return Protection.NONE
    left, right = test.children
    if test.text in ("in", "not in") and left.kind is Kind.TEXT and left.text.isidentifier():
        return Protection.NONE  # Whether a key is there.
    if test.text in ("==", "!=") and Kind.TEXT in (left.kind, right.kind):
        chosen = left if right.kind is Kind.TEXT else right
        if chosen.kind is Kind.CALL and chosen.method in ("gettype", "type"):
            return Protection.NONE
    matches = atom.holds == (test.text in ("==", "in", "=~"))
    return _of_match(file, atom, Protection.ALLOWED if matches else Protection.DENIED)


def _of_match(file: SourceFile, atom: Condition, listed: Protection) -> Protection:
    """Refusing a path that is ".." away from a root is containment, though it reads as denial."""
    if listed is Protection.DENIED and any(
        node.kind is Kind.CALL
        and {"relative", "relpath", "rel", "relativize"} & set(words_of(node.method))
        for node in feeding(file, atom.test)
    ):
        return Protection.ALLOWED
    return listed


def _prompts(file: SourceFile, test: Node) -> bool:
    prompts = file.blob.vocabulary.prompts
    # Scanln and read_line fill a variable that is then compared with the answer.
    if any(n.kind is Kind.TEXT and n.text.lower().strip() in ("y", "yes") for n in test.own()):
        return True
    return any(
        (node.kind is Kind.CALL and called(file, node) in prompts)
        or (node.kind is Kind.NAME and node.text == "gets")
        for node in feeding(file, test)
    ) and (test.kind is Kind.BINARY or (test.kind is Kind.CALL and _asks(file, test)))


def _asks(file: SourceFile, call: Node) -> bool:
    """A prompt that only supplied the target confirms nothing."""
    return (
        not set(words_of(call.method)) <= _NEUTRAL
        or called(file, call) in file.blob.vocabulary.prompts
    )


def _is_named_confirmation(test: Node, *, is_statement: bool) -> bool:
    if is_statement:
        name = test.method if test.kind is Kind.CALL else ""
        return hints(name, ("confirm", "approv", "consent")) or (
            hints(name, GUARDING) and hinted_in(test, CONFIRMING)
        )
    return test.kind is not Kind.SWITCH and hinted_in(test, CONFIRMING)


def _is_switch_or_token(
    file: SourceFile, test: Node, others: list[Origin], on_target: bool
) -> bool:
    """A value that only decides whether to go on, or that must equal one that is no literal."""
    if test.kind is Kind.BINARY or (test.kind is Kind.CALL and "equals" in words_of(test.method)):
        sides = (
            [test.receiver or test, *test.arguments] if test.kind is Kind.CALL else test.children
        )
        is_plain = all(
            side.kind in (Kind.NAME, Kind.MEMBER, Kind.INDEX, Kind.TEMPLATE) for side in sides
        )
        is_constant = any(
            all(origin.source is not Source.OUTSIDE for origin in origins(file, side))
            for side in sides
        )
        return (
            test.text in ("==", "!=", "")
            and is_plain
            and not is_constant
            and _only_tested(file, sides, others)
        )
    is_read = test.kind in (Kind.NAME, Kind.MEMBER, Kind.INDEX) or (
        test.kind is Kind.CALL and test.method in ("get", "fetch", "getenv")
    )
    return (
        is_read and not on_target and _only_tested(file, [test], others) and _may_be_boolean(others)
    )


def _may_be_boolean(found: list[Origin]) -> bool:
    written = [o.parameter.text.lower() for o in found if o.parameter and len(o.path) == 1]
    return all(not annotation or "bool" in annotation for annotation in written)


def _only_tested(file: SourceFile, sides: list[Node], others: list[Origin]) -> bool:
    """Say whether the function uses one of these values for nothing but its tests."""
    function = sides[0].enclosing(Kind.FUNCTION) or file.scopes.root
    for side in sides:
        if not set(origins(file, side)) & set(others):
            continue
        written = file.text(side)
        uses = [n for n in function.walk() if n.kind is side.kind and file.text(n) == written]
        if all(_is_tested_or_bound(use) for use in uses):
            return True
    return False


def _is_tested_or_bound(use: Node) -> bool:
    for holder in use.ancestors():
        if holder.kind in (Kind.IF, Kind.ASSERT, Kind.PARAMETER, Kind.DECLARE, Kind.ASSIGN):
            return holder.children[0] is use
        if holder.kind in (Kind.BLOCK, Kind.FUNCTION):
            return False
        use = holder
    return False
