"""All the code that goes into a value, whatever is done with it on the way.

Source is followed within its file. Test code also leads through fixtures, tables of cases and the
helpers of other test files. Those helpers are followed for one call at a time, so that what one
test gives a helper is not taken for what another gives it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from tiergate.analysis.calls import arguments_for, callers, function_named, imported_from, results
from tiergate.analysis.flow import steps
from tiergate.analysis.scopes import Binding, Variable
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.test_files import is_test_code, support_files
from tiergate.analysis.uses import use_at
from tiergate.languages.idioms import Verb
from tiergate.model import Role
from tiergate.syntax.budget import BUDGET, OutOfBudgetError
from tiergate.syntax.tree import Kind, Node, Trait

_Part = TypeVar("_Part")


class Value(NamedTuple):
    """An expression, and the calls through which its function was entered."""

    file: SourceFile
    node: Node
    stack: steps.Stack = ()

    def at(self, node: Node) -> Value:
        return Value(self.file, node, self.stack)


def walk_back(start: _Part, sources: Callable[[_Part], Iterable[_Part]]) -> Iterator[_Part]:
    """Yield a value, its sources, their sources and so on, each once and depth first."""
    if BUDGET.left < 0:
        raise OutOfBudgetError
    seen, pending = {start}, [start]
    try:
        while pending:
            yield (part := pending.pop())
            if new := [source for source in sources(part) if source not in seen]:
                seen.update(new)
                pending += reversed(dict.fromkeys(new))
    finally:
        BUDGET.left -= len(seen)


def parts_of(
    file: SourceFile, start: Node, follows: Callable[[Node], bool] = lambda call: True
) -> Iterator[Node]:
    """Yield the nodes of a file that go into a value. `follows` says which calls to look into."""

    def sources(value: Value) -> Iterable[Value]:
        return () if value.node.kind is Kind.CALL and not follows(value.node) else sources_of(value)

    return (part.node for part in walk_back(Value(file, start), sources) if part.file is file)


def parts_where(
    file: SourceFile, start: Node, is_wanted: Callable[[SourceFile, Node], bool]
) -> set[Node]:
    """Filter `parts_of`. Values share most of their parts, so each is followed once for all."""
    known, first = _wanted_parts(file, is_wanted), Value(file, start)
    users: dict[Value, list[Value]] = defaultdict(list)

    def new_sources(value: Value) -> list[Value]:
        sources = [] if value in known else list(sources_of(value))
        for source in sources:
            users[source].append(value)
        return sources

    found = {
        part: known[part] if part in known else _itself_if(file, part, is_wanted)
        for part in walk_back(first, new_sources)
    }
    pending = [(part, node) for part, nodes in found.items() for node in nodes]
    for part, node in pending:
        for user in users[part]:
            if node not in found[user]:
                found[user].add(node)
                pending.append((user, node))
    known.update(found)
    return known[first]


@remembered
def _wanted_parts(file: SourceFile, is_wanted: Hashable) -> dict[Value, set[Node]]:
    return {}


def _itself_if(
    file: SourceFile, part: Value, is_wanted: Callable[[SourceFile, Node], bool]
) -> set[Node]:
    return {part.node} if part.file is file and is_wanted(file, part.node) else set()


def local_parts_of(file: SourceFile, start: Node) -> Iterator[Node]:
    """Like `parts_of`, but stop at the parameters of a named function."""

    def sources(value: Value) -> Iterable[Value]:
        is_a_name = value.node.kind is Kind.NAME
        bindings = steps.assignments(file, value.node) if is_a_name and value.file is file else []
        is_given = (
            b.at.kind is Kind.PARAMETER and b.at.parent and b.at.parent.text for b in bindings
        )
        return () if bindings and all(is_given) else sources_of(value)

    return (part.node for part in walk_back(Value(file, start), sources) if part.file is file)


def sources_of(value: Value) -> Iterable[Value]:
    """Return the values that one is made of, one step back."""
    file, node, _ = value
    if node.kind in (Kind.NAME, Kind.MEMBER):
        bindings = steps.assignments(file, node)
        return _of_variable(value, bindings) if bindings else _of_undeclared(value)
    if node.kind is Kind.FUNCTION:
        return map(value.at, reversed(_outputs(file, node)))
    if node.kind is Kind.CALL and (helper := enter_test_helper(value)):
        return [helper]
    return () if node.kind is Kind.CLASS else map(value.at, node.children)


def enter_test_helper(call: Value) -> Value | None:
    """Return the test helper that a call in a test runs, with the call on its stack."""
    file, node, stack = call
    may_enter = len(stack) < steps.MAX_FRAMES and is_test_code(file, node)
    may_enter = may_enter and steps.may_call_test_code(file, node)
    helper = steps.function_called_by_test(file, node) if may_enter else None
    if helper is None or not is_test_code(*helper):
        return None
    return Value(*helper, (*stack, steps.Frame(file, node, helper)))


def _of_variable(use: Value, bindings: list[Binding]) -> Iterator[Value]:
    file, node, _ = use
    variable, in_a_test = file.scopes.variable(node), is_test_code(file, node)
    if not (variable and variable.scope.kind is Kind.FUNCTION):
        use = Value(file, node)  # A field or a global is the same for every call.
    for at, value, _ in reversed(bindings):
        if at.kind is Kind.PARAMETER and at.parent:
            yield from _of_parameter(use.at(at), at.parent, node.text)
        elif value and not (in_a_test and _is_an_error(file, at, node.text)):
            yield use.at(value)
    if variable and in_a_test:
        yield from map(use.at, _collected(file, variable))


def _is_an_error(file: SourceFile, binder: Node, name: str) -> bool:
    """Say whether the name is the `err` of `text, err := read()`."""
    is_assigned = binder.kind in (Kind.DECLARE, Kind.ASSIGN) and binder.text != "in"
    names = binder.target.children if is_assigned and file.blob.syntax.errors_are_values else []
    return len(names) > 1 and names[-1].text == name


@remembered
def _collected(file: SourceFile, variable: Variable) -> list[Node]:
    """A list of offenders depends on its items, and on the conditions that chose them."""
    found: list[Node] = []
    for use in (use_at(file, mention) for mention in file.scopes.namesakes(variable)):
        if use.verb in (Verb.APPEND, Verb.UPDATE) and file.scopes.variable(use.node) == variable:
            found += use.operands
            found += (holder.condition for holder in use.node.ancestors() if holder.kind is Kind.IF)
    return found


def _of_parameter(parameter: Value, function: Node, name: str) -> Iterator[Value]:
    """It holds the argument of the call that was entered, or else that of any caller."""
    file, node, stack = parameter
    for depth, frame in reversed(list(enumerate(stack))):
        if frame.helper.function is function:
            yield from (
                Value(frame.file, a, stack[:depth]) for a in arguments_for(node, frame.call)
            )
            return
    if is_test_code(file, node):
        yield from _given_by_the_runner(parameter, function, name)
    elif function.parent and function.parent.kind is Kind.CALL and function.parent.receiver:
        yield parameter.at(function.parent.callee)  # A callback is given a part of this object.
    yield from _given_by_callers(file, node, function)


@remembered
def _given_by_callers(file: SourceFile, parameter: Node, function: Node) -> list[Value]:
    calls = reversed(callers(file, function))
    return [Value(file, given) for call in calls for given in arguments_for(parameter, call)]


def _given_by_the_runner(parameter: Value, test: Node, name: str) -> Iterator[Value]:
    """Yield the rows of a decorator's table, what a callback's call works on, and fixtures."""
    file, call = parameter.file, test.parent
    for decorator in test.decorators:
        columns = (part.text for part in decorator.own() if part.kind is Kind.TEXT)
        if any(name in text.replace(",", " ").split() for text in columns):
            yield from map(parameter.at, decorator.arguments[1:])
    if call and call.kind is Kind.CALL:
        others = () if call.callee.kind is Kind.CALL else call.arguments  # `each(rows)(title, f)`
        yield from (parameter.at(n) for n in (call.callee, *others) if n.kind is not Kind.FUNCTION)
    if file.blob.vocabulary.injects_fixtures:
        holder = test.enclosing(Kind.CLASS)
        if holder and (method := function_named(file, holder, name)):
            yield Value(file, method)
        yield from (Value(*f) for f in steps.functions_named(name, (file, *support_files(file))))


def _of_undeclared(name: Value) -> Iterator[Value]:
    """Where a call needs no brackets, a bare name can be a method or a `let(:name)` block."""
    file, node, _ = name
    yield from map(name.at, node.children)
    target = imported_from(file, node)[0] if is_test_code(file, node) else None
    if target and file.side.roles.of(target.module) is Role.TEST:
        yield from (Value(*found) for found in steps.imported_values(file, node))
    elif node.kind is Kind.NAME and file.blob.syntax.calls_without_brackets:
        blocks = (found for found in node.ancestors() if found.kind in (Kind.BLOCK, Kind.CLASS))
        named = (_named_in(file, block).get(node.text) for block in blocks)
        if found := next(filter(None, named), None) or file.blob.functions.get(node.text):
            yield Value(file, found)


@remembered
def _named_in(file: SourceFile, block: Node) -> dict[str, Node]:
    """Return the methods, constants and `let(:name) { ... }` blocks that a block defines."""
    named = {node.text: node for node in block.children if node.kind is Kind.FUNCTION}
    for node in block.children:
        if node.kind is Kind.ASSIGN:
            named[node.target.text] = node.value
        elif node.kind is Kind.CALL and node.method.startswith(("let", "subject")):
            named |= {a.text or node.method: node.arguments[-1] for a in node.arguments[:1]}
    return named


@remembered
def _outputs(file: SourceFile, function: Node) -> list[Node]:
    """Return what a function returns or yields."""
    nodes = function.own() if file.scopes.holds(function, b"yield") else ()
    yields = (n for n in nodes if n.trait is Trait.YIELDED)
    return [*results(file, function), *yields]
