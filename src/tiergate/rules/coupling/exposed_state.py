"""Which of a module's names give access to state that its own functions change."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from tiergate.analysis.calls import results
from tiergate.analysis.lifetimes import is_constructor, is_shared
from tiergate.analysis.scopes import Variable
from tiergate.analysis.side import SourceFile
from tiergate.analysis.uses import RESULT, uses_by_helpers, uses_from, verb_of
from tiergate.analysis.words import SETS_STATE, hints
from tiergate.languages.idioms import Verb
from tiergate.syntax.tree import Kind, Node

_HANDING_OUT = (Verb.VIEW, Verb.COPY, Verb.LOOK_UP, Verb.COMPUTE)
_NAMING = (Kind.NAME, Kind.MEMBER, Kind.PAIR)
_HOLDING = (Kind.DICT, Kind.LIST, Kind.IF)


class ExposedState:
    """Answers for the files of one module, and reads only those that hold the name."""

    def __init__(self, files: list[SourceFile]) -> None:
        self._files = files
        self._known: dict[tuple[str, bool], bool] = {}

    def has(self, name: str) -> bool:
        """Say whether the name is such state, or a function that returns it or a copy of it."""
        return self._gives(name, of_an_object=False)

    def has_accessor(self, method: str) -> bool:
        """The same for a method of an object that is known to be such state."""
        return self._gives(method, of_an_object=True)

    def is_function(self, name: str) -> bool:
        definitions = self._definitions(name.removesuffix(RESULT))
        return any(node.kind is Kind.FUNCTION for _, node in definitions)

    def is_store(self, name: str) -> bool:
        """Say whether the name is the state itself, and no accessor of it."""
        variables = ((file, file.scopes.variable(node)) for file, node in self._definitions(name))
        return any(_is_state(file, variable) for file, variable in variables if variable)

    def is_namespace(self, name: str) -> bool:
        return any(node.kind is Kind.CLASS for _, node in self._definitions(name))

    def _gives(self, name: str, *, of_an_object: bool) -> bool:
        if (name, of_an_object) not in self._known:
            self._known[name, of_an_object] = any(
                _gives_state(file, node, _is_written if of_an_object else _is_state)
                for file, node in self._definitions(name)
            )
        return self._known[name, of_an_object]

    def _definitions(self, name: str) -> Iterator[tuple[SourceFile, Node]]:
        for file in self._files:
            if file.holds(name) and file.side.readable_file(file.path):
                yield from ((file, node) for node in _definitions_in(file, name))


def _definitions_in(file: SourceFile, name: str) -> Iterator[Node]:
    for node in file.scopes.near(name, file.scopes.root):
        if node.text.rpartition("::")[2] == name and _is_a_definition(node):
            yield node


def _is_a_definition(node: Node) -> bool:
    """A function or class at any depth, or whatever is named outside any function."""
    value = node.value if node.kind is Kind.PAIR else node
    is_at_the_top = node.kind in _NAMING and not node.enclosing(Kind.FUNCTION)
    return is_at_the_top or value.kind in (Kind.FUNCTION, Kind.CLASS)


def _gives_state(
    file: SourceFile, start: Node, counts: Callable[[SourceFile, Variable], bool]
) -> bool:
    """Follow a value back, through parts, copies and locals, to a variable that counts."""
    seen: set[Node | Variable] = {start}
    pending = [start]
    while pending:
        node = pending.pop()
        sources = list(_taken_from(file, node, is_start=node is start))
        variable = file.scopes.variable(node)
        if variable and variable not in seen:
            seen.add(variable)
            if counts(file, variable):
                return True
            sources += (bound.value for bound in file.scopes.bindings(variable) if bound.value)
        pending += (source for source in sources if source not in seen)
        seen.update(sources)
    return False


def _taken_from(file: SourceFile, node: Node, *, is_start: bool) -> Iterator[Node]:
    holder = node.parent
    if is_start and holder and holder.kind is Kind.ASSIGN:  # `exports.name = value`
        yield holder.value
    if node.kind is Kind.FUNCTION:
        yield from results(file, node) if is_start or node.text else ()
    elif node.kind in (Kind.MEMBER, Kind.INDEX, Kind.ASSIGN):
        yield node.target if node.kind is Kind.ASSIGN else node.owner
    elif node.kind is Kind.PAIR:
        yield node.value
    elif node.kind is Kind.BINARY and node.text in ("??", "||"):
        yield from node.children
    elif node.kind in _HOLDING and node.enclosing(Kind.FUNCTION):
        yield from node.branches if node.kind is Kind.IF else node.children
    elif node.kind is Kind.CALL and verb_of(file, node) in _HANDING_OUT:
        yield from (node.callee, *node.arguments[:1])


def _is_state(file: SourceFile, variable: Variable) -> bool:
    if not is_shared(file, variable):
        return False
    values = (bound.value for bound in file.scopes.bindings(variable) if bound.value)
    return _is_written(file, variable) or any(_changes_itself(file, value) for value in values)


def _is_written(file: SourceFile, variable: Variable) -> bool:
    """Say whether some function changes it, other than the one that makes it."""
    maker = None if is_shared(file, variable) else variable.scope
    # What a function returns is no part of the variable that names the function.
    every = uses_from(file, (node for node in file.scopes.mentions(variable) if not node.is_callee))
    uses = [use for use in every if use.function not in (None, maker)]
    if any(use.writes or _is_set_by_a_method(use.operation) for use in uses):
        return True
    return any(use.writes for use in uses_by_helpers(file, uses))


def _is_set_by_a_method(operation: Node) -> bool:
    """Of a class that is defined elsewhere, only the method's name can tell."""
    return operation.kind is Kind.CALL and hints(operation.method, SETS_STATE)


def _changes_itself(file: SourceFile, value: Node) -> bool:
    """An object whose methods write what it holds: of a class, a factory or a literal here."""
    makers = [value] if value.kind is Kind.DICT else []
    if value.kind is Kind.CALL:
        name = value.receiver if value.receiver and value.method == "new" else value.callee
        makers = [
            bound.value
            for bound in file.scopes.declared(file.scopes.root).get(name.text, ())
            if bound.value
        ]
    return any(
        _is_changed_by_a_method(file, node, maker) for maker in makers for node in maker.walk()
    )


def _is_changed_by_a_method(file: SourceFile, node: Node, maker: Node) -> bool:
    variable, method = file.scopes.variable(node), node.enclosing(Kind.FUNCTION)
    if variable is None or method is None or method in (maker, variable.scope):
        return False
    return not is_constructor(file, method) and any(use.writes for use in uses_from(file, [node]))
