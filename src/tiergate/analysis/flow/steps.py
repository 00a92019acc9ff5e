"""One step back from a value: to an assignment, into a helper, or out to an argument."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tiergate.analysis.calls import (
    Definition,
    definition,
    function_of,
    imported_from,
    local_definition,
    possible_homes,
)
from tiergate.analysis.scopes import SELF, Binding, Variable
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.test_files import has_test_code, siblings_declaring
from tiergate.analysis.words import COMMON_METHODS, SPLITS_TEXT
from tiergate.syntax.tree import Kind, Node

MAX_FRAMES = 3
_SEQUENCES = (Kind.BLOCK, Kind.LOOP, Kind.FUNCTION, Kind.TRY, Kind.OTHER)


class Frame(NamedTuple):
    """A call through which a helper was entered. It gives the helper's parameters their values."""

    file: SourceFile
    call: Node
    helper: Definition


Stack = tuple[Frame, ...]  # the outermost call comes first


@remembered
def assignments(file: SourceFile, use: Node) -> list[Binding]:
    """Return the bindings that reach a name, each with the value and the keys that it takes."""
    return [_resolved(binding, use.text) for binding in reaching(file, use)]


def _resolved(binding: Binding, name: str) -> Binding:
    """A pattern takes apart its switch's subject, and `a, b = items` takes an item for each."""
    at, value, keys = binding
    if at.text == "match" and (switch := at.enclosing(Kind.SWITCH)):
        return Binding(at, switch.subject, keys)
    if at.kind not in (Kind.DECLARE, Kind.ASSIGN) or value is None or value is not at.initial:
        return binding
    is_sequence = value.kind is not Kind.CALL or value.method in SPLITS_TEXT
    takes_an_item = is_sequence and at.target.kind is Kind.LIST and len(at.target.children) > 1
    return Binding(at, value, (f"[{name}]", *keys)) if takes_an_item else binding


@remembered
def reaching(file: SourceFile, use: Node) -> list[Binding]:
    """Return the bindings whose value a variable may hold where it is used."""
    variable = file.scopes.variable(use)
    if variable is None:
        return _behind_accessor(file, use)
    bindings = file.scopes.bindings(variable)
    is_shared = variable.scope.kind is not Kind.FUNCTION and use.enclosing(Kind.FUNCTION)
    if len(bindings) == 1 or is_shared:
        return bindings
    around = set(use.ancestors())
    ordered, repeatable = _in_order(file, variable)
    found = []
    for at in reversed(range(bisect_right(ordered, use.start, key=_start))):
        if (binding := ordered[at]).at in around:
            continue
        found.append(binding)
        if _replaces(binding) and always_runs_before(binding.at, around):
            later = (b for b in repeatable if b.at.start > use.start or b.at in around)
            again = (b for b in later if _may_run_earlier(b.at, use, around))
            return [*reversed(found), *again]
    return bindings


def _start(binding: Binding) -> int:
    return binding.at.start


@remembered
def _in_order(file: SourceFile, variable: Variable) -> tuple[list[Binding], list[Binding]]:
    """Return a variable's bindings, and the assignments among them that may run out of order."""
    ordered = sorted(file.scopes.bindings(variable), key=_start)
    return ordered, [
        binding
        for binding in ordered
        if (at := binding.at).kind is Kind.ASSIGN
        if at.enclosing(Kind.LOOP) or at.enclosing(Kind.FUNCTION) not in (variable.scope, None)
    ]


def _behind_accessor(file: SourceFile, name: Node) -> list[Binding]:
    """Where fields are read by calls, a bare name can stand for a field."""
    may_be_a_field = name.kind is Kind.NAME and file.blob.syntax.calls_without_brackets
    holder = name.enclosing(Kind.CLASS) if may_be_a_field and name.text not in SELF else None
    return file.scopes.bindings(Variable(holder, name.text)) if holder else []


def always_runs_before(statement: Node, around: set[Node]) -> bool:
    """Say whether an earlier statement is on every path to the code that `around` encloses."""
    holder = statement.parent
    while holder and holder.kind in (Kind.TRY, Kind.OTHER) and holder not in around:
        holder = holder.parent
    return holder is not None and holder in around and holder.kind in _SEQUENCES


def _replaces(binding: Binding) -> bool:
    return binding.at.kind is not Kind.ASSIGN or binding.at.text == "="


def _may_run_earlier(assignment: Node, use: Node, around: set[Node]) -> bool:
    is_elsewhere = assignment.enclosing(Kind.FUNCTION) is not use.enclosing(Kind.FUNCTION)
    return is_elsewhere or assignment.enclosing(Kind.LOOP) in around


def comprehension_clauses(node: Node) -> list[Node]:
    """Return the loops and filters of `[x for x in xs if test]`, and nothing for other code."""
    if node.kind is not Kind.OTHER or not node.children:
        return []
    _, *clauses = node.children
    return clauses if clauses and clauses[0].kind is Kind.LOOP else []


def imported_values(file: SourceFile, node: Node) -> Iterator[tuple[SourceFile, Node]]:
    """Yield the values of a name that is imported from another module of the repository."""
    target, name = imported_from(file, node)
    paths = file.resolver.files_of(target.module) if target and name else ()
    return _top_level(name, filter(None, map(file.side.file, paths)))


def _top_level(name: str, files: Iterable[SourceFile]) -> Iterator[tuple[SourceFile, Node]]:
    for file in files:
        if file.may_declare(name) and file.side.readable_file(file.path):
            bindings = file.scopes.declared(file.scopes.root).get(name, ())
            yield from ((file, binding.value) for binding in bindings if binding.value)


def functions_named(name: str, files: Iterable[SourceFile]) -> Iterator[Definition]:
    return (Definition(f, v) for f, v in _top_level(name, files) if v.kind is Kind.FUNCTION)


@remembered
def function_called_by_test(file: SourceFile, call: Node) -> Definition | None:
    """Find a call's function, also in the test files that share a package with this one."""
    callee = function_of(call)
    others = functions_named(callee.text, _siblings_called(file, callee))
    return definition(file, callee) or next(others, None)


@remembered
def may_call_test_code(file: SourceFile, call: Node) -> bool:
    """A quick test, which spares parsing the source that a test calls."""
    callee = function_of(call)
    if local_definition(file, callee) or _siblings_called(file, callee):
        return True
    return any(map(has_test_code, possible_homes(file, callee)[1]))


def _siblings_called(file: SourceFile, callee: Node) -> list[SourceFile]:
    return siblings_declaring(file, callee.text) if callee.kind is Kind.NAME else []


@remembered
def helper_called(file: SourceFile, call: Node) -> Definition | None:
    """Find the repository's function that a call runs. An object's method is found by its name."""
    if helper := definition(file, call.callee):
        return helper
    if call.method in COMMON_METHODS or not _is_on_an_object(file, call):
        return None
    for other in file_and_its_imports(file):
        may_have_it = other.may_declare(call.method) and file.side.readable_file(other.path)
        if may_have_it and call.method in other.blob.function_names:  # This needs no parse.
            return Definition(other, other.blob.functions[call.method])
    return None


def _is_on_an_object(file: SourceFile, call: Node) -> bool:
    receiver = call.receiver
    if receiver is None or all(argument.kind is Kind.TEXT for argument in call.arguments):
        return False
    if receiver.text in file.aliases:
        return any(receiver.text == local for link in file.links for _, local in link.target.names)
    is_own = file.scopes.is_self(receiver)  # The method is inherited, or in another block.
    return is_own or receiver.kind is Kind.MEMBER or file.scopes.variable(receiver) is not None


def file_and_its_imports(file: SourceFile) -> Iterator[SourceFile]:
    """Imports of types count too, since they name the class of an object that is handed in."""
    yield file
    for statement in file.blob.imports:
        for target in file.resolver.resolve(file.path, statement):
            yield from filter(None, map(file.side.file, file.resolver.files_of(target.module)))
