"""Which variable a name refers to, and every value that the variable is given."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tiergate.languages.tables import Syntax
from tiergate.syntax.tree import Kind, Node

SELF = frozenset({"self", "cls", "Self"})
_PROMOTING_CONSTRUCTORS = ("constructor", "__construct")
_LEAVES = frozenset({Kind.NAME, Kind.NUMBER, Kind.TEXT, Kind.LITERAL})
_EXPRESSIONS = frozenset({Kind.CALL, Kind.MEMBER, Kind.INDEX, Kind.LIST, Kind.DICT, Kind.BINARY})
_SCOPES = (Kind.FUNCTION, Kind.CLASS)
# All the parts of such a node lie inside its text, unlike the later branches of an `elif`.
SELF_CONTAINED = frozenset({Kind.FUNCTION, Kind.CALL, Kind.LIST, Kind.DICT})
_BINDERS = (Kind.DECLARE, Kind.ASSIGN, Kind.PARAMETER)


class Binding(NamedTuple):
    at: Node  # a declaration, an assignment, a parameter, a function or a class
    value: Node | None
    keys: tuple[str, ...] = ()  # the fields that destructuring takes from the value


class Variable(NamedTuple):
    scope: Node  # the function, class or module that owns it
    name: str


def unpack(pattern: Node, keys: tuple[str, ...] = ()) -> Iterator[tuple[Node, tuple[str, ...]]]:
    """Yield each name or field that a pattern binds, with the keys that lead to it."""
    if pattern.kind in (Kind.NAME, Kind.MEMBER):
        yield pattern, keys
    elif pattern.kind is Kind.PAIR:
        yield from unpack(pattern.value, (*keys, pattern.text or "[]"))
    elif pattern.kind is Kind.PARAMETER:
        yield from unpack(pattern.pattern, keys)
    elif pattern.kind in (Kind.LIST, Kind.DICT, Kind.OTHER):
        for child in pattern.children:
            yield from unpack(child, keys)


class Scopes:
    def __init__(self, root: Node, source: bytes, syntax: Syntax) -> None:
        self.root = root
        self._source = source
        self._syntax = syntax
        self._declares_inside = re.compile(syntax.declares_inside)
        self._declared: dict[Node, dict[str, list[Binding]]] = {}
        self._bindings: dict[Variable, list[Binding]] = {}
        self._named: dict[Variable, list[Node]] = {}
        self._mentions: dict[Variable, list[Node]] = {}

    def variable(self, node: Node) -> Variable | None:
        """Resolve a name, or a field of `self`. None for imports, built-ins and anything else."""
        if node.kind is Kind.MEMBER:
            return self._field(node)
        if node.kind is not Kind.NAME or node.text in SELF:
            return None
        sees_class = True
        scope = node
        while scope.parent:
            scope = scope.parent
            if scope.kind is Kind.FUNCTION:
                sees_class = self._syntax.implicit_self
            elif scope.parent and not (
                scope.kind is Kind.CLASS and (sees_class or self._syntax.is_shared_name(node.text))
            ):
                continue
            if node.text in self.declared(scope):
                return Variable(scope, node.text)
        return Variable(self.root, node.text) if node.text.startswith(("$", "@@")) else None

    def is_self(self, node: Node) -> bool:
        if node.kind is not Kind.NAME:
            return False
        holder = None if node.text in SELF else node.enclosing(Kind.CLASS)
        if holder is None:
            return node.text in SELF
        return node.text == (_receiver(holder) or holder).text

    def bindings(self, variable: Variable) -> list[Binding]:
        """Return all that gives the variable a value, in inner functions and methods too."""
        if variable not in self._bindings:
            found = list(self.declared(variable.scope).get(variable.name, ()))
            known = {binding.at for binding in found}
            for mention in self.namesakes(variable):
                holder = mention.parent
                while holder and holder.kind in (Kind.LIST, Kind.DICT, Kind.PAIR, Kind.OTHER):
                    holder = holder.parent
                if holder and holder.kind is Kind.ASSIGN and holder not in known:
                    given = (bound for name, bound in _bound_by(holder) if name is mention)
                    # Resolving a name lowers all the function around it, so that comes last.
                    found += [bound for bound in given if self.variable(mention) == variable]
            if not any(binding.value for binding in found):
                found += self._given_at_construction(variable)
            self._bindings[variable] = found
        return self._bindings[variable]

    def sole_value(self, name: Node) -> Node | None:
        """Return what a variable or a field holds, if it is given a value in one place alone."""
        variable = self.variable(name)
        bindings = self.bindings(variable) if variable else []
        return bindings[0].value if len(bindings) == 1 else None

    def _given_at_construction(self, field: Variable) -> Iterator[Binding]:
        """Find the constructor parameters and struct literal keys that give a field its value."""
        if field.scope.kind is Kind.FUNCTION or not self._may_construct:
            return
        for node in self.near(field.name, field.scope):
            function = node.enclosing(Kind.FUNCTION)
            if function is None:
                continue
            if node.kind is Kind.PARAMETER and function.text in _PROMOTING_CONSTRUCTORS:
                yield from (bound for name, bound in _bound_by(node) if name.text == field.name)
            elif (
                node.kind is Kind.PAIR
                and node.text == field.name
                and self._syntax.literals_construct
            ):
                yield Binding(node, node.value)

    @cached_property
    def _may_construct(self) -> bool:
        words = (name.encode() for name in _PROMOTING_CONSTRUCTORS)
        return self._syntax.literals_construct or any(word in self._source for word in words)

    def mentions(self, variable: Variable) -> list[Node]:
        if variable not in self._mentions:
            named = self.namesakes(variable)
            self._mentions[variable] = [node for node in named if self.variable(node) == variable]
        return self._mentions[variable]

    def namesakes(self, variable: Variable) -> list[Node]:
        """Its mentions, and those of other variables of its name, which are quicker to find."""
        if variable not in self._named:
            self._named[variable] = list(self.named(variable.name, variable.scope))
        return self._named[variable]

    def named(self, name: str, within: Node) -> Iterator[Node]:
        """Yield the names and members that have this name."""
        for node in within.around(self.offsets(name, within), SELF_CONTAINED):
            if node.text == name and node.kind in (Kind.NAME, Kind.MEMBER):
                yield node

    def near(self, word: str, within: Node) -> Iterator[Node]:
        """Walk, and so lower, only the statements in whose text the word stands."""
        return within.around(self.offsets(word, within))

    def offsets(self, word: str, within: Node) -> list[int]:
        source, wanted = self._source, word.encode()
        start, end = within.span
        offsets = []
        while wanted and (start := source.find(wanted, start, end)) >= 0:
            after = start + len(wanted)
            if not (source[start - 1 : start].isalnum() or source[after : after + 1].isalnum()):
                offsets.append(start)
            start = after
        return offsets

    def holds(self, node: Node, word: bytes) -> bool:
        return self._source.find(word, *node.span) >= 0

    def declared(self, scope: Node) -> dict[str, list[Binding]]:
        if scope not in self._declared:
            self._declared[scope] = self._declarations(scope)
        return self._declared[scope]

    def _declarations(self, scope: Node) -> dict[str, list[Binding]]:
        found: dict[str, list[Binding]] = {}
        not_local: set[str] = set()
        source, may_declare = self._source, self._declares_inside.search
        pending = scope.children[::-1]
        while pending:
            node = pending.pop()
            if (kind := node.kind) in _LEAVES:
                continue
            if kind in _EXPRESSIONS and not may_declare(source, *node.syntax.byte_range):
                continue
            if kind in _SCOPES:
                found.setdefault(node.text, []).append(Binding(node, node))
                continue
            if kind is Kind.GLOBAL:
                not_local.update(name.text for name in node.children)
            elif kind in _BINDERS and self._declares(node, scope):
                for name, binding in _bound_by(node):
                    if name.kind is Kind.NAME and self._is_local(name, node, scope):
                        found.setdefault(name.text, []).append(binding)
            pending += node.children[::-1]
        return {name: bindings for name, bindings in found.items() if name not in not_local}

    def _declares(self, binder: Node, scope: Node) -> bool:
        if binder.kind is Kind.PARAMETER:
            return binder.parent is scope
        return binder.kind is Kind.DECLARE or self._syntax.assignment_declares

    def _is_local(self, name: Node, binder: Node, scope: Node) -> bool:
        """A block that assigns to a variable of the code around it makes no new one."""
        if scope.kind is not Kind.FUNCTION or binder.kind is not Kind.ASSIGN:
            return True
        if self._syntax.is_shared_name(name.text):
            return False
        outer = None if scope.text else scope.enclosing(Kind.FUNCTION)
        return not (
            outer and self._syntax.closures_assign_outer and name.text in self.declared(outer)
        )

    def _field(self, member: Node) -> Variable | None:
        if not self.is_self(member.owner):
            return None
        holder = member.enclosing(Kind.CLASS)
        if holder is None or _receiver(holder):
            # Methods that stand apart from their type share its fields through the module.
            return Variable(self.root, member.text)
        return Variable(holder, member.text)


def _receiver(holder: Node) -> Node | None:
    """The name that a method declared outside its type uses in place of `self`."""
    first = holder.first
    is_receiver = first and first.text == "receiver" and first.kind is Kind.DECLARE
    return first.target if first and is_receiver else None


def _bound_by(binder: Node) -> Iterator[tuple[Node, Binding]]:
    target, value = binder.target, binder.initial
    pairs = [(target, value)]
    is_parallel = value and binder.text != "in" and Kind.LIST is target.kind is value.kind
    if value and is_parallel and len(target.children) == len(value.children):
        pairs = list(zip(target.children, value.children, strict=True))
    for pattern, given in pairs:
        for name, keys in unpack(pattern):
            yield name, Binding(binder, given, keys)
