"""Where a value comes from, followed through locals, fields, path joins and helpers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tiergate.analysis.calls import Definition, arguments_for, qualified, results
from tiergate.analysis.carriers import (
    carries,
    escapes,
    fillers,
    imported_value,
    is_iteration,
    is_look_up,
    library_name,
    lists_a_folder,
    makes_a_temporary,
    position_in,
    written_key,
)
from tiergate.analysis.flow import helper_called, reaching
from tiergate.analysis.scopes import Binding, unpack
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node

Fields = tuple[str, ...]  # "[...]" stands for an item, "name(...)" for what a method gives

_MAX_FIELDS = 6
_MAX_STEPS = 3_000
_MAX_DEPTH = 100
_MAX_ORIGINS = 32


class Source(Enum):
    OUTSIDE = auto()
    TEMPORARY = auto()
    CONSTANT = auto()
    UNKNOWN = auto()


class Origin(NamedTuple):
    source: Source
    path: Fields = ()  # the name and its fields; for a constant, its text
    parameter: Node | None = None
    quoted: bool = False
    is_root: bool = False  # another outside value is joined on after it
    passed: tuple[Definition | None, ...] = ()  # functions on its way; None for a library's

    def touches(self, other: Origin) -> bool:
        """Say whether one is the other, or a field of it."""
        shorter = min(len(self.path), len(other.path))
        return (
            Source.OUTSIDE is self.source is other.source
            and self.parameter is other.parameter
            and self.path[:shorter] == other.path[:shorter]
        )

    def through(self, *helpers: Definition | None) -> Origin:
        if self.source is not Source.OUTSIDE:
            return self
        return self._replace(passed=tuple(dict.fromkeys((*self.passed, *helpers))))

    @property
    def function(self) -> Node | None:
        """The function whose parameter it is."""
        return self.parameter.parent if self.parameter else None

    @property
    def fields(self) -> Fields:
        """The way to it from what a caller gives for its parameter."""
        bound = unpack(self.parameter) if self.parameter else ()
        return next((keys for name, keys in bound if name.text == self.path[0]), ()) + self.path[1:]


_UNKNOWN = Origin(Source.UNKNOWN)
_TEMPORARY = Origin(Source.TEMPORARY)


@remembered
def origins(file: SourceFile, *nodes: Node, fields: Fields = ()) -> list[Origin]:
    return _Tracer(file).of_all(nodes, fields)


def outside(found: Iterable[Origin]) -> list[Origin]:
    return [origin for origin in found if origin.source is Source.OUTSIDE]


class _Tracer:
    """Each method gives the origins of some code's value, or of those fields of it."""

    def __init__(self, file: SourceFile) -> None:
        self.file = file
        self.known: dict[tuple[Node, str, Fields], list[Origin]] = {}
        self.steps = self.depth = 0

    def of_all(self, nodes: Iterable[Node], fields: Fields = ()) -> list[Origin]:
        return _distinct(origin for node in nodes for origin in self.of(node, fields))

    def of(self, node: Node, fields: Fields = ()) -> list[Origin]:
        self.steps += 1
        if self.steps > _MAX_STEPS or self.depth > _MAX_DEPTH:
            return [_UNKNOWN]
        self.depth += 1
        found = self.of_kind(node, fields[:_MAX_FIELDS])
        self.depth -= 1
        return found

    def of_kind(self, node: Node, fields: Fields) -> list[Origin]:
        kind, children = node.kind, node.children
        if kind in (Kind.TEXT, Kind.NUMBER, Kind.LITERAL):
            return [Origin(Source.CONSTANT, (node.text,))]
        if kind in (Kind.NAME, Kind.MEMBER):
            return self.of_name(node, fields)
        if kind is Kind.INDEX:
            return self.of_item(children[0], children[1], fields)
        if kind is Kind.CALL:
            return self.of_call(node, fields)
        if kind is Kind.DICT and fields:
            chosen = [c for c in children if c.kind is Kind.PAIR and c.text == fields[0]]
            return self.of_all(chosen, fields[1:]) if chosen else self.of_all(children, fields)
        if kind is Kind.TEMPLATE or (kind is Kind.BINARY and node.text in ("+", "/")):
            return self.of_joined(children, fields)
        return self.of_all(_value_parts(node), fields)

    def of_joined(self, parts: Sequence[Node], fields: Fields) -> list[Origin]:
        found: list[Origin] = []
        for part in parts:
            more = self.of(part, fields)
            if outside(more):
                found = [origin._replace(is_root=True) for origin in found]
            found = _distinct(found + more)
        return found

    def of_item(self, owner: Node, key: Node, fields: Fields) -> list[Origin]:
        """What a key picks from a table of the program's own depends on it, but is not it."""
        found = self.of(owner, (written_key(key) or "[]", *fields))
        return found if outside(found) else found + self.depending_on([key])

    def depending_on(self, nodes: Iterable[Node]) -> list[Origin]:
        return [origin.through(None) for origin in outside(self.of_all(nodes))]

    def of_name(self, node: Node, fields: Fields) -> list[Origin]:
        bindings = reaching(self.file, node) if node.text not in self.file.aliases else []
        if bindings:
            found = (o for binding in bindings for o in self.of_binding(node.text, binding, fields))
            return _distinct(found) or [_UNKNOWN]
        name = qualified(self.file, node) if _is_dotted(node) else ""
        if name in self.file.blob.vocabulary.outside:
            return [Origin(Source.OUTSIDE, (name, *fields))]
        if constant := imported_value(self.file, node):
            return self.of_all_in(constant[0], [constant[1]], fields)
        if node.kind is Kind.MEMBER and not self.file.scopes.is_self(node.children[0]):
            return self.of(node.children[0], (node.text, *fields))
        return [_UNKNOWN]

    def of_all_in(self, file: SourceFile, nodes: Iterable[Node], fields: Fields) -> list[Origin]:
        here, self.file = self.file, file
        found = self.of_all(nodes, fields)
        self.file = here
        return found

    def of_binding(self, name: str, binding: Binding, fields: Fields) -> list[Origin]:
        key = (binding.at, name, fields)
        if key not in self.known:
            self.known[key] = []  # `x = f(x)` in a loop must not go round for ever.
            self.known[key] = self.of_bound_value(name, binding, fields)
        return self.known[key]

    def of_bound_value(self, name: str, binding: Binding, fields: Fields) -> list[Origin]:
        if binding.at.kind is Kind.PARAMETER:
            handed = self.of_callback_parameter(binding.at, (*binding.keys, *fields))
            return handed or [Origin(Source.OUTSIDE, (name, *fields), binding.at)]
        switch = binding.at.enclosing(Kind.SWITCH) if binding.at.text == "match" else None
        value = switch.children[0] if switch else binding.value
        if value is None:
            return [o for call in fillers(self.file, binding) for o in self.of_filler(call, fields)]
        if value.kind in (Kind.FUNCTION, Kind.CLASS):
            return []
        return self.of(value, (*position_in(binding, name), *binding.keys, *fields))

    def of_filler(self, call: Node, fields: Fields) -> list[Origin]:
        """`decode(request.body, &value)` fills the value with what it reads."""
        read = outside(self.of(call)) + outside(self.of_all(call.arguments))
        return [origin._replace(path=origin.path + fields, passed=()) for origin in read]

    def of_callback_parameter(self, parameter: Node, fields: Fields) -> list[Origin]:
        """A callback is given what it iterates over, or the temporary folder made for it."""
        function = parameter.parent
        call = function.parent if function and not function.is_callee else None
        if call is None or call.kind is not Kind.CALL:
            return []
        if makes_a_temporary(self.file, call):
            return [_TEMPORARY]
        if call.receiver and is_iteration(call):
            return self.of(call.receiver, fields)
        return self.of_all(call.arguments[:1]) if lists_a_folder(call) else []

    def of_call(self, call: Node, fields: Fields) -> list[Origin]:
        name, vocabulary = library_name(self.file, call), self.file.blob.vocabulary
        key = tuple(filter(None, map(written_key, call.arguments[:1])))
        if name in vocabulary.temporary or ":".join((name, *key)) in vocabulary.temporary:
            return [_TEMPORARY]
        if name in vocabulary.outside:
            return [Origin(Source.OUTSIDE, (name, *key, *fields))]
        if helper := helper_called(self.file, call):
            return self.of_result(helper, call, fields)
        operands = [call.receiver, *call.arguments] if call.receiver else call.arguments
        if name in vocabulary.quoting or escapes(call):
            return [origin._replace(quoted=True) for origin in self.of_all(operands)]
        if call.receiver and call.arguments and is_look_up(self.file, call):
            return self.of_item(call.receiver, call.arguments[0], fields)
        if call.method == "map" and call.children[-1].kind is Kind.FUNCTION:
            return self.of(call.children[-1], fields)
        if carries(self.file, call):
            return [o for o in self.of_joined(operands, fields) if o != _UNKNOWN] or [_UNKNOWN]
        return self.of_library_call(call, key, fields)

    def of_library_call(self, call: Node, key: Fields, fields: Fields) -> list[Origin]:
        """An accessor gives a part of its object. What else a library does is not known."""
        is_field = not call.arguments and self.file.blob.syntax.fields_are_calls
        step = call.method if is_field else f"{call.method}({''.join(key)})"
        owners = self.of(call.receiver, (step, *fields)) if call.receiver else []
        given = self.depending_on(call.arguments)
        if given or any(" " in text for text in key):  # A sentence is a query, and no key.
            return [origin.through(None) for origin in owners] + given
        return owners or [_UNKNOWN]

    def of_result(self, helper: Definition, call: Node, fields: Fields) -> list[Origin]:
        key = (helper.function, "", fields)
        if key not in self.known:
            self.known[key] = []
            self.known[key] = self.of_all_in(helper.file, results(*helper), fields)
        found = _distinct(
            o for inner in self.known[key] for o in self.as_given(inner, helper, call)
        )
        if not outside(found) and _TEMPORARY not in found:
            found += self.depending_on(call.arguments)
        return found or [_UNKNOWN]

    def as_given(self, inner: Origin, helper: Definition, call: Node) -> list[Origin]:
        """Put what the call gives in place of a parameter that the helper returns."""
        if inner.parameter is None or inner.function is not helper.function:
            return [inner]
        return [
            given.through(helper, *inner.passed)._replace(
                quoted=given.quoted or inner.quoted, is_root=given.is_root or inner.is_root
            )
            for given in self.of_all(arguments_for(inner.parameter, call), inner.fields)
        ]


def _value_parts(node: Node) -> list[Node]:
    """The children that make up a node's value, and not those that only steer it."""
    kind, children = node.kind, node.children
    if kind in (Kind.IF, Kind.SWITCH, Kind.PAIR, Kind.DECLARE, Kind.ASSIGN):
        return children[1:]
    if kind in (Kind.FUNCTION, Kind.BLOCK):
        return children[-1:]
    is_comprehension = kind is Kind.OTHER and any(c.kind is Kind.LOOP for c in children[1:2])
    return children[:1] if is_comprehension else children


def _distinct(found: Iterable[Origin]) -> list[Origin]:
    distinct = list(dict.fromkeys(found))
    return (outside(distinct) or distinct)[-_MAX_ORIGINS:] if distinct[_MAX_ORIGINS:] else distinct


def _is_dotted(node: Node) -> bool:
    while node.kind is Kind.MEMBER:
        node = node.children[0]
    return node.kind is Kind.NAME
