"""The checks that a function makes of its parameters."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from tiergate.analysis.calls import called, results
from tiergate.analysis.flow.library import is_iteration, passes_value_on
from tiergate.analysis.flow.parts import walk_back
from tiergate.analysis.flow.steps import helper_called, reaching
from tiergate.analysis.safety.call_words import is_match, is_named_a_guard, is_probe
from tiergate.analysis.safety.conditions import Condition, conditions_in, exit_of
from tiergate.analysis.safety.refusals import can_refuse, is_denial, refuses
from tiergate.analysis.safety.simple_tests import simple_tests
from tiergate.analysis.scopes import Binding
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.sites import shape_of
from tiergate.analysis.words import COLLECTS, COMPARES_SETS, words_of
from tiergate.syntax.tree import Kind, Node

_OPPOSITES = {"!=": "==", "not in": "in", ">=": "<", "<=": ">"}
_MAX_HELPER_DEPTH = 2
_AWAIT_AFTER = re.compile(rb"\s*\.await\b")


class Check(NamedTuple):
    """One simple test of a parameter, or one call of a guard."""

    test: Node
    parameters: frozenset[str]
    is_guard_call: bool

    @property
    def shape(self) -> Hashable:
        return shape_of_test(self.test)


def shape_of_test(test: Node) -> Hashable:
    """Return a key that a test shares with its opposite."""
    if test.kind is Kind.SWITCH:
        return Kind.SWITCH
    if test.kind is Kind.BINARY:
        return _OPPOSITES.get(test.text, test.text), *map(shape_of, test.children)
    # A shape leaves names out, but the calls of two different guards are two checks.
    return (test.method, shape_of(test)) if test.kind is Kind.CALL else shape_of(test)


@remembered
def tests_in(file: SourceFile, function: Node) -> list[Condition]:
    """The simple tests on which a function leaves early, and the calls that may refuse."""
    leaving = (node for node in function.own() if _is_branch(node) and exit_of(file, node))
    blocks = (function.body, *leaving)
    conditions = [c for block in blocks for c in conditions_in(file, block)]
    conditions += _final_answers(file, function)
    return [
        simple
        for condition in dict.fromkeys(conditions)
        for simple in simple_tests(file, condition)
    ]


def _is_branch(node: Node) -> bool:
    return node.kind is Kind.BLOCK and node.parent is not None and node.parent.kind is Kind.IF


def _final_answers(file: SourceFile, function: Node) -> Iterator[Condition]:
    """`if (bad) Err(..) else ..`, where a function's last value is its answer."""
    for value in results(file, function):
        branches = value.branches if value.kind is Kind.IF else []
        for position, branch in enumerate(branches):
            if branch.kind is not Kind.IF and is_denial(file, branch):
                yield Condition(value.condition, position > 0, branch)


def is_refusing(file: SourceFile, test: Condition) -> bool:
    if test.holds is None:
        return test.test.kind is Kind.CALL and is_guard_call(file, test.test)
    return test.refusal is not None and refuses(file, test.refusal)


def as_check(file: SourceFile, function: Node, test: Node) -> Check | None:
    """Describe a test as a check, if it is about a parameter and not about how some work went."""
    parameters = frozenset(_parameters_in(file, function, test))
    if not parameters:
        return None
    return Check(test, parameters, test.kind is Kind.CALL and is_guard_call(file, test))


def _parameters_in(file: SourceFile, function: Node, test: Node) -> Iterator[str]:
    """Yield the parameters that a test depends on, other than through the result of some work."""

    def bindings_of(node: Node) -> list[Binding]:
        return reaching(file, node) if node.kind is Kind.NAME else []

    def sources(node: Node) -> Iterator[Node]:
        if node.kind is not Kind.CALL or not _is_work(file, node):
            yield from node.children
        for at, value, _ in bindings_of(node):
            is_own_parameter = at in function.parameters
            is_local = not is_own_parameter and function in at.ancestors()
            if value and value.kind is not Kind.FUNCTION and is_local:
                yield from (value, *_reasons_to_collect(file, node))

    for part in walk_back(test.subject if test.kind is Kind.SWITCH else test, sources):
        if any(binding.at in function.parameters for binding in bindings_of(part)):
            yield part.text


def _reasons_to_collect(file: SourceFile, collection: Node) -> Iterator[Node]:
    """`if (test) missing.push(name)` makes the list depend on the test."""
    variable = file.scopes.variable(collection)
    for mention in file.scopes.mentions(variable) if variable else ():
        branch, holder = mention.enclosing(Kind.IF), mention.parent
        if branch and holder and _is_collecting(holder):
            yield branch.condition


def _is_collecting(holder: Node) -> bool:
    if holder.kind is Kind.CALL:
        return holder.method in COLLECTS
    return holder.is_callee and holder.text in COLLECTS


def _is_work(file: SourceFile, call: Node) -> bool:
    if call.arguments and _is_awaited(file, call) and not is_named_a_guard(call.method):
        return not (is_probe(file, call) or called(file, call) in file.blob.vocabulary.carrying)
    if helper := helper_called(file, call):
        return not _only_examines(*helper)
    return _has_effects(file, call) or (_is_kept(call) and not _only_looks(file, call))


def _is_awaited(file: SourceFile, call: Node) -> bool:
    source, (start, end) = file.blob.source, call.span
    return source.endswith(b"await ", 0, start) or bool(_AWAIT_AFTER.match(source, end))


def _is_kept(call: Node) -> bool:
    """Say whether a variable is given its result, or what a chain of calls makes of that."""
    holder = call.parent
    while holder and holder.is_callee and holder.parent:
        holder = holder.parent.parent
    if holder and holder.kind is Kind.SWITCH:  # `let a = match work() { Ok(a) => a, ... }`
        holder = holder.parent
    return holder is not None and holder.kind in (Kind.DECLARE, Kind.ASSIGN)


def _only_looks(file: SourceFile, call: Node) -> bool:
    return (
        is_named_a_guard(call.method)
        or not COMPARES_SETS.isdisjoint(words_of(call.method))
        or is_iteration(call)
        or any(test(file, call) for test in (passes_value_on, is_match, is_probe))
    )


def _has_effects(file: SourceFile, call: Node) -> bool:
    name, names = called(file, call), file.blob.vocabulary
    if name in names.files:
        return not is_probe(file, call) and not passes_value_on(file, call)
    effects = (
        names.network,
        names.database,
        names.shells,
        names.processes,
        names.recursive_deletes,
    )
    return any(name in some for some in effects)


@remembered
def _only_examines(file: SourceFile, function: Node, depth: int = 0) -> bool:
    """Say whether a function has no effect other than its result or its refusal."""
    for node in function.walk():
        if node.kind is Kind.ASSIGN and node.target.kind is Kind.MEMBER:
            return False
        if node.kind is Kind.CALL and _acts(file, node, depth):
            return False
    return True


def _acts(file: SourceFile, call: Node, depth: int) -> bool:
    if _has_effects(file, call):
        return True
    helper = helper_called(file, call) if depth < _MAX_HELPER_DEPTH else None
    return helper is not None and not _only_examines(*helper, depth + 1)


def is_guard_call(file: SourceFile, call: Node) -> bool:
    """A call of a function that does nothing but refuse, or of a library's that says it checks."""
    if not call.arguments:
        return False
    if helper := helper_called(file, call):
        return can_refuse(*helper) and _only_examines(*helper)
    return is_named_a_guard(call.method) and not _has_effects(file, call)
