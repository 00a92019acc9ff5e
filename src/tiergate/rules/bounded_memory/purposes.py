"""What a growing collection is for: a cache, a history, or neither, like a registry.

The code's structure decides. Names are asked only where two purposes have the same structure.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from tiergate.analysis.arithmetic import is_operation
from tiergate.analysis.calls import called, results
from tiergate.analysis.flow.origins import origins, outside
from tiergate.analysis.flow.parts import parts_of
from tiergate.analysis.lifetimes import has_one_owner, is_shared
from tiergate.analysis.scopes import Variable
from tiergate.analysis.side import SourceFile
from tiergate.analysis.uses import ITEM, Use, is_slice
from tiergate.analysis.words import KEEPS_RESULTS, REGISTERS, REGISTRIES, WARNS_ONCE, hints
from tiergate.languages.idioms import Verb
from tiergate.syntax.tree import ORDERINGS, Kind, Node, Trait

Clients = Sequence[tuple[SourceFile, Iterable[Node]]]  # the touched code of each file

CACHE, HISTORY = "cache", "history"
_MAX_TYPE_VARIABLE = 2  # letters, as in T and _F


class Purpose:
    """Judges the fills of one collection, given all its uses and the code that may call them."""

    def __init__(
        self, file: SourceFile, variable: Variable, uses: list[Use], clients: Clients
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
        # Following the key costs the most, so it comes last.
        is_kept = self._keeps_results(fill, function) and not self._is_tally(value)
        return is_kept and bool(outside(origins(self._file, key)))

    def _keeps_results(self, fill: Use, function: Node) -> bool:
        key, value = fill.operands[0], fill.operands[-1]
        if self._is_looked_up_first(fill, function) and self._is_computed(fill):
            return not self._makes_members(value)
        if self._holds_code(value):
            return False
        return (
            hints(self._name, KEEPS_RESULTS)
            or self._has_timestamp(value)
            or self._expires
            or function.text in self._called_after_look_up
            or self._is_digest(key)
        )

    def _is_history(self, fill: Use, function: Node) -> bool:
        value = fill.operands[-1]
        if self._holds_code(value) or hints(self._name, WARNS_ONCE):
            return False
        if self._has_timestamp(value):
            return True
        if not outside(origins(self._file, *fill.operands)):
            return False
        if (
            hints(self._name, KEEPS_RESULTS)
            or self._is_outcome(value, function)
            or self._reads_tail
        ):
            return True
        if self._configures(value, function) or self._is_called_a_registry(function):
            return False
        return self._is_singleton

    @cached_property
    def _is_singleton(self) -> bool:
        return is_shared(self._file, self._variable) or has_one_owner(self._file, self._variable)

    def _is_called_a_registry(self, function: Node) -> bool:
        return hints(self._name, REGISTRIES) or hints(function.text, REGISTERS)

    def _made_of(self, value: Node) -> Iterator[Node]:
        """What goes into a value, but for what was taken from the collection itself."""
        found = parts_of(self._file, value, lambda call: call not in self._nodes)
        return (node for node in found if node not in self._nodes)

    def _is_clock(self, node: Node) -> bool:
        clocks = self._file.blob.vocabulary.collections.clocks
        return node.kind is Kind.CALL and node.method in clocks

    def _has_timestamp(self, value: Node) -> bool:
        return any(map(self._is_clock, self._made_of(value)))

    def _is_tally(self, value: Node) -> bool:
        """The new entry is made from the old one: a count, a sum, a maximum."""
        sums = (node for node in self._made_of(value) if is_operation(node, "+", "-"))
        parts = (part for whole in (value, *sums) for part in whole.own())
        return value not in self._nodes and not self._nodes.isdisjoint(parts)

    @cached_property
    def _expires(self) -> bool:
        """Say whether a field of an entry is compared with what may be the current time."""
        names = self._file.blob.vocabulary.collections.clocks
        has_clock = any(self._file.holds(f".{clock}") for clock in names)
        parts = (use.node.parent for use in self._uses if ITEM in use.path[:-1])
        tests = (test for test in parts if test and is_operation(test, "-", *ORDERINGS))
        others = (side for test in tests for side in test.children if side not in self._nodes)
        return has_clock and any(map(self._may_be_the_time, others))

    def _may_be_the_time(self, value: Node) -> bool:
        """Say whether the value comes from a call with no arguments, such as a clock's."""
        variable = self._file.scopes.variable(value)
        bindings = self._file.scopes.bindings(variable) if variable else ()
        given = (value, *(binding.value for binding in bindings if binding.value))
        return any(node.kind is Kind.CALL and not node.arguments for node in given)

    def _is_computed(self, fill: Use) -> bool:
        value = fill.operands[-1]
        is_method = value.trait is Trait.FUNCTION_REFERENCE
        return (is_method and value.text != "new") or self._takes_computation(value)

    def _takes_computation(self, value: Node) -> bool:
        calls_last = sorted(self._made_of(value), key=lambda node: node.kind is Kind.CALL)
        return any(map(self._is_work, calls_last))

    def _is_work(self, node: Node) -> bool:
        if node.kind is Kind.BINARY:
            return node.text not in ("??", "||")
        if node.kind is not Kind.CALL or self._is_clock(node):
            return node.kind is Kind.TEMPLATE
        return bool(outside(origins(self._file, *node.children)))

    def _is_looked_up_first(self, fill: Use, function: Node) -> bool:
        """The function that fills it also looks there, and not to refuse a duplicate."""
        around = None if function.text else function.enclosing(Kind.FUNCTION)
        return fill.verb is Verb.COMPUTE or not self._looking_up.isdisjoint((function, around))

    @cached_property
    def _looking_up(self) -> set[Node]:
        """The functions that look for a key."""
        written = {node for use in self._uses if use.writes for node in use.node.own()}
        asking = (use for use in self._uses if use.node not in written and _takes_a_key(use))
        return {function for use in asking if (function := use.function) and not _refuses(use.node)}

    @cached_property
    def _called_after_look_up(self) -> set[str]:
        """The functions that are called with a key that was looked up earlier."""
        looking_up = {function.text for function in self._looking_up}
        asked: set[tuple[Node | None, tuple[str, ...]]] = set()
        found = set()
        names = looking_up - {""}
        nodes = (n for file, code in self._clients if any(map(file.holds, names)) for n in code)
        for call in (node for node in nodes if node.kind is Kind.CALL and node.arguments):
            key = call.enclosing(Kind.FUNCTION), tuple(n.text for n in call.arguments[0].own())
            if key in asked:
                found.add(call.method)
            if call.method in looking_up and not _refuses(call):
                asked.add(key)
        return found

    def _makes_members(self, value: Node) -> bool:
        """Get-or-create makes an object for each name, to be changed later or registered."""
        calls = [node for node in self._made_of(value) if node.kind is Kind.CALL]
        if not all(call.method[:1].isupper() and call.receiver is None for call in calls):
            return False
        return self._items_change or hints(self._name, REGISTRIES)

    @cached_property
    def _items_change(self) -> bool:
        return any(use.writes and ITEM in use.path[:-1] for use in self._uses)

    def _is_digest(self, key: Node) -> bool:
        """Say whether the key is serialised data, which suggests a cache: a registry uses names."""
        if key.kind in (Kind.MEMBER, Kind.INDEX):  # a field of what was parsed
            return False
        serialisation = self._file.blob.vocabulary.serialisation
        calls = (node for node in self._made_of(key) if node.kind is Kind.CALL)
        return any(called(self._file, call) in serialisation for call in calls)

    def _is_outcome(self, value: Node, function: Node) -> bool:
        """Say whether the stored record holds a computed value that the function also returns."""
        if value.kind not in (Kind.DICT, Kind.LIST):
            return False
        returned = self._returned_names(function)
        noted = (node for node in value.own() if node.kind is Kind.NAME and node.text in returned)
        return any(map(self._takes_computation, noted))

    @cached_property
    def _reads_tail(self) -> bool:
        """Only a history has its last few entries read."""
        cuts = (use for use in self._uses if is_slice(use.node) or use.verb is Verb.COPY)
        bounds = (bound for use in cuts for bound in use.operands or use.node.arguments)
        return any(
            part.kind is Kind.UNARY and part.text == "-" and part.operand.text != "1"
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

    def _returned_names(self, function: Node) -> set[str]:
        return {value.text for value in results(self._file, function) if value.kind is Kind.NAME}

    def _configures(self, value: Node, function: Node) -> bool:
        """Say whether it returns `self`, like a builder, or its input, like a decorator."""
        returned = self._returned_names(function)
        is_decorator = value.text in returned and any(
            parameter.pattern.text == value.text and len(parameter.text) <= _MAX_TYPE_VARIABLE
            for parameter in function.parameters[-1:]
        )
        return is_decorator or "self" in returned


def _runs(use: Use) -> bool:
    """Say whether an item is called, or a method of it is called only for its effect."""
    if use.verb is Verb.INVOKE:
        return True
    statement = use.operation.parent
    is_told = use.verb is Verb.READ and use.operation.kind is Kind.CALL and use.path[-1] == ITEM
    return is_told and statement is not None and statement.kind in (Kind.BLOCK, Kind.LOOP)


def _takes_a_key(use: Use) -> bool:
    holder = use.node.parent
    is_indexed = holder is not None and holder.kind is Kind.INDEX
    is_searched = is_operation(holder, "in", "not in")
    return use.path == use.holder and (is_indexed or is_searched or bool(use.operands))


def _refuses(asked: Node) -> bool:
    """Say whether the node stands in the condition of a branch that only throws."""
    branch = asked.enclosing(Kind.IF)
    if branch is None or branch.condition not in (asked, *asked.ancestors()):
        return False
    return any(node and node.kind is Kind.THROW for node in (branch.then, branch.then.first))
