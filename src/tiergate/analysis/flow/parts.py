"""All the code that goes into a value, whatever is done with it on the way."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from tiergate.analysis.calls import arguments_for, callers, function_named, results
from tiergate.analysis.flow.steps import Stack, assignments
from tiergate.analysis.scopes import Binding
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node, Trait

_Part = TypeVar("_Part")


class Value(NamedTuple):
    """An expression, and the calls through which its function was entered."""

    file: SourceFile
    node: Node
    stack: Stack = ()

    def at(self, node: Node) -> Value:
        return Value(self.file, node, self.stack)


def walk_back(start: _Part, sources: Callable[[_Part], Iterable[_Part]]) -> Iterator[_Part]:
    """Yield a value, its sources, their sources and so on, each once and depth first."""
    seen, pending = {start}, [start]
    while pending:
        yield (part := pending.pop())
        new = [source for source in dict.fromkeys(sources(part)) if source not in seen]
        seen.update(new)
        pending += reversed(new)


def parts_of(
    file: SourceFile, start: Node, follows: Callable[[Node], bool] = lambda call: True
) -> Iterator[Node]:
    """Yield the nodes of a file that go into a value. `follows` says which calls to look into."""

    def sources(value: Value) -> list[Value]:
        is_opaque = value.node.kind is Kind.CALL and not follows(value.node)
        return [] if is_opaque else _FILE_FLOW.sources(value)

    return (part.node for part in walk_back(Value(file, start), sources))


class Flow:
    """Gives the direct sources of a value within its file. A subclass can add further sources."""

    def sources(self, value: Value) -> list[Value]:
        return _sources(value.file, self, value)

    def find_sources(self, value: Value) -> Iterator[Value]:
        file, node, _ = value
        if node.kind is Kind.FUNCTION:
            yield from map(value.at, reversed(_outputs(file, node)))
        elif node.kind is Kind.CALL:
            yield from self.of_call(value)
        elif bindings := assignments(file, node):
            yield from self.of_variable(value, bindings)
        elif node.kind is not Kind.CLASS:
            yield from map(value.at, node.children)
            yield from self.of_undeclared(value) if node.kind in (Kind.NAME, Kind.MEMBER) else ()

    def of_call(self, call: Value) -> Iterator[Value]:
        return map(call.at, call.node.children)

    def of_variable(self, use: Value, bindings: list[Binding]) -> Iterator[Value]:
        for at, value, _ in reversed(bindings):
            # A field or a global has the same values, whichever call reads it.
            place = Value(use.file, at, use.stack if _is_local(use) else ())
            if at.kind is Kind.PARAMETER:
                yield from self.of_parameter(place, use.node.text)
            elif value:
                yield place.at(value)

    def of_parameter(self, parameter: Value, name: str) -> Iterable[Value]:
        """It holds the argument of the call that was entered, or else that of any caller."""
        for depth, frame in reversed(list(enumerate(parameter.stack))):
            if (given := frame.arguments_for(parameter.node)) is not None:
                return [Value(frame.file, node, parameter.stack[:depth]) for node in given]
        function = parameter.node.parent
        return self.of_any_caller(parameter, function, name) if function else ()

    def of_any_caller(self, parameter: Value, function: Node, name: str) -> Iterator[Value]:
        """A callback's parameter comes from the object whose method takes the callback."""
        file, node, _ = parameter
        if function.parent and function.parent.kind is Kind.CALL and function.parent.receiver:
            yield parameter.at(function.parent.callee)
        for call in reversed(callers(file, function)):
            yield from (Value(file, given) for given in arguments_for(node, call))

    def of_undeclared(self, name: Value) -> Iterator[Value]:
        """Where a call needs no brackets, a bare name can be a method or a `let(:name)` block."""
        file, node, _ = name
        if node.kind is Kind.NAME and file.blob.syntax.calls_without_brackets:
            blocks = (found for found in node.ancestors() if found.kind in (Kind.BLOCK, Kind.CLASS))
            named = (_named_in(file, block).get(node.text) for block in blocks)
            if found := next(filter(None, named), None) or _method(file, node.text):
                yield Value(file, found)


_FILE_FLOW = Flow()


@remembered
def _sources(file: SourceFile, flow: Flow, value: Value) -> list[Value]:
    return list(flow.find_sources(value))


def _is_local(use: Value) -> bool:
    variable = use.file.scopes.variable(use.node)
    return variable is not None and variable.scope.kind is Kind.FUNCTION


def _outputs(file: SourceFile, function: Node) -> list[Node]:
    """Return what a function returns or yields."""
    nodes = function.own() if file.scopes.holds(function, b"yield") else ()
    yields = (n for n in nodes if n.trait is Trait.YIELDED)
    return [*results(file, function), *yields]


@remembered
def _method(file: SourceFile, name: str) -> Node | None:
    return function_named(file, file.scopes.root, name)


@remembered
def _named_in(file: SourceFile, block: Node) -> dict[str, Node]:
    """Return the methods, constants and `let(:name) { ... }` blocks that a block defines."""
    named: dict[str, Node] = {}
    for statement in block.children:
        if statement.kind is Kind.FUNCTION:
            named[statement.text] = statement
        elif statement.kind is Kind.ASSIGN:
            named[statement.target.text] = statement.value
        elif statement.kind is Kind.CALL and statement.method.startswith(("let", "subject")):
            for given in statement.arguments[:1]:
                named[given.text or statement.method] = statement.arguments[-1]
    return named
