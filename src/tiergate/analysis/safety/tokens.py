"""A token: a value that the caller must repeat before an action goes ahead."""

from __future__ import annotations

from tiergate.analysis.flow import feeding
from tiergate.analysis.origins import Source, outside
from tiergate.analysis.safety.call_words import is_match
from tiergate.analysis.safety.demands import Demand
from tiergate.analysis.safety.refusals import refuses
from tiergate.analysis.safety.subject import READS, Subject, is_only_tested, side_values
from tiergate.analysis.words import REDEEMS_A_TOKEN
from tiergate.syntax.tree import Kind, Node


def is_token(demand: Demand, subject: Subject) -> bool:
    """An outside value that serves only to be compared with one that the program expects."""
    for given in side_values(demand, subject) if must_match(demand) else ():
        expected = [operand for operand in demand.operands if operand is not given]
        is_as_given = given.kind in READS and not any(o.passed for o in demand.origins_of(given))
        is_expected = _is_secret(demand, expected) and not _is_a_root(demand, expected, subject)
        if is_as_given and is_expected and is_only_tested(demand, given):
            return True
    return False


def must_match(demand: Demand) -> bool:
    test = demand.test
    if test.kind is Kind.BINARY:
        return test.text in (("==", "in") if demand.holds else ("!=", "not in"))
    if test.kind is not Kind.CALL or not demand.holds:
        return False
    return is_match(demand.file, test) or test.method.lower() in REDEEMS_A_TOKEN


def _is_secret(demand: Demand, expected: list[Node]) -> bool:
    """It is made at run time, or a phrase to type. A plain word or a member picks a case."""
    found = demand.origins_of(*expected)
    texts = [origin.path[0] for origin in found if origin.source is Source.CONSTANT]
    if outside(found):
        return True
    if texts:
        is_phrase = len(texts) == 1 and (texts[0].isupper() or " " in texts[0])
        return is_phrase and _refuses_a_plain_value(demand)
    return any(node.kind is Kind.CALL for e in expected for node in feeding(demand.file, e))


def _refuses_a_plain_value(demand: Demand) -> bool:
    is_plain = all(o.kind in (Kind.NAME, Kind.TEXT) for o in demand.operands)
    return is_plain and demand.refusal is not None and refuses(demand.file, demand.refusal)


def _is_a_root(demand: Demand, expected: list[Node], subject: Subject) -> bool:
    """A value that holds the target or its parent allows it. One that repeats it confirms."""
    test = demand.test
    is_equality = test.text in ("==", "!=") or (test.kind is Kind.CALL and "equal" in test.method)
    is_whole = all(e.kind is not Kind.CALL and e.text != "parent" for e in expected)
    direct = (origin for origin in demand.origins_of(*expected) if None not in origin.passed)
    has_the_target = any(origin.touches(part) for origin in direct for part in subject.origins)
    return has_the_target and not (is_equality and is_whole)
