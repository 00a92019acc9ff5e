"""A token: a value that the caller must repeat before an action goes ahead."""

from __future__ import annotations

from tiergate.analysis.flow.origins import OriginKind, outside
from tiergate.analysis.flow.parts import parts_of
from tiergate.analysis.safety.call_words import is_match
from tiergate.analysis.safety.guards import GuardCondition
from tiergate.analysis.safety.refusals import refuses
from tiergate.analysis.safety.target_values import READS, TargetValues, is_only_tested, other_inputs
from tiergate.analysis.words import REDEEMS_A_TOKEN
from tiergate.syntax.tree import Kind, Node


def is_token(guard: GuardCondition, target: TargetValues) -> bool:
    """An outside value that serves only to be compared with one that the program expects."""
    for given in other_inputs(guard, target) if must_match(guard) else ():
        expected = [operand for operand in guard.operands if operand is not given]
        is_as_given = given.kind in READS and not any(o.passed for o in guard.origins_of(given))
        is_expected = _is_secret(guard, expected) and not _is_a_root(guard, expected, target)
        if is_as_given and is_expected and is_only_tested(guard, given):
            return True
    return False


def must_match(guard: GuardCondition) -> bool:
    test = guard.test
    if test.kind is Kind.BINARY:
        return test.text in (("==", "in") if guard.holds else ("!=", "not in"))
    if test.kind is not Kind.CALL or not guard.holds:
        return False
    return is_match(guard.file, test) or test.method.lower() in REDEEMS_A_TOKEN


def _is_secret(guard: GuardCondition, expected: list[Node]) -> bool:
    """A secret is made at run time, or is a phrase to type. A plain word only picks a case."""
    found = guard.origins_of(*expected)
    texts = [origin.path[0] for origin in found if origin.kind is OriginKind.CONSTANT]
    if outside(found):
        return True
    if texts:
        is_phrase = len(texts) == 1 and (texts[0].isupper() or " " in texts[0])
        return is_phrase and _refuses_a_plain_value(guard)
    return any(node.kind is Kind.CALL for e in expected for node in parts_of(guard.file, e))


def _refuses_a_plain_value(guard: GuardCondition) -> bool:
    is_plain = all(o.kind in (Kind.NAME, Kind.TEXT) for o in guard.operands)
    return is_plain and guard.refusal is not None and refuses(guard.file, guard.refusal)


def _is_a_root(guard: GuardCondition, expected: list[Node], target: TargetValues) -> bool:
    """Comparing with the target's folder is an allowlist. Repeating the target confirms it."""
    test = guard.test
    is_equality = test.text in ("==", "!=") or (test.kind is Kind.CALL and "equal" in test.method)
    is_whole = all(e.kind is not Kind.CALL and e.text != "parent" for e in expected)
    direct = (origin for origin in guard.origins_of(*expected) if None not in origin.passed)
    has_the_target = any(origin.touches(part) for origin in direct for part in target.origins)
    return has_the_target and not (is_equality and is_whole)
