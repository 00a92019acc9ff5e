"""Whether a test can fail at all."""

from __future__ import annotations

from itertools import chain

from tiergate.analysis.testing.discovery import Test, subtests_of
from tiergate.rules.weakened_tests.demands import is_constant
from tiergate.rules.weakened_tests.expectations import (
    Expectation,
    Obstacle,
    asserting_helpers,
    expectations,
    has_a_live_assertion,
    is_idle,
)
from tiergate.syntax.tree import Kind, Node


def cannot_fail(test: Test) -> Node | None:
    """Return the code that shows it. To run code with no assertion tests that it does not throw."""
    file, node = test.file, test.node
    if node.kind is not Kind.FUNCTION:
        return None
    if any(has_a_live_assertion(file, each.node) for each in (*subtests_of(file, node), test)):
        return None
    found = expectations(file, node)
    if any(each.obstacle is None for each in found):
        return None
    if not found:
        return node if _does_nothing(test) else None
    if asserting_helpers(file, node) or _only_notes_that_it_ran(test, found):
        return None
    return found[0].cause


def _does_nothing(test: Test) -> bool:
    """An empty test still tests its fixtures, an import, or the start of its class's framework."""
    file, node = test.file, test.node
    holder = node.enclosing(Kind.CLASS)
    has_fixtures = file.blob.vocabulary.injects_fixtures and any(
        not file.scopes.is_self(parameter.pattern) for parameter in node.parameters
    )
    imports = any(node.line <= statement.line <= node.end_line for statement in file.blob.imports)
    if has_fixtures or imports or (holder and holder.decorators) or not node.has_body:
        return False
    statements = node.body.children if node.body.kind is Kind.BLOCK else [node.body]
    calls = (
        part for statement in statements for part in statement.walk() if part.kind is Kind.CALL
    )
    return all(is_idle(file, part) for part in chain(statements, calls))


def _only_notes_that_it_ran(test: Test, found: list[Expectation]) -> bool:
    """`start(); assert True` is a way to write a test with no assertion."""
    if not all(
        each.obstacle is Obstacle.VACUOUS and all(map(is_constant, each.demand.operands))
        for each in found
    ):
        return False
    assertions = {each.node for each in found}
    return any(
        part.kind is Kind.CALL and part not in assertions and not is_idle(test.file, part)
        for block in test.node.walk()
        if block.kind is Kind.BLOCK
        for part in block.children
    )
