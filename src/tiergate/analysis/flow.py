"""How values travel through a file: which assignments reach a use, and which code a call runs."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from tiergate.analysis.calls import Definition, arguments_for, callers, definition, results
from tiergate.analysis.scopes import SELF, Binding, Variable
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import COMMON_METHODS
from tiergate.syntax.tree import Kind, Node

_SEQUENCES = (Kind.BLOCK, Kind.LOOP, Kind.FUNCTION, Kind.OTHER)


@remembered
def reaching(file: SourceFile, use: Node) -> list[Binding]:
    """The bindings whose value a variable may hold where it is used."""
    variable = file.scopes.variable(use)
    if variable is None:
        return _behind_accessor(file, use)
    bindings = file.scopes.bindings(variable)
    is_shared = variable.scope.kind is not Kind.FUNCTION and use.enclosing(Kind.FUNCTION)
    if len(bindings) == 1 or is_shared:
        return bindings
    around = set(use.ancestors())
    earlier = [b for b in bindings if b.at not in around and _start(b.at) <= _start(use)]
    settled = [_start(b.at) for b in earlier if _replaces(b) and always_runs_before(b.at, around)]
    if not settled:
        return bindings
    latest = max(settled)
    return [b for b in bindings if latest <= _start(b.at) and _may_come_first(b.at, use, around)]


def _behind_accessor(file: SourceFile, name: Node) -> list[Binding]:
    """Where fields are read by calls, a bare name can stand for one."""
    may_be_a_field = name.kind is Kind.NAME and file.blob.syntax.fields_are_calls
    holder = name.enclosing(Kind.CLASS) if may_be_a_field and name.text not in SELF else None
    return file.scopes.bindings(Variable(holder, name.text)) if holder else []


def always_runs_before(statement: Node, around: set[Node]) -> bool:
    """Say whether an earlier statement is on every way to the code that `around` encloses."""
    holder = statement.parent
    while holder and holder.kind is Kind.OTHER and holder not in around:
        holder = holder.parent
    return holder is not None and holder in around and holder.kind in _SEQUENCES


def _start(node: Node) -> int:
    return node.syntax.start_byte


def _replaces(binding: Binding) -> bool:
    return binding.at.kind is not Kind.ASSIGN or binding.at.text == "="


def _may_come_first(binder: Node, use: Node, around: set[Node]) -> bool:
    if binder not in around and _start(binder) <= _start(use):
        return True
    is_elsewhere = binder.enclosing(Kind.FUNCTION) is not use.enclosing(Kind.FUNCTION)
    return binder.kind is Kind.ASSIGN and (is_elsewhere or binder.enclosing(Kind.LOOP) in around)


@remembered
def helper_called(file: SourceFile, call: Node) -> Definition | None:
    """The repository's function that a call runs; a method of an object is known by its name."""
    if helper := definition(file, call.children[0]):
        return helper
    if call.method in COMMON_METHODS or not _is_on_an_object(file, call):
        return None
    for other in _neighbours(file):
        if other.holds(call.method) and other.side.readable_file(other.path):
            methods = (node for node in other.blob.code.own() if node.kind is Kind.FUNCTION)
            if method := next((node for node in methods if node.text == call.method), None):
                return Definition(other, method)
    return None


def _is_on_an_object(file: SourceFile, call: Node) -> bool:
    receiver = call.receiver
    if receiver is None or all(argument.kind is Kind.TEXT for argument in call.arguments):
        return False
    if receiver.text in file.aliases:
        return any(receiver.text == local for link in file.links for _, local in link.target.names)
    return receiver.kind is Kind.MEMBER or file.scopes.variable(receiver) is not None


def _neighbours(file: SourceFile) -> Iterator[SourceFile]:
    """The file, then what it imports, if only for a type."""
    yield file
    for statement in file.blob.imports:
        for target in file.resolver.resolve(file.path, statement):
            yield from filter(None, map(file.side.file, file.resolver.files_of(target.module)))


def feeding(
    file: SourceFile, start: Node, follows: Callable[[Node], bool] = lambda call: True
) -> Iterator[Node]:
    """Yield every node of the file that has a part in a value; calls only if `follows` agrees."""
    seen, pending = {start}, [start]
    while pending:
        node = pending.pop()
        yield node
        if node.kind is Kind.CALL and not follows(node):
            continue
        for source in _sources(file, node):
            if source not in seen:
                seen.add(source)
                pending.append(source)


def _sources(file: SourceFile, node: Node) -> Iterator[Node]:
    if node.kind is Kind.FUNCTION:
        yield from results(file, node)
        return
    yield from reversed(node.children)
    bindings = reaching(file, node)
    for binding in bindings:
        if binding.at.kind is Kind.PARAMETER and binding.at.parent:
            yield from _given_to(file, binding.at, binding.at.parent, node.text)
        elif binding.value and binding.value.kind is not Kind.CLASS:
            yield binding.value
    if not bindings and node.kind is Kind.NAME and file.blob.syntax.fields_are_calls:
        yield from _bare_helpers(file, node.text)


@remembered
def _given_to(file: SourceFile, parameter: Node, function: Node, name: str) -> list[Node]:
    given = [value for call in callers(file, function) for value in arguments_for(parameter, call)]
    # A test runner fills a parameter from the fixture of the same name.
    fixtures = file.scopes.declared(file.scopes.root).get(name, ())
    given += [found.at for found in fixtures if found.at.kind is Kind.FUNCTION]
    if function.parent and function.parent.kind is Kind.CALL and function.parent.receiver:
        given.append(function.parent.children[0])
    return given


def _bare_helpers(file: SourceFile, name: str) -> Iterator[Node]:
    """A bare name can be a method of the file, or a block that `let(:name)` gave that name."""
    word = name.encode()
    for node in file.scopes.root.walk(lambda inner: file.scopes.holds(inner, word)):
        if node.kind is Kind.FUNCTION and node.text == name:
            yield node
        elif node.kind is Kind.CALL and len(node.arguments) == 2 and node.arguments[0].text == name:
            yield from (block for block in node.arguments[1:] if block.kind is Kind.FUNCTION)
