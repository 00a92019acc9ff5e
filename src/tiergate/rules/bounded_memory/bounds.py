"""Whether anything keeps a collection from growing for ever."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from tiergate.analysis.calls import callers
from tiergate.analysis.lifetimes import is_constructor, is_shared
from tiergate.analysis.scopes import Variable
from tiergate.analysis.side import SourceFile
from tiergate.analysis.uses import ITEM, Use, uses_by_helpers, uses_from
from tiergate.languages.idioms import Verb
from tiergate.rules.bounded_memory.candidates import makes_a_collection
from tiergate.syntax.tree import ORDERINGS, Kind, Node

_MAX_RESET_STATEMENTS = 3


def limits_itself(file: SourceFile, value: Node) -> bool:
    """A weak map, a queue with a length, or any other kind of object that is given a size."""
    if value.kind is not Kind.CALL:
        return False
    limits = file.blob.vocabulary.collections.limits
    if any(node.text in limits and not _is_switched_off(node) for node in value.walk()):
        return True
    return bool(value.arguments) and not makes_a_collection(file, value)


def _is_switched_off(option: Node) -> bool:
    holder = option if option.kind is Kind.PAIR else option.parent
    return holder is not None and holder.kind is Kind.PAIR and is_null(holder.value)


def is_null(node: Node) -> bool:
    return node.kind is Kind.LITERAL and node.text == "null"


def is_bounded(file: SourceFile, variable: Variable, uses: list[Use], fills: list[Use]) -> bool:
    filling = {fill.function for fill in fills}
    sizes = (use for use in uses if use.verb is Verb.MEASURE and use.function in filling)
    if any(map(_caps, sizes)) or any(_removes_entries(file, use) for use in uses if use.writes):
        return True
    if any(use.writes and use.verb is Verb.EVICT for use in uses_by_helpers(file, uses)):
        return True
    return any(
        use.holder == fills[0].holder and _removes_entries(other, use)
        for other, mentions in _mentions_elsewhere(file, variable)
        for use in uses_from(other, mentions)
        if use.writes
    )


def _mentions_elsewhere(
    file: SourceFile, variable: Variable
) -> Iterator[tuple[SourceFile, list[Node]]]:
    """Find it where it is reached through another name for its owner, or from another file."""
    if variable.scope.kind is Kind.FUNCTION:
        return
    is_field = not is_shared(file, variable)
    for other in _users_of(file, variable.name):
        named = other.scopes.named(variable.name, other.scopes.root)
        yield other, [node for node in named if _may_be(other, node, file, is_field=is_field)]


def _may_be(file: SourceFile, node: Node, home: SourceFile, *, is_field: bool) -> bool:
    """A name that is another variable, or another class's own field, is not the one sought."""
    found = file.scopes.variable(node)
    if found is None:
        return node.kind is Kind.MEMBER or not is_field
    return is_field and file is not home and found.scope.parent is None and node.kind is Kind.MEMBER


def _users_of(file: SourceFile, name: str) -> Iterator[SourceFile]:
    """The files that hold a name and can see this file: those beside it, and its importers."""
    unit = file.resolver.unit_of(file.path)
    for other in file.side.source_with_word(name, file.blob.language):
        if other.side.readable_file(other.path) and (
            posixpath.dirname(other.path) == posixpath.dirname(file.path)
            or any(file.resolver.unit_of(link.target.module) == unit for link in other.links)
        ):
            yield other


def _removes_entries(file: SourceFile, use: Use) -> bool:
    function = use.function
    if function and use.verb is Verb.REPLACE and ITEM not in use.path:
        return _resets_in_use(file, use, function)
    return function is not None and use.verb is Verb.EVICT


def _caps(size: Use) -> bool:
    """Its size is compared with a limit."""
    test = size.operation.parent
    if test is None or test.kind is not Kind.BINARY or test.text not in ORDERINGS:
        return False
    is_emptiness = any(side.text in ("0", "1") for side in test.children)
    return not is_emptiness and (test.parent is None or test.parent.kind is not Kind.LOOP)


def _resets_in_use(file: SourceFile, use: Use, function: Node) -> bool:
    """A small `reset()` that no source calls is there for tests, and bounds nothing."""
    if is_constructor(file, function):
        return False
    branch = use.operation.enclosing(Kind.IF)
    if branch and use.operands and _asks_if_unset(branch.condition, use.node):
        return False  # It is only made on first use.
    is_trimmed = any(node.text == use.node.text for value in use.operands for node in value.walk())
    is_routine = not function.text or len(function.body.children) > _MAX_RESET_STATEMENTS
    return bool(branch or is_trimmed or is_routine) or _is_called(file, function)


def _is_called(file: SourceFile, function: Node) -> bool:
    others = (other for other in _users_of(file, function.text) if other is not file)
    named = (
        node for other in others for node in other.scopes.named(function.text, other.scopes.root)
    )
    is_a_verb = f".{function.text}" in file.blob.vocabulary.collections.verbs  # any `x.clear()`
    return bool(callers(file, function)) or (not is_a_verb and any(n.is_callee for n in named))


def _asks_if_unset(condition: Node, variable: Node) -> bool:
    parts = list(condition.own())
    is_about_it = any(part.text == variable.text for part in parts)
    return is_about_it and any(is_null(part) or part.kind is Kind.NOT for part in parts)
