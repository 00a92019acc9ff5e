"""What a growing collection is for: a cache, a history, or neither, like a registry.

The code's structure decides. Names are asked only where two purposes have the same structure.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from tiergate.facts.arithmetic import is_operation
from tiergate.facts.calls import called, results
from tiergate.facts.flow import feeding
from tiergate.facts.lifetimes import has_one_owner, is_shared
from tiergate.facts.origins import origins, outside
from tiergate.facts.scopes import Variable, parameters_of
from tiergate.facts.side import SourceFile
from tiergate.facts.uses import ITEM, Use, is_slice
from tiergate.facts.words import hints, stems
from tiergate.languages.code import ORDERINGS, Kind, Node
from tiergate.languages.idioms import Verb

CACHE, HISTORY = "cache", "history"
_KEEPING = stems("cache memo histor")
_REGISTERING = stems("regist listen handler callback hook plugin subscri observ middleware route")


class Purpose:
    """Judges the fills of one collection, given all its uses and the code that may call them."""

    def __init__(
        self, file: SourceFile, variable: Variable, uses: list[Use], clients: Sequence[Node]
    ) -> None:
        self._file = file
        self._variable = variable
        self._uses = uses
        self._clients = clients
        self._nodes = {use.node for use in uses}
        self._name = " ".join((variable.name, *uses[0].holder))

    def of(self, fill: Use, function: Node) -> str:
        if fill.verb is Verb.APPEND or (fill.verb is Verb.PUT and len(fill.operands) == 1):
            return HISTORY if self._is_history(fill, function) else ""
        return CACHE if self._is_cache(fill, function) else ""

    def _is_cache(self, fill: Use, function: Node) -> bool:
        key, value = fill.operands[0], fill.operands[-1]
        if not outside(origins(self._file, key)) or self._is_tally(value):
            return False
        if self._is_computed(fill) and self._is_asked_first(fill, function):
            return not self._makes_members(value)
        if self._holds_code(value):
            return False
        return (
            hints(self._name, _KEEPING)
            or self._is_dated(value)
            or self._expires
            or self._is_filled_on_a_miss(function)
            or self._is_digest(key)
        )

    def _is_history(self, fill: Use, function: Node) -> bool:
        value = fill.operands[-1]
        if self._holds_code(value):
            return False
        if self._is_dated(value):
            return True
        if not outside(origins(self._file, *fill.operands)):
            return False
        if hints(self._name, _KEEPING) or self._is_outcome(value, function) or self._reads_tail:
            return True
        if self._is_decorator(value, function) or self._is_called_a_registry(function):
            return False
        return is_shared(self._file, self._variable) or has_one_owner(self._file, self._variable)

    def _is_called_a_registry(self, function: Node) -> bool:
        return hints(self._name, _REGISTERING) or hints(function.text, stems("regist subscri"))

    def _made_of(self, value: Node) -> Iterator[Node]:
        """What goes into a value, but for what was taken from the collection itself."""
        found = feeding(self._file, value, lambda call: call not in self._nodes)
        return (node for node in found if node not in self._nodes)

    def _is_clock(self, node: Node) -> bool:
        clocks = self._file.blob.vocabulary.collections.clocks
        return node.kind is Kind.CALL and node.method in clocks

    def _is_dated(self, value: Node) -> bool:
        return any(map(self._is_clock, self._made_of(value)))

    def _is_tally(self, value: Node) -> bool:
        """The new entry is made from the old one: a count, a sum, a maximum."""
        sums = (node for node in self._made_of(value) if is_operation(node, "+", "-"))
        parts = (part for whole in (value, *sums) for part in whole.own())
        return value not in self._nodes and not self._nodes.isdisjoint(parts)

    @cached_property
    def _expires(self) -> bool:
        """A part of an entry is compared as a time would be, in a file that knows a clock."""
        names = self._file.blob.vocabulary.collections.clocks
        has_clock = any(self._file.holds(f".{clock}") for clock in names)
        parts = (use.node.parent for use in self._uses if ITEM in use.path[:-1])
        return has_clock and any(is_operation(test, "-", *ORDERINGS) for test in parts)

    def _is_computed(self, fill: Use) -> bool:
        value = fill.operands[-1]
        is_method = value.kind is Kind.MEMBER and value.syntax.type == "method_reference"
        return (is_method and value.text != "new") or self._is_worked_out(value)

    def _is_worked_out(self, value: Node) -> bool:
        return any(map(self._is_work, self._made_of(value)))

    def _is_work(self, node: Node) -> bool:
        if node.kind is Kind.BINARY:
            return node.text not in ("??", "||")
        if node.kind is not Kind.CALL or self._is_clock(node):
            return node.kind is Kind.TEMPLATE
        return bool(outside(origins(self._file, *node.children)))

    def _is_asked_first(self, fill: Use, function: Node) -> bool:
        """The function that fills it also looks there, and not to refuse a duplicate."""
        if fill.verb is Verb.COMPUTE:
            return True
        filling = set(fill.operation.own())
        askers = (function, None if function.text else function.enclosing(Kind.FUNCTION))
        return any(
            use.function in askers and use.node not in filling and not _refuses(use.node)
            for use in self._uses
            if use.function and not use.writes and not use.path[len(use.holder) :]
        )

    def _makes_members(self, value: Node) -> bool:
        """Get-or-create makes an object for each name, to be changed later or registered."""
        calls = [node for node in self._made_of(value) if node.kind is Kind.CALL]
        if not all(call.method[:1].isupper() and call.receiver is None for call in calls):
            return False
        is_changed = any(use.writes and ITEM in use.path[:-1] for use in self._uses)
        return is_changed or hints(self._name, _REGISTERING)

    def _is_filled_on_a_miss(self, putter: Node) -> bool:
        """Some function asks one of its readers, and then hands its putter what it worked out."""
        readers = {u.function.text for u in self._uses if u.function} - {putter.text, ""}
        for call in self._clients:
            client = call.enclosing(Kind.FUNCTION) if call.method == putter.text else None
            for earlier in client.own() if client else ():
                if earlier is call:
                    break
                is_reading = earlier.kind is Kind.CALL and earlier.method in readers
                if is_reading and _share_a_key(earlier, call) and not _refuses(earlier):
                    return True
        return False

    def _is_digest(self, key: Node) -> bool:
        """A registry's keys are names. A key made by serialising stands for a question asked."""
        serialisation = self._file.blob.vocabulary.serialisation
        calls = (node for node in self._made_of(key) if node.kind is Kind.CALL)
        return any(called(self._file, call) in serialisation for call in calls)

    def _is_outcome(self, value: Node, function: Node) -> bool:
        """The function notes, beside what it was asked, what it goes on to return."""
        if value.kind not in (Kind.DICT, Kind.LIST):
            return False
        returned = {r.text for r in results(self._file, function) if r.kind is Kind.NAME}
        noted = (node for node in value.own() if node.kind is Kind.NAME and node.text in returned)
        return any(map(self._is_worked_out, noted))

    @cached_property
    def _reads_tail(self) -> bool:
        """Only a history has its last few entries read."""
        cuts = (use for use in self._uses if is_slice(use.node) or use.verb is Verb.COPY)
        bounds = (bound for use in cuts for bound in use.operands or use.node.children[1:])
        return any(
            part.kind is Kind.UNARY and part.text == "-" and part.children[0].text != "1"
            for bound in bounds
            for part in bound.own()
        )

    def _holds_code(self, value: Node) -> bool:
        return self._items_are_run or self._is_typed_as_code(value)

    @cached_property
    def _items_are_run(self) -> bool:
        return any(_runs(use) for use in self._uses if ITEM in use.path)

    def _is_typed_as_code(self, value: Node) -> bool:
        marks = self._file.blob.vocabulary.collections.callable_types
        given = [o.parameter for o in origins(self._file, value) if o.parameter and not o.passed]
        is_typed = any(mark in parameter.text for parameter in given for mark in marks)
        return is_typed and not any(node.kind is Kind.CALL for node in self._made_of(value))

    def _is_decorator(self, value: Node, function: Node) -> bool:
        """It hands back the last thing that it was given, whose type is open."""
        returned = {r.text for r in results(self._file, function) if r.kind is Kind.NAME}
        return value.text in returned and any(
            parameter.children[0].text == value.text and len(parameter.text) <= len("_T")
            for parameter in parameters_of(function)[-1:]
        )


def _runs(use: Use) -> bool:
    """An item is called, or is told something: a method of it is called for its effect."""
    if use.verb is Verb.INVOKE:
        return True
    statement = use.operation.parent
    is_told = use.verb is Verb.READ and use.operation.kind is Kind.CALL and use.path[-1] == ITEM
    return is_told and statement is not None and statement.kind in (Kind.BLOCK, Kind.LOOP)


def _refuses(asked: Node) -> bool:
    """Say whether the node stands in the condition of a branch that only throws."""
    branch = asked.enclosing(Kind.IF)
    if branch is None or branch.children[0] not in (asked, *asked.ancestors()):
        return False
    then = branch.children[1]
    return any(node.kind is Kind.THROW for node in (then, *then.children[:1]))


def _share_a_key(first: Node, second: Node) -> bool:
    keys = (
        [node.text for key in call.arguments[:1] for node in key.own()] for call in (first, second)
    )
    return bool(first.arguments) and next(keys) == next(keys)
