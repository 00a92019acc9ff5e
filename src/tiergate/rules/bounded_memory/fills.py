"""From the operations that add to a collection, back to the variables that they may add to.

This retraces the steps of `uses_from`, loosely: it may give a name too many, but none too few.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from tiergate.analysis.calls import results
from tiergate.analysis.flow.parts import walk_back
from tiergate.analysis.side import SourceFile
from tiergate.analysis.uses import use_at, verb_of
from tiergate.languages.idioms import Verb
from tiergate.syntax.tree import Kind, Node

FILLS = (Verb.APPEND, Verb.PUT, Verb.COMPUTE)
_NAMING = (Kind.NAME, Kind.MEMBER)


def filled_mentions(file: SourceFile, nodes: list[Node]) -> Iterator[Node]:
    """`nodes` holds all the calls, assignments and functions of the file."""
    functions: dict[str, list[Node]] = defaultdict(list)
    filled: list[Node] = []
    for node in nodes:
        if node.kind is Kind.CALL and verb_of(file, node) in FILLS:
            filled += _subjects(file, node)
        elif node.kind is Kind.ASSIGN and use_at(file, node.target).verb in FILLS:
            filled.append(node.target)
        elif node.kind is Kind.FUNCTION and not node.parameters:
            functions[node.text].append(node)

    def wholes(part: Node) -> Iterator[Node]:
        yield from filled if part.parent is None else _wholes(file, part)
        for accessor in functions.get(part.text, ()) if part.kind in _NAMING else ():
            yield from results(file, accessor)

    return (node for node in walk_back(file.blob.code, wholes) if node.kind in _NAMING)


def _wholes(file: SourceFile, part: Node) -> Iterator[Node]:
    """Yield the values that this one may be, or be a field or an item of."""
    if part.kind in (Kind.MEMBER, Kind.INDEX, Kind.ASSIGN):
        yield part.owner
    elif part.kind is Kind.BINARY:
        yield from part.children
    elif part.kind is Kind.CALL:
        yield part.callee
        yield from _subjects(file, part)
    elif part.kind is Kind.NAME and (variable := file.scopes.variable(part)):
        for at, value, _ in file.scopes.bindings(variable):
            call = variable.scope.parent if at.kind is Kind.PARAMETER else None
            yield from _subjects(file, call) if call and call.kind is Kind.CALL else ()
            yield from [value] if value else ()


def _subjects(file: SourceFile, call: Node) -> list[Node]:
    """A method works on its receiver, and a library's function on its first argument."""
    first = [given for given in call.arguments[:1] if use_at(file, given).operation is call]
    return [*call.callee.children[:1], *first]
