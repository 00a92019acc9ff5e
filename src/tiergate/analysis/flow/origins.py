"""Where a value starts: outside the program, in a temporary folder, or in a constant."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from tiergate.analysis.calls import Definition, arguments_for, qualified, results
from tiergate.analysis.flow import library, steps
from tiergate.analysis.flow.steps import Frame, Stack
from tiergate.analysis.scopes import Binding, Variable, unpack
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.budget import BUDGET
from tiergate.syntax.tree import Kind, Node, quick_members

Fields = tuple[str, ...]  # "[...]" stands for an item, "name(...)" for a method's result

_MAX_FIELDS = 6
_MAX_STEPS = 3_000
_VISITS_PER_STEP = 5  # what a step takes from its rule's budget
_MAX_DEPTH = 100
_MAX_SUMMARIES = 24  # of one helper, each for other fields of its result
_MAX_ORIGINS = 32
_MAX_HELPERS = 4  # Calls nested deeper than this give an unknown value.


@quick_members
class OriginKind(IntEnum):
    OUTSIDE = auto()
    TEMPORARY = auto()
    CONSTANT = auto()
    UNKNOWN = auto()


@quick_members
class Position(IntEnum):
    """Where a value stands in the path or the text that is made of it."""

    WHOLE = auto()
    BASE = auto()  # It comes first, and a fixed name follows: `join(project, "logs")`.
    PART = auto()

    def within(self, outer: Position) -> Position:
        """Return the position after the whole has in turn been put into something larger."""
        return self if outer is Position.WHOLE or self is Position.PART else outer


class Origin(NamedTuple):
    kind: OriginKind
    path: Fields = ()  # the name and its fields; for a constant, its text
    parameter: Node | None = None
    quoted: bool = False
    is_root: bool = False  # another outside value is joined on after it
    passed: tuple[Definition | None, ...] = ()  # functions on its way; None for a library's
    position: Position = Position.WHOLE
    is_listed: bool = False  # it is an entry of the folder that the outside value names
    file: SourceFile | None = None  # with `line`, where an outside value enters
    line: int = 0

    def touches(self, other: Origin) -> bool:
        """Say whether two outside values are the same, or one is a field of the other."""
        shorter = min(len(self.path), len(other.path))
        return (
            OriginKind.OUTSIDE is self.kind is other.kind
            and self.parameter is other.parameter
            and self.path[:shorter] == other.path[:shorter]
        )

    def through(self, *helpers: Definition | None) -> Origin:
        if self.kind is not OriginKind.OUTSIDE:
            return self
        if None in helpers or None in self.passed:  # Nothing more is known of it from here on.
            return Origin(
                self.kind, self.path, self.parameter, passed=(None,), file=self.file, line=self.line
            )
        return self._replace(passed=tuple(dict.fromkeys((*self.passed, *helpers))))

    @property
    def function(self) -> Node | None:
        """The function whose parameter it is."""
        return self.parameter.parent if self.parameter else None

    @property
    def fields(self) -> Fields:
        """The fields that lead to it from the argument that a caller passes."""
        bound = unpack(self.parameter) if self.parameter else ()
        return next((keys for name, keys in bound if name.text == self.path[0]), ()) + self.path[1:]


_OriginsOf = Callable[[SourceFile, Iterable[Node], Fields], list[Origin]]
_UNKNOWN = Origin(OriginKind.UNKNOWN)
_TEMPORARY = Origin(OriginKind.TEMPORARY)
_ABSENT = Origin(OriginKind.CONSTANT, ("",))
OUT_OF_BUDGET = Origin(OriginKind.UNKNOWN, ("...",))


@remembered
def origins(file: SourceFile, *nodes: Node, fields: Fields = (), stack: Stack = ()) -> list[Origin]:
    """Return the origins of these values, or of their fields, as the outermost caller sees them."""
    if not stack:
        return _Search(file).run(nodes, fields)
    inner = origins(file, *nodes, fields=fields, stack=stack[1:])
    return _at_caller(inner, stack[0], _of_arguments)


def outside(found: Iterable[Origin]) -> list[Origin]:
    return [origin for origin in found if origin.kind is OriginKind.OUTSIDE]


class _Search:
    """Each method gives the origins of some code's value, or of the given fields of that value."""

    def __init__(self, file: SourceFile, helpers_left: int = _MAX_HELPERS) -> None:
        self.file = file
        self.helpers_left = helpers_left
        self.depth, self.is_aside = 0, False
        self.steps = [0, 0]  # by `is_aside`
        self.partial: dict[Hashable, list[Origin]] = {}
        self.cuts = 0  # how often a cycle or a limit has cut an answer short

    def run(self, nodes: Iterable[Node], fields: Fields) -> list[Origin]:
        found = self.of_all(nodes, fields)
        BUDGET.left -= _VISITS_PER_STEP * sum(self.steps)
        return found

    def once(self, find: Callable[..., list[Origin]], *asked: Hashable) -> list[Origin]:
        """Keep a complete answer with the file, and one that was cut short for this search only."""
        complete, key = self.file.answers, (find.__name__, self.helpers_left, *asked)
        if key in complete:
            return list(complete[key])
        if key in self.partial:
            self.cuts += 1
            return self.partial[key]
        cuts, self.partial[key] = self.cuts, []  # `x = f(x)` in a loop must not go round for ever.
        found = self.partial[key] = find(*asked)
        if cuts == self.cuts:
            complete[key] = found
        return found

    def of_all(self, nodes: Iterable[Node], fields: Fields = ()) -> list[Origin]:
        found: list[Origin] = []
        for node in nodes:
            found += self.of(node, fields)
        return _distinct(found) if len(found) > 1 else found

    def of_all_in(self, file: SourceFile, nodes: Iterable[Node], fields: Fields) -> list[Origin]:
        here, self.file = self.file, file
        found = self.of_all(nodes, fields)
        self.file = here
        return found

    def of(self, node: Node, fields: Fields = ()) -> list[Origin]:
        self.steps[self.is_aside] += 1
        if self.steps[self.is_aside] > _MAX_STEPS or self.depth > _MAX_DEPTH:
            self.cuts += 1
            return [OUT_OF_BUDGET]
        self.depth += 1
        found = self.of_kind(node, fields[:_MAX_FIELDS])
        self.depth -= 1
        return found

    def of_kind(self, node: Node, fields: Fields) -> list[Origin]:
        kind, children = node.kind, node.children
        if kind in (Kind.TEXT, Kind.NUMBER, Kind.LITERAL):
            return [Origin(OriginKind.CONSTANT, (node.text,))]
        if kind in (Kind.NAME, Kind.MEMBER):
            return self.of_name(node, fields)
        if kind is Kind.INDEX:
            return self.of_item(node.owner, node.index, fields)
        if kind is Kind.CALL:
            return self.once(self.of_call, node, fields)
        if kind is Kind.DICT and fields:
            return self.of_field(node, fields)
        if kind is Kind.TEMPLATE or (kind is Kind.BINARY and node.text in ("+", "/")):
            return self.of_joined(children, fields)
        return self.of_all(_value_parts(node), fields)

    def of_field(self, record: Node, fields: Fields) -> list[Origin]:
        """A record that lacks a field may yet get it from what is spread into it."""
        entries = record.children
        if chosen := [e for e in entries if e.kind is Kind.PAIR and e.text == fields[0]]:
            return self.of_all(chosen, fields[1:])
        if fields[0].isidentifier():
            entries = [e for e in entries if e.kind is not Kind.PAIR or not e.text]
        return self.of_all(entries, fields) or [_ABSENT]

    def of_joined(self, parts: Sequence[Node], fields: Fields, places: bool = True) -> list[Origin]:
        """`places` is false where the other parts are only options, as in `text.strip("/")`."""
        each = [self.of(part, fields) for part in parts if part.kind is not Kind.TEXT or part.text]
        is_named = any(_is_a_fixed_name(origin) for later in each[1:] for origin in later)
        found: list[Origin] = []
        for at, more in enumerate(each):
            if outside(more):
                found = [o._replace(is_root=True) if _is_followed(o) else o for o in found]
            position = Position.PART if at else Position.BASE if is_named else Position.WHOLE
            placed = (
                o._replace(position=o.position.within(position))
                if places and _is_followed(o)
                else o
                for o in more
            )
            found = _distinct((*found, *placed))
        return found

    def of_item(self, owner: Node, key: Node, fields: Fields) -> list[Origin]:
        """An item of the program's own table depends on an outside key, but is not that key."""
        found = self.of(owner, (_written_key(key) or "[]", *fields))
        return found if outside(found) else found + self.depending_on([key])

    def depending_on(self, nodes: Iterable[Node]) -> list[Origin]:
        """What a value only depends on has a budget apart, so it cannot cut the value's trace."""
        values = (node for node in nodes if node.kind is not Kind.FUNCTION)
        was_aside, self.is_aside = self.is_aside, True
        found = outside(self.of_all(values))
        self.is_aside = was_aside
        return [origin.through(None) for origin in found]

    def of_name(self, node: Node, fields: Fields) -> list[Origin]:
        file = self.file
        if node.text not in file.aliases and (bindings := steps.assignments(file, node)):
            found = (o for b in bindings for o in self.once(self.of_binding, node.text, b, fields))
            return _distinct((*found, *self.of_added(node, fields))) or [_UNKNOWN]
        name = qualified(file, node) if _is_dotted(node) else ""
        if name in file.blob.vocabulary.outside:
            return [self.entering(node, (name, *fields))]
        if values := list(steps.imported_values(file, node)):
            return [o for other, value in values for o in self.of_all_in(other, [value], fields)]
        if node.kind is Kind.MEMBER and not file.scopes.is_self(node.owner):
            return self.of(node.owner, (node.text, *fields))
        return [_UNKNOWN]

    def entering(self, at: Node, path: Fields) -> Origin:
        parameter = at if at.kind is Kind.PARAMETER else None
        return Origin(OriginKind.OUTSIDE, path, parameter, file=self.file, line=at.line)

    def of_added(self, name: Node, fields: Fields) -> list[Origin]:
        """A list or a builder holds whatever is appended to it."""
        variable = self.file.scopes.variable(name)
        is_filled = variable is not None and library.may_be_filled(self.file, variable)
        return self.once(self.of_appended, variable, fields) if is_filled else []

    def of_appended(self, variable: Variable, fields: Fields) -> list[Origin]:
        added = (a for call in library.appending_calls(self.file, variable) for a in call.arguments)
        return self.of_all(added, fields[1:] if fields[:1] and fields[0][0] == "[" else fields)

    def of_binding(self, name: str, binding: Binding, fields: Fields) -> list[Origin]:
        at, value, keys = binding
        if at.kind is Kind.PARAMETER:
            handed = self.of_callback_parameter(at, (*keys, *fields))
            return handed or [self.entering(at, (name, *fields))]
        if value is None:
            return [
                o
                for call in library.calls_that_fill(self.file, at)
                for o in self.read_by(call, fields)
            ]
        is_code = value.kind in (Kind.FUNCTION, Kind.CLASS)
        return [] if is_code else self.of(value, (*keys, *fields))

    def read_by(self, call: Node, fields: Fields) -> list[Origin]:
        """`decode(request.body, &value)` fills the value with what it reads."""
        read = outside(self.of(call)) + outside(self.of_all(call.arguments))
        if call.method == "Scan":  # A row depends on the query's arguments, but is none of them.
            return [origin.through(None) for origin in read]
        return [origin._replace(path=origin.path + fields, passed=()) for origin in read]

    def of_callback_parameter(self, parameter: Node, fields: Fields) -> list[Origin]:
        """A callback is given what it iterates over, or the temporary folder made for it."""
        function = parameter.parent
        call = function.parent if function and not function.is_callee else None
        if call is None or call.kind is not Kind.CALL:
            return []
        if library.makes_a_temporary(self.file, call):
            return [_TEMPORARY]
        if call.receiver and library.is_iteration(call):
            return self.of(call.receiver, fields)
        return self.of_all(call.arguments[:1]) if library.lists_a_folder(call) else []

    def of_call(self, call: Node, fields: Fields) -> list[Origin]:
        name, vocabulary = library.library_name(self.file, call), self.file.blob.vocabulary
        key = tuple(filter(None, map(_written_key, call.arguments[:1])))
        if name in vocabulary.temporary or ":".join((name, *key)) in vocabulary.temporary:
            return [_TEMPORARY]
        if name in vocabulary.outside:
            return [self.entering(call, (name, *key, *fields))]
        if helper := steps.helper_called(self.file, call):
            return self.of_result(Frame(self.file, call, helper), fields)
        if name in vocabulary.quoting or library.quotes(self.file, call):
            return [
                origin._replace(quoted=True) for origin in self.of_all(library.operands_of(call))
            ]
        if call.receiver and call.arguments and library.is_look_up(self.file, call):
            return self.of_item(call.receiver, call.arguments[0], fields)
        if call.method == "map" and call.arguments and call.arguments[-1].kind is Kind.FUNCTION:
            return self.of(call.arguments[-1], fields)
        operands = library.given_to(self.file, call)
        if library.sanitises(call):
            return self.depending_on(operands) or [_UNKNOWN]
        if library.reads_a_folder(call) and operands:
            return [origin._replace(is_listed=True) for origin in self.of(operands[0])]
        if call.receiver and library.picks_items(call):
            return self.of(call.receiver, fields)
        if library.passes_value_on(self.file, call):
            return self.of_joined(operands, fields, library.joins_a_path(call)) or [_UNKNOWN]
        return self.of_library_call(call, key, fields)

    def of_library_call(self, call: Node, key: Fields, fields: Fields) -> list[Origin]:
        """An accessor gives a part of its object. What else a library does is not known."""
        is_field = not call.arguments and self.file.blob.syntax.calls_without_brackets
        step = call.method if is_field else f"{call.method}({''.join(key)})"
        owners = self.of(call.receiver, (step, *fields)) if call.receiver else []
        given = self.depending_on(call.arguments)
        if given or any(" " in text for text in key):  # A text with spaces is a query, not a key.
            return [origin.through(None) for origin in owners] + given
        return owners or [_UNKNOWN]

    def of_result(self, frame: Frame, fields: Fields) -> list[Origin]:
        """A helper is summarised once, in terms of its parameters, for all its calls."""
        left = self.helpers_left
        returned = _summary(*frame.helper, fields, left - 1) if left else [_UNKNOWN]
        found = _at_caller(returned, frame, self.of_all_in, frame.helper)
        if not any(origin.kind in (OriginKind.OUTSIDE, OriginKind.TEMPORARY) for origin in found):
            found += self.depending_on(frame.call.arguments)
        return found or [_UNKNOWN]


def _at_caller(
    found: list[Origin], frame: Frame, origins_of: _OriginsOf, *passed: Definition
) -> list[Origin]:
    """Replace each of the helper's parameters with the origins of the call's argument."""
    replaced: list[Origin] = []
    for inner in found:
        if inner.parameter is None or inner.function is not frame.helper.function:
            replaced.append(inner)
            continue
        arguments = arguments_for(inner.parameter, frame.call)
        replaced += (
            _used_as(given.through(*passed, *inner.passed), inner)
            for given in origins_of(frame.file, arguments, inner.fields)
        )
    return _distinct(replaced)


def _of_arguments(file: SourceFile, arguments: Iterable[Node], fields: Fields) -> list[Origin]:
    """All the tests in a helper ask about the same few arguments, so these are remembered."""
    return origins(file, *arguments, fields=fields)


@remembered
def _summary(file: SourceFile, function: Node, fields: Fields, helpers_left: int) -> list[Origin]:
    spent = _steps_spent_on(file, function)
    spent.setdefault(fields, 0)
    if fields and (len(spent) > _MAX_SUMMARIES or sum(spent.values()) > _MAX_STEPS):
        return [OUT_OF_BUDGET]
    search = _Search(file, helpers_left)
    found = search.run(results(file, function), fields)
    spent[fields] += sum(search.steps)
    return found


@remembered
def _steps_spent_on(file: SourceFile, function: Node) -> dict[Fields, int]:
    """Helpers that call each other in loops ask for exponentially many chains of fields."""
    return {}


def _value_parts(node: Node) -> list[Node]:
    """Return the children that make up a node's value, without those that only choose it."""
    kind = node.kind
    if kind in (Kind.IF, Kind.SWITCH):
        return node.branches
    if kind is Kind.PAIR:
        return [node.value]
    if kind in (Kind.DECLARE, Kind.ASSIGN):
        return [node.initial] if node.initial else []
    if kind is Kind.FUNCTION:
        return [node.body]
    if kind is Kind.BLOCK:
        return [node.last] if node.last else []
    return [node.first] if node.first and steps.comprehension_clauses(node) else node.children


def _used_as(given: Origin, inner: Origin) -> Origin:
    """Add to an argument what a helper does with its parameter."""
    if not _is_followed(given):
        return given._replace(quoted=True) if inner.quoted else given
    return given._replace(
        quoted=given.quoted or inner.quoted,
        is_root=given.is_root or inner.is_root,
        is_listed=given.is_listed or inner.is_listed,
        position=given.position.within(inner.position),
    )


def _is_followed(origin: Origin) -> bool:
    return origin.kind is OriginKind.OUTSIDE and None not in origin.passed


def _is_a_fixed_name(origin: Origin) -> bool:
    return origin.kind is OriginKind.CONSTANT and any(map(str.isalnum, origin.path[0]))


def _written_key(key: Node) -> str:
    if key.kind is Kind.NUMBER:
        return f"[{key.text}]"
    return key.text if key.kind is Kind.TEXT else ""


def _distinct(found: Iterable[Origin]) -> list[Origin]:
    distinct = list(dict.fromkeys(found))
    if len(distinct) <= _MAX_ORIGINS:
        return distinct
    # Constants say least, and then the values that a library has made something else of.
    distinct.sort(key=lambda origin: (origin.kind is OriginKind.CONSTANT, None in origin.passed))
    return distinct[:_MAX_ORIGINS]


def _is_dotted(node: Node) -> bool:
    while node.kind is Kind.MEMBER:
        node = node.owner
    return node.kind is Kind.NAME
