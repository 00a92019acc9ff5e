"""What code does with a variable: with it, its fields and its items, under any local name."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tiergate.analysis.calls import arguments_for, definition
from tiergate.analysis.scopes import Variable, unpack
from tiergate.analysis.side import SourceFile
from tiergate.languages.idioms import Verb
from tiergate.syntax.tree import Kind, Node, Trait

# Besides the names of fields, a path has these steps.
ITEM = "[]"
COPY = "[:]"
RESULT = "()"  # what a method gives; it follows the method's name

_WRITES = (Verb.APPEND, Verb.PUT, Verb.COMPUTE, Verb.EVICT, Verb.REPLACE, Verb.UPDATE)
_BINDERS = (Kind.DECLARE, Kind.ASSIGN)
_FALLBACKS = ("??", "||")
_DEFAULTING = ("??=", "||=")
_SLICE = ".."
_MAX_PATH = 12

Path = tuple[str, ...]
_Place = tuple[Node, Path]


class Use(NamedTuple):
    node: Node  # the variable, or an expression that gives a part of it
    path: Path  # from the variable to that part
    verb: Verb
    operation: Node
    operands: tuple[Node, ...] = ()  # a key comes first, a value last

    @property
    def function(self) -> Node | None:
        return self.node.enclosing(Kind.FUNCTION)

    @property
    def writes(self) -> bool:
        is_derived = COPY in self.path or any(step.endswith(RESULT) for step in self.path)
        return self.verb in _WRITES and not is_derived

    @property
    def holder(self) -> Path:
        """The fields that lead to the outermost collection on the path."""
        is_field = (step != COPY and not step.endswith((ITEM, RESULT)) for step in self.path)
        return self.path[: [*is_field, False].index(False)]


def uses_from(file: SourceFile, mentions: Iterable[Node]) -> Iterator[Use]:
    """Follow values outwards from these mentions. Each node is visited once."""
    pending: deque[_Place] = deque((mention, ()) for mention in mentions)
    seen: set[Node | Variable] = set()
    while pending:
        node, path = pending.popleft()
        if node in seen or len(path) > _MAX_PATH:
            continue
        seen.add(node)
        yield use_at(file, node, path)
        pending += _parts(file, node, path)
        for name, longer in _aliases(file, node, path):
            variable = file.scopes.variable(name)
            if variable and variable not in seen:
                seen.add(variable)
                pending += ((alias, longer) for alias in _readings(file, variable))


def uses_by_helpers(file: SourceFile, uses: Iterable[Use]) -> Iterator[Use]:
    """What the functions that are handed one of these values do with it."""
    for use in uses:
        call = use.node.parent
        if call and call.kind is Kind.CALL and not use.node.is_callee:
            found = _uses_of_argument(file, call, use.node)
            yield from (inner._replace(path=use.path + inner.path) for inner in found)


def _uses_of_argument(file: SourceFile, call: Node, argument: Node) -> Iterator[Use]:
    helper = definition(file, call.callee)
    if helper is None:
        return
    for parameter in helper.function.parameters:
        if argument in arguments_for(parameter, call):
            variable = Variable(helper.function, parameter.pattern.text)
            yield from uses_from(helper.file, _readings(helper.file, variable))


def use_at(file: SourceFile, node: Node, path: Path = ()) -> Use:
    holder = node.parent
    if holder is None:
        return Use(node, path, Verb.READ, node)
    if holder.kind is Kind.DELETE:
        return Use(node, path, Verb.EVICT, holder)
    if _is_target(node):
        verb, operands = _assigning(file, holder)
        is_cut = path[-1:] == (COPY,) and verb is Verb.EVICT
        return Use(node, path[:-1] if is_cut else path, verb, holder, operands)
    if node.is_callee:
        return Use(node, path, Verb.INVOKE, holder)
    if call := _call_on(file, node):
        given = tuple(argument for argument in call.arguments if argument is not node)
        return Use(node, path, verb_of(file, call), call, given)
    if holder.kind is Kind.MEMBER and verb_of(file, holder) is Verb.MEASURE:
        return Use(node, path, Verb.EVICT if _is_target(holder) else Verb.MEASURE, holder)
    if _is_handed_over(holder) and verb_of(file, holder) in (Verb.EVICT, Verb.REPLACE):
        return Use(node, path, Verb.EVICT, holder)  # as in `on_done(tasks.discard)`
    return Use(node, path, Verb.READ, node)


def _is_handed_over(member: Node) -> bool:
    """Say whether a method is given to a call, or bound, to be called later."""
    holder = member.parent
    if member.kind is not Kind.MEMBER or holder is None:
        return False
    return holder.kind in (Kind.CALL, Kind.PAIR) or holder.text == "bind"


def verb_of(file: SourceFile, node: Node) -> Verb:
    """What a call or a member means to a collection."""
    verbs = file.blob.vocabulary.collections.verbs
    named = node.callee if node.kind is Kind.CALL else node
    as_member = verbs.get(f".{named.text}") if named.kind is Kind.MEMBER else None
    return verbs.get(_dotted(named)) or as_member or Verb.READ


def is_slice(node: Node) -> bool:
    return node.kind is Kind.INDEX and (
        node.text == _SLICE or (node.index.kind, node.index.text) == (Kind.BINARY, _SLICE)
    )


def _dotted(callee: Node) -> str:
    if callee.kind is Kind.MEMBER and callee.owner.kind is Kind.NAME:
        return f"{callee.owner.text}.{callee.text}"
    return callee.text if callee.kind is Kind.NAME else ""


def _is_target(node: Node) -> bool:
    holder = node.parent
    return holder is not None and holder.kind is Kind.ASSIGN and holder.target is node


def _call_on(file: SourceFile, node: Node) -> Node | None:
    """The call of a method of the node, or of a library function that takes it first."""
    holder = node.parent
    if holder and holder.kind is Kind.MEMBER:
        return holder.parent if holder.is_callee else None
    if holder and holder.kind is Kind.CALL and holder.arguments[:1] == [node]:
        is_known = _dotted(holder.callee) in file.blob.vocabulary.collections.verbs
        return holder if is_known else None
    return None


def _assigning(file: SourceFile, assignment: Node) -> tuple[Verb, tuple[Node, ...]]:
    target, value = assignment.target, assignment.value
    if is_slice(target):
        return Verb.EVICT, ()
    if added := _added_to(file, target, assignment):
        return Verb.APPEND, added
    if assignment.text not in ("=", *_DEFAULTING):
        return Verb.UPDATE, (value,)
    key = target.index if target.kind is Kind.INDEX else None
    if key is None or key.kind is Kind.TEXT:
        return Verb.REPLACE if assignment.text == "=" else Verb.UPDATE, (value,)
    if key.kind is Kind.OTHER and not key.children:  # PHP's `$list[] = value`
        return Verb.APPEND, (value,)
    return Verb.PUT if assignment.text == "=" else Verb.COMPUTE, (key, value)


def _added_to(file: SourceFile, target: Node, assignment: Node) -> tuple[Node, ...]:
    """What `list = [...list, item]`, `list += [item]` and the like add."""
    value = assignment.value
    if assignment.text == "+=":
        return (value,) if value.kind is Kind.LIST else ()
    if value.kind is Kind.CALL and value.method in ("append", "concat"):
        parts = [*filter(None, [value.receiver]), *value.arguments]
    elif value.kind is Kind.BINARY and any(side.kind is Kind.LIST for side in value.children):
        parts = value.children if value.text == "+" else []
    else:
        parts = value.children if value.kind in (Kind.LIST, Kind.DICT) else []
    written = file.text(target) if parts else ""
    added = tuple(part for part in parts if file.text(part) != written)
    if value.kind is Kind.DICT and all(part.text or part.trait is Trait.SPREAD for part in added):
        return ()  # Merging options sets fields, and adds no entry under a new key.
    return added if len(added) < len(parts) else ()


def _parts(file: SourceFile, node: Node, path: Path) -> Iterator[_Place]:
    """Yield the expression around a node, if it gives the same value or a part of it."""
    holder = node.parent
    if holder is None:
        return
    if call := _call_on(file, node):
        yield from _result_of(file, call, path)
    elif holder.kind is Kind.MEMBER:
        yield holder, (*path, holder.text)
    elif holder.kind is Kind.INDEX and holder.owner is node:
        is_deleted = holder.parent is not None and holder.parent.kind is Kind.DELETE
        step = COPY if is_slice(holder) and not is_deleted else _key_step(holder.index)
        yield holder, (*path, step)
    elif node.is_callee or _passes_through(holder, node):
        yield holder, path
    elif node.trait is Trait.SPREAD and holder.kind in (Kind.LIST, Kind.DICT):
        yield holder, (*path, COPY)


def _result_of(file: SourceFile, call: Node, path: Path) -> Iterator[_Place]:
    verb = verb_of(file, call)
    if verb is Verb.VIEW:
        yield call, path
    elif verb is Verb.COPY:
        yield call, (*path, COPY)
    elif verb in (Verb.LOOK_UP, Verb.COMPUTE) and call.arguments:
        keys = call.arguments if call.method == "dig" else call.arguments[:1]
        yield call, (*path, *map(_key_step, keys))
    elif call.receiver:
        is_field = file.blob.syntax.calls_without_brackets and not call.arguments
        yield call, (*path, call.method if is_field else call.method + RESULT)


def _key_step(key: Node) -> str:
    return key.text if key.kind is Kind.TEXT else ITEM


def _passes_through(holder: Node, node: Node) -> bool:
    """`value ?? fallback` and `value ??= fallback` give the value."""
    if holder.kind is Kind.BINARY:
        return holder.text in _FALLBACKS
    return _is_target(node) and holder.text in _DEFAULTING


def _aliases(file: SourceFile, node: Node, path: Path) -> Iterator[_Place]:
    """Yield the names that are given a value or its items: locals, and callbacks' parameters."""
    holder = node.parent
    if holder and holder.kind in _BINDERS and holder.initial is node:
        copies = file.blob.vocabulary.collections.assignment_copies
        items = (ITEM,) if holder.text == "in" else (COPY,) if copies else ()
        for name, keys in unpack(holder.target):
            if name.kind is Kind.NAME:
                yield name, (*path, *items, *keys)
    elif call := _call_on(file, node):
        items = () if verb_of(file, call) is Verb.VIEW else (ITEM,)
        callbacks = (given for given in call.arguments if given.kind is Kind.FUNCTION)
        for parameter in (found for callback in callbacks for found in callback.parameters):
            yield from ((name, (*path, *items, *keys)) for name, keys in unpack(parameter))


def _readings(file: SourceFile, alias: Variable) -> Iterator[Node]:
    return (mention for mention in file.scopes.mentions(alias) if not _is_target(mention))
