"""Which code in a test is an assertion, and what it looks at."""

from __future__ import annotations

from collections.abc import Iterator

from tiergate.analysis.calls import called
from tiergate.analysis.side import SourceFile
from tiergate.analysis.words import ASSERTS, FAILS_A_TEST, hints
from tiergate.syntax.tree import Kind, Node


def is_assertion(file: SourceFile, node: Node) -> bool:
    if node.kind is Kind.THROW:
        return node.enclosing(Kind.IF) is not None
    if node.kind is not Kind.CALL:
        return node.kind is Kind.ASSERT or (node.kind, node.text) == (Kind.MEMBER, "should")
    if any(hints(link.text, ASSERTS) for link in links_of(node)) and not _has_a_body(node):
        return True
    assertions = file.blob.vocabulary.assertions
    if node.receiver and f".{node.method}" in assertions:  # This spares a search for aliases.
        return True
    name = called(file, node)
    return name in assertions or hints(name.partition(".")[0], ("assert",))


def _has_a_body(call: Node) -> bool:
    """`should "work" do ... end` is a test, and no assertion."""
    return call.method == "should" and any(a.kind is Kind.FUNCTION for a in call.arguments[-1:])


def links_of(node: Node) -> Iterator[Node]:
    """Yield the members of a chain such as `expect(a).to.equal(b)`, and last its root."""
    while node.kind in (Kind.MEMBER, Kind.CALL):
        if node.kind is Kind.MEMBER:
            yield node
        node = node.owner if node.kind is Kind.MEMBER else node.callee
    yield node


def subject_of(assertion: Node) -> Node:
    """A statement that only fails the test looks at the condition that it stands under."""
    only_fails = assertion.kind is Kind.THROW or (
        assertion.kind is Kind.CALL and assertion.method.lower() in FAILS_A_TEST
    )
    branch = assertion.enclosing(Kind.IF) if only_fails else None
    return branch.condition if branch else assertion


def is_vacuous(subject: Node) -> bool:
    """`assert True` and `expect(true).toBe(true)` name nothing but the assertion itself."""
    names = (node for node in subject.own() if node.kind in (Kind.NAME, Kind.FUNCTION))
    has_a_literal = any(node.kind in (Kind.LITERAL, Kind.NUMBER) for node in subject.own())
    return has_a_literal and all(name.text.startswith(("assert", "expect")) for name in names)


def truth_of(condition: Node) -> bool | None:
    """Say whether a condition is always true or always false. None if it depends on something."""
    if condition.kind is Kind.NOT:
        inner = truth_of(condition.operand)
        return None if inner is None else not inner
    if condition.kind is Kind.BINARY and condition.text in ("&&", "||"):
        decisive, truths = condition.text == "||", set(map(truth_of, condition.children))
        return decisive if decisive in truths else None if None in truths else not decisive
    if condition.kind in (Kind.LITERAL, Kind.NUMBER):
        return condition.text not in ("false", "null", "0")
    return None
