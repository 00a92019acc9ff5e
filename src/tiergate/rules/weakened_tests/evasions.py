"""New ways out of a test, which let it pass just when its assertion would fail."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tiergate.analysis.flow.steps import assignments
from tiergate.analysis.identity import Sides
from tiergate.analysis.side import SourceFile
from tiergate.analysis.testing.discovery import Test
from tiergate.analysis.testing.skips import is_a_skip
from tiergate.rules.weakened_tests.asserted_values import values_in
from tiergate.rules.weakened_tests.demands import spelling
from tiergate.rules.weakened_tests.expectations import BINDERS, Expectation, live
from tiergate.syntax.tree import Kind, Node, TryStatement

_Kept = Sequence[Sides[Expectation]]


def evasion(old: Test, new: Test, kept: _Kept) -> tuple[Node, Node] | None:
    """Return an old assertion, and the condition or handler that now keeps the test from it."""
    return _by_a_branch(old, new, kept) or _after_a_failure(old, new, kept)


def _by_a_branch(old: Test, new: Test, kept: _Kept) -> tuple[Node, Node] | None:
    """As in `if result is None: return`."""
    file = new.file
    known = {spelling(old.file, guard.condition) for guard in branches_of(old)}
    for branch in branches_of(new):
        if spelling(file, branch.condition) in known:
            continue
        values = (part for part in values_in([branch.condition]) if not _is_a_module(file, part))
        tested = {spelling(file, part) for part in values}
        about = [
            found
            for found in live(new)
            if any(spelling(file, part) in tested for part in values_in(found.demand.operands))
        ]
        if not about or about[0].node.start <= branch.condition.start:
            continue  # It was asserted first, and the branch only narrows its type.
        for was, now in kept:
            is_about_it = now in about and not _is_rebound(file, tested, branch, now.node)
            if is_about_it and _is_bypassed(new, now, branch):
                return was.node, branch.condition
    return None


def _is_bypassed(test: Test, assertion: Expectation, branch: Node) -> bool:
    then = branch.then
    if branch.otherwise or branch.enclosing(Kind.FUNCTION) is not test.node:
        return False
    return then in (assertion.node, *assertion.node.ancestors()) or _gives_up(test, then)


def _after_a_failure(old: Test, new: Test, kept: _Kept) -> tuple[Node, Node] | None:
    """The test now returns or skips if the step whose result it asserts on fails."""
    exits = list(_exits_on_failure(new))
    known = {names for _, names in _exits_on_failure(old)} if exits else set()
    for handler, names in exits:
        for was, now in kept if names not in known else ():
            is_later = now.node.start > handler.start
            if is_later and any(value.text in names for value in values_in(now.demand.operands)):
                return was.node, handler
    return None


def _is_a_module(file: SourceFile, value: Node) -> bool:
    return value.kind is Kind.NAME and value.text in file.aliases


def branches_of(test: Test) -> Iterator[Node]:
    return (node for node in test.node.walk() if node.kind is Kind.IF)


def _gives_up(test: Test, block: Node) -> bool:
    """It ends by returning or skipping, and asserts nothing."""
    last = block.last if block.kind is Kind.BLOCK else block
    leaves = last is not None and (last.kind is Kind.RETURN or is_a_skip(test.file, last))
    return leaves and not any(block in (e.node, *e.node.ancestors()) for e in live(test))


def _exits_on_failure(test: Test) -> Iterator[tuple[Node, frozenset[str]]]:
    """Yield each handler that gives up on any error, with the variables that its step sets."""
    for handler, block, step in _handlers(test):
        if _gives_up(test, block):
            targets = (node.target for node in step.own() if node.kind in BINDERS)
            names = {name.text for part in targets for name in part.own() if name.kind is Kind.NAME}
            error = {handler.left.text} if handler.kind is Kind.BINARY else set()
            yield handler, frozenset(names - error)


def _handlers(test: Test) -> Iterator[tuple[Node, Node, Node]]:
    """Yield what to show of each, its body, and the code that it guards."""
    errors_are_values = test.file.blob.syntax.errors_are_values
    for node in test.node.own():
        if isinstance(node, TryStatement):
            yield from ((c, c.body, node.body) for c in node.catches if c.catches_everything)
        elif node.kind is Kind.BLOCK and errors_are_values:
            for step, branch in pairwise(node.children):
                if branch.kind is Kind.IF and step.kind in BINDERS and step.target.children[1:]:
                    error, parts = step.target.children[-1].text, branch.condition.own()
                    if [part.text for part in parts] == ["!=", error, "null"]:
                        yield branch.condition, branch.then, step


def _is_rebound(file: SourceFile, tested: set[str], branch: Node, assertion: Node) -> bool:
    """Go's `err` holds another error after each step."""
    names = (n for n in assertion.own() if n.kind is Kind.NAME and n.text in tested)
    bindings = (binding for name in names for binding in assignments(file, name))
    return any(binding.at.start > branch.span[1] for binding in bindings)
