"""The data flow of test code, which also leads through helpers, fixtures and tables of cases.

A helper is followed for one call at a time, so reading a fixture is not mistaken for reading
source because another test gives the same helper a source file.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tiergate.analysis.calls import Definition, definition, imported_from
from tiergate.analysis.flow.parts import Flow, Value
from tiergate.analysis.flow.steps import Frame, imported_values, top_level_values
from tiergate.analysis.scopes import Binding, Variable
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.test_files import is_test_code, siblings, support_files
from tiergate.analysis.uses import use_at
from tiergate.languages.idioms import Verb
from tiergate.model import Role
from tiergate.syntax.tree import Kind, Node

_MAX_HELPER_DEPTH = 3


class _TestFlow(Flow):
    def of_call(self, call: Value) -> Iterator[Value]:
        helper = enter_helper(call)
        return iter([helper]) if helper else super().of_call(call)

    def of_variable(self, use: Value, bindings: list[Binding]) -> Iterator[Value]:
        file, node, _ = use
        yield from super().of_variable(use, [b for b in bindings if not _is_an_error(use, b)])
        if variable := file.scopes.variable(node):
            stack = use.stack if variable.scope.kind is Kind.FUNCTION else ()
            yield from (Value(file, found, stack) for found in _collected(file, variable))

    def of_any_caller(self, parameter: Value, function: Node, name: str) -> Iterator[Value]:
        yield from super().of_any_caller(parameter, function, name)
        yield from map(parameter.at, _given_by_the_runner(function, name))
        if parameter.file.blob.vocabulary.injects_fixtures:
            yield from _fixtures(parameter.file, function, name)

    def of_undeclared(self, name: Value) -> Iterator[Value]:
        target, _ = imported_from(name.file, name.node)
        if target and name.file.side.roles.of(target.module) is Role.TEST:
            return (Value(*found) for found in imported_values(name.file, name.node))
        return super().of_undeclared(name)


sources_in_tests = _TestFlow().sources


@remembered
def function_called(file: SourceFile, call: Node) -> Definition | None:
    """Find a call's function, also in the test files that share a package with this one."""
    others = siblings(file) if call.callee.kind is Kind.NAME else ()
    return definition(file, call.callee) or next(_functions(others, call.callee.text), None)


def enter_helper(call: Value) -> Value | None:
    """Return the test helper that a call runs, with the call on its stack."""
    file, node, stack = call
    helper = function_called(file, node) if len(stack) < _MAX_HELPER_DEPTH else None
    if helper is None or not is_test_code(*helper):
        return None
    return Value(*helper, (*stack, Frame(file, node, helper)))


@remembered
def _collected(file: SourceFile, variable: Variable) -> list[Node]:
    """A list of offenders depends on its items, and on the conditions that chose them."""
    found: list[Node] = []
    for mention in file.scopes.mentions(variable):
        use = use_at(file, mention)
        if use.verb in (Verb.APPEND, Verb.UPDATE):
            found += use.operands
            found += (holder.condition for holder in mention.ancestors() if holder.kind is Kind.IF)
    return found


def _is_an_error(use: Value, binding: Binding) -> bool:
    """Say whether the name is the `err` of `text, err := read()`."""
    at = binding.at
    if at.kind not in (Kind.DECLARE, Kind.ASSIGN) or at.text == "in":
        return False
    names = [name.text for name in at.target.children]
    return use.file.blob.syntax.errors_are_values and len(names) > 1 and names[-1] == use.node.text


def _given_by_the_runner(function: Node, name: str) -> Iterator[Node]:
    """Yield the rows of a decorator's table, or what the call that takes a callback works on."""
    for decorator in function.decorators:
        columns = (part.text for part in decorator.own() if part.kind is Kind.TEXT)
        if any(name in text.replace(",", " ").split() for text in columns):
            yield from decorator.arguments[1:]
    if (call := function.parent) and call.kind is Kind.CALL:
        yield call.callee
        if call.callee.kind is not Kind.CALL:  # After `each(rows)` comes only a title.
            yield from (given for given in call.arguments if given.kind is not Kind.FUNCTION)


def _fixtures(file: SourceFile, user: Node, name: str) -> Iterator[Value]:
    holder = user.enclosing(Kind.CLASS)
    methods = file.scopes.declared(holder).get(name, ()) if holder else ()
    yield from (Value(file, method.at) for method in methods if method.at.kind is Kind.FUNCTION)
    yield from (Value(*found) for found in _functions((file, *support_files(file)), name))


def _functions(files: Iterable[SourceFile], name: str) -> Iterator[Definition]:
    for file in files:
        values = top_level_values(file, name)
        yield from (Definition(file, value) for value in values if value.kind is Kind.FUNCTION)
