"""What goes into a value in a test: through locals, helpers, fixtures and tables of cases.

A helper is followed for one call at a time, so reading a fixture is not mistaken for reading
source because another test gives the same helper a source file.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from tiergate.analysis.calls import (
    Definition,
    arguments_for,
    callers,
    definition,
    imported_from,
    results,
)
from tiergate.analysis.outline import count_between
from tiergate.analysis.scopes import Binding, Variable
from tiergate.analysis.side import SourceFile
from tiergate.analysis.test_files import siblings, support_files
from tiergate.analysis.uses import use_at
from tiergate.languages.idioms import Verb
from tiergate.model import Role
from tiergate.syntax.tree import Kind, Node

_MAX_HELPER_DEPTH = 3
_MAX_PARTS = 2000


class Value(NamedTuple):
    file: SourceFile
    node: Node
    entries: tuple[tuple[Value, Node], ...] = ()  # each call that led here, and its helper

    def at(self, node: Node) -> Value:
        return Value(self.file, node, self.entries)


def is_test_code(file: SourceFile, node: Node) -> bool:
    is_inline = file.side.roles.of(file.path) is Role.SOURCE
    return not is_inline or count_between(file.outline.test_lines, node.line, node.line) > 0


def _sibling_function(file: SourceFile, callee: Node) -> Definition | None:
    others = siblings(file) if callee.kind is Kind.NAME else ()
    values = (value for other in others for value in _top_level(other, callee.text))
    return next((Definition(v.file, v.node) for v in values if v.node.kind is Kind.FUNCTION), None)


class Tracer:
    """Remembers what it looks up, for all the tests of one file."""

    def __init__(self) -> None:
        self._definitions: dict[Node, Definition | None] = {}
        self._block_names: dict[Node, dict[str, Node]] = {}

    def definition_of(self, call: Value) -> Definition | None:
        if call.node not in self._definitions:
            file, callee = call.file, call.node.children[0]
            found = definition(file, callee) or _sibling_function(file, callee)
            self._definitions[call.node] = found
        return self._definitions[call.node]

    def helper_of(self, call: Value) -> Value | None:
        """The function of the tests' own that a call leads into."""
        found = self.definition_of(call) if len(call.entries) < _MAX_HELPER_DEPTH else None
        if found is None or not is_test_code(*found):
            return None
        return Value(found.file, found.function, (*call.entries, (call, found.function)))

    def parts(
        self,
        start: Value,
        is_opaque: Callable[[Value], bool] = lambda call: False,
        known: Container[Value] = (),
    ) -> Iterator[Value]:
        """Yield all that has a part in a value, but for known parts and opaque calls' arguments."""
        seen, pending = {start}, [start]
        for _ in range(_MAX_PARTS):
            if not pending:
                return
            yield (value := pending.pop())
            is_closed = value.node.kind is Kind.CALL and is_opaque(value)
            sources = [value.at(value.node.children[0])] if is_closed else list(self.sources(value))
            pending += (
                part for part in reversed(sources) if part not in seen and part not in known
            )
            seen.update(sources)

    def sources(self, value: Value) -> Iterator[Value]:
        file, node, _ = value
        if node.kind is Kind.FUNCTION:
            yield from map(value.at, _outputs(file, node))
        elif node.kind is Kind.CLASS:
            return
        elif node.kind is Kind.CALL and (helper := self.helper_of(value)):
            yield helper
        elif variable := file.scopes.variable(node):
            yield from self._of_variable(value, variable)
        else:
            yield from map(value.at, node.children)
            yield from self._of_undeclared(value)

    def _of_variable(self, value: Value, variable: Variable) -> Iterator[Value]:
        """Every mention leads to the first, so that a variable's values are listed only once."""
        file = value.file
        first = next(iter(file.scopes.mentions(variable)), value.node)
        if value.node is not first:
            yield value.at(first) if variable.scope.kind is Kind.FUNCTION else Value(file, first)
            return
        for node in _given_to(file, variable):
            if node.kind is Kind.PARAMETER:
                yield from _of_parameter(value.at(node), variable.name)
            else:
                yield value.at(node)

    def _of_undeclared(self, value: Value) -> Iterator[Value]:
        """A name from another file of the tests, or one that a Ruby block around it defines."""
        file, node, _ = value
        if node.kind not in (Kind.NAME, Kind.MEMBER):
            return
        target, name = imported_from(file, node)
        if target and file.side.roles.of(target.module) is Role.TEST:
            yield from _top_level(file.side.file(target.module), name)
        elif node.kind is Kind.NAME and file.blob.syntax.fields_are_calls:
            blocks = (found for found in node.ancestors() if found.kind in (Kind.BLOCK, Kind.CLASS))
            defined = (self._names_in(block).get(node.text) for block in blocks)
            yield from [Value(file, found) for found in defined if found][:1]

    def _names_in(self, block: Node) -> dict[str, Node]:
        if block not in self._block_names:
            self._block_names[block] = dict(filter(None, map(_named_value, block.children)))
        return self._block_names[block]


def _named_value(statement: Node) -> tuple[str, Node] | None:
    """A method, a constant, or `let(:name) { ... }`."""
    if statement.kind is Kind.FUNCTION:
        return statement.text, statement
    if statement.kind is Kind.ASSIGN:
        return statement.children[0].text, statement.children[-1]
    if statement.kind is Kind.CALL and statement.method.startswith(("let", "subject")):
        given = statement.arguments
        return (given[0].text or statement.method, given[-1]) if given else None
    return None


def _outputs(file: SourceFile, function: Node) -> Iterator[Node]:
    """What a function returns, or yields as fixtures do."""
    yield from results(file, function)
    if file.scopes.holds(function, b"yield"):
        around = ((node, node.syntax.parent) for node in function.own())
        yield from (node for node, holder in around if holder and holder.type.startswith("yield"))


def _given_to(file: SourceFile, variable: Variable) -> Iterator[Node]:
    for binding in file.scopes.bindings(variable):
        if binding.at.kind is Kind.PARAMETER:
            yield binding.at
        elif binding.value and not _is_an_error_result(file, binding, variable.name):
            yield binding.value
    # A list of offenders is about whatever decided what went into it.
    for mention in file.scopes.mentions(variable):
        use = use_at(file, mention)
        if use.verb in (Verb.APPEND, Verb.UPDATE):
            yield from use.operands
            yield from (found.children[0] for found in mention.ancestors() if found.kind is Kind.IF)


def _is_an_error_result(file: SourceFile, binding: Binding, name: str) -> bool:
    """`err` in Go's `text, err := read()`."""
    pattern = binding.at.children[0] if binding.at.kind in (Kind.DECLARE, Kind.ASSIGN) else None
    if pattern is None or not file.blob.syntax.has_structs or binding.at.text == "in":
        return False
    return len(pattern.children) > 1 and pattern.children[-1].text == name


def _of_parameter(parameter: Value, name: str) -> Iterator[Value]:
    file, node, entries = parameter
    function = node.parent
    for call, helper in reversed(entries):
        if helper is function:
            yield from map(call.at, arguments_for(node, call.node))
            return
    if function is None:
        return
    for call_node in callers(file, function):
        yield from (Value(file, given) for given in arguments_for(node, call_node))
    yield from map(parameter.at, _given_by_the_runner(function, name))
    if file.blob.vocabulary.injects_fixtures:
        yield from _fixture(file, function, name)


def _given_by_the_runner(function: Node, name: str) -> Iterator[Node]:
    """The rows of a decorator's table, or what the call that takes a callback works on."""
    holder = function.parent
    if holder and holder.kind is Kind.DECORATED:
        for decorator in holder.children[:-1]:
            columns = (part.text for part in decorator.own() if part.kind is Kind.TEXT)
            if any(name in text.replace(",", " ").split() for text in columns):
                yield from decorator.arguments[1:]
    elif holder and holder.kind is Kind.CALL:
        callee = holder.children[0]
        yield callee
        if callee.kind is not Kind.CALL:  # After `each(rows)` comes only a title.
            yield from (given for given in holder.arguments if given.kind is not Kind.FUNCTION)


def _fixture(file: SourceFile, user: Node, name: str) -> Iterator[Value]:
    holder = user.enclosing(Kind.CLASS)
    methods = file.scopes.declared(holder).get(name, ()) if holder else ()
    yield from (Value(file, method.at) for method in methods if method.at.kind is Kind.FUNCTION)
    for other in (file, *support_files(file)):
        yield from (found for found in _top_level(other, name) if found.node.kind is Kind.FUNCTION)


def _top_level(file: SourceFile | None, name: str) -> Iterator[Value]:
    if file and file.holds(name) and file.side.readable_file(file.path):
        bindings = file.scopes.declared(file.scopes.root).get(name, ())
        yield from (Value(file, binding.value) for binding in bindings if binding.value)
