"""Turns a tree-sitter tree into the common tree, by a language's table of rules.

A selector picks children: a field's name, an index among the named children, "*" for all of them,
or "field/*" for all those of a field.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from operator import attrgetter, methodcaller
from types import MethodType

from tree_sitter import Node as SyntaxNode

from tiergate.syntax.tree import (
    CatchClause,
    Declaration,
    Kind,
    Node,
    Trait,
    TryStatement,
    lazy_node,
)

Selector = str | int
Rule = Callable[["Lowerer", SyntaxNode], Node | None]
DecoratorRule = Callable[["Lowerer", SyntaxNode], list[Node]]
_Place = tuple["Lowerer", SyntaxNode]
_Selection = Callable[[SyntaxNode], list[SyntaxNode]]
_Plan = tuple[tuple[_Selection, bool], ...]  # each with whether it must give exactly one node

_NEGATIONS = frozenset({"!", "not"})
_OPERATORS = {"and": "&&", "or": "||", "===": "==", "!==": "!=", "is": "==", "is not": "!="}


def named_children(syntax: SyntaxNode) -> list[SyntaxNode]:
    children = syntax.named_children
    for child in children:
        if child.is_extra:
            return [child for child in children if not child.is_extra or child.is_error]
    return children


def select(syntax: SyntaxNode, selector: Selector) -> list[SyntaxNode]:
    found = _selection(selector)(syntax)
    return [child for child in found if not child.is_extra or child.is_error]


@cache
def _selection(selector: Selector) -> _Selection:
    """Read a selector once, and not for each node. What it selects may include comments."""
    if isinstance(selector, int):
        place = slice(selector, selector + 1 or None)
        return lambda syntax: named_children(syntax)[place]
    if selector == "*":
        return attrgetter("named_children")
    field = selector.removesuffix("/*")
    if field == selector:
        return methodcaller("children_by_field_name", field)
    return lambda syntax: held.named_children if (held := syntax.child_by_field_name(field)) else []


@cache
def _plan(*selectors: Selector) -> _Plan:
    return tuple(
        (_selection(selector.removesuffix("?")), False)
        if isinstance(selector, str) and selector.endswith(("*", "?"))
        else (_selection(selector), True)
        for selector in selectors
    )


def of_type(syntax: SyntaxNode, *types: str) -> list[SyntaxNode]:
    return [child for child in syntax.children if child.type in types]


def preceding(syntax: SyntaxNode, *types: str) -> list[SyntaxNode]:
    """The unbroken run of siblings of these types just before a node, in order, past comments."""
    found = []
    above = syntax.prev_named_sibling
    while above and (above.type in types or above.is_extra):
        found += [above] if above.type in types else []
        above = above.prev_named_sibling
    return found[::-1]


class Lowerer:
    def __init__(self, rules: Mapping[str, Rule], decorators: DecoratorRule, source: bytes) -> None:
        self._rules = rules
        self._by_kind: dict[int, Rule] = {}  # A kind's number is quicker to read than its name.
        self._decorators = decorators
        self.source = source

    def decorators(self, syntax: SyntaxNode) -> list[Node]:
        return self._decorators(self, syntax)

    def module(self, root: SyntaxNode) -> Node:
        made = Declaration(Kind.BLOCK, root, "", self.decorators)
        made.adopt(self.many(root, "*"))
        return made

    def text(self, syntax: SyntaxNode | None) -> str:
        if syntax is None:
            return ""
        return self.source[syntax.start_byte : syntax.end_byte].decode("utf-8", "replace")

    def field_text(self, syntax: SyntaxNode, selector: Selector | None) -> str:
        """The text of the first child of a field, or of the named child at an index."""
        if isinstance(selector, str):
            return self.text(syntax.child_by_field_name(selector))
        return "" if selector is None else self.text(next(iter(select(syntax, selector)), None))

    def lower(self, syntax: SyntaxNode) -> Node | None:
        return self._rules.get(syntax.type, _unlisted)(self, syntax)

    def many(self, syntax: SyntaxNode, selector: Selector) -> list[Node]:
        return self.all_of(_selection(selector)(syntax))

    def one(self, syntax: SyntaxNode, selector: Selector) -> Node:
        """Always give a node, so that children keep their positions in broken code too."""
        found = self.all_of(_selection(selector)(syntax))
        return found[0] if len(found) == 1 else _in_place_of(syntax, found)

    def sole(self, syntax: SyntaxNode, field: str) -> Node:
        """Like `one`, but quicker, for a field that never has two named children."""
        child = syntax.child_by_field_name(field)
        rule = child and self._by_kind.get(child.kind_id)
        return (child and rule and rule(self, child)) or self.one(syntax, field)

    def pick(self, syntax: SyntaxNode, *selectors: Selector) -> list[Node]:
        """Lower each selection in turn. One that ends in "?" may be absent."""
        return self.follow(_plan(*selectors), syntax)

    def follow(self, plan: _Plan, syntax: SyntaxNode) -> list[Node]:
        children = []
        for selection, gives_one in plan:
            found = self.all_of(selection(syntax))
            children += [_in_place_of(syntax, found)] if gives_one and len(found) != 1 else found
        return children

    def all_of(self, children: list[SyntaxNode]) -> list[Node]:
        """Lower those that are code. Every node passes through here."""
        rules, found = self._by_kind, []
        for child in children:
            if not child.is_extra or child.is_error:
                made = (rules.get(child.kind_id) or self._look_up(child))(self, child)
                if made is not None:
                    found.append(made)
        return found

    def _look_up(self, syntax: SyntaxNode) -> Rule:
        rule = self._rules.get(syntax.type, _unlisted) if syntax.is_named else ignore
        self._by_kind[syntax.kind_id] = rule
        return rule


def _in_place_of(syntax: SyntaxNode, found: list[Node]) -> Node:
    return Node(Kind.LIST if found else Kind.OTHER, syntax, found)


def _unlisted(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """A node with no rule and one child is replaced by that child."""
    children = lowerer.all_of(syntax.named_children)
    return children[0] if len(children) == 1 else Node(Kind.OTHER, syntax, children)


def node(kind: Kind, *selectors: Selector, text: Selector | None = None, fixed: str = "") -> Rule:
    """Make a node of the selected children, with the selected child's text or a fixed one."""
    plan = _plan(*selectors)

    def rule(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
        written = fixed if text is None else lowerer.field_text(syntax, text)
        return lazy_node(kind, syntax, written, partial(lowerer.follow, plan, syntax))

    return rule


def member(owner: str, name: str) -> Rule:
    """Members and calls are half of all inner nodes, so they have quicker rules than `node`."""

    def lower_owner(place: _Place) -> list[Node]:
        lowerer, syntax = place
        return [lowerer.sole(syntax, owner)]

    def rule(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
        written = lowerer.text(syntax.child_by_field_name(name))
        return lazy_node(Kind.MEMBER, syntax, written, MethodType(lower_owner, (lowerer, syntax)))

    return rule


def function_call(callee: str, bare: str = "") -> Rule:
    """`bare` is the type of an argument that needs no list around it, such as a tagged template."""

    def lower_parts(place: _Place) -> list[Node]:
        lowerer, syntax = place
        parts = [lowerer.sole(syntax, callee)]
        if given := syntax.child_by_field_name("arguments"):
            parts += lowerer.all_of([given] if given.type == bare else given.named_children)
        return parts

    def rule(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
        return lazy_node(Kind.CALL, syntax, "", MethodType(lower_parts, (lowerer, syntax)))

    return rule


def declaration(kind: Kind, *selectors: Selector, text: Selector | None = None) -> Rule:
    """Like `node`, for a parameter or a module, which may have decorators."""

    def rule(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
        made = Declaration(kind, syntax, lowerer.field_text(syntax, text), lowerer.decorators)
        made.defer(lambda: lowerer.pick(syntax, *selectors))
        return made

    return rule


def class_with(bases: Callable[[SyntaxNode], list[SyntaxNode]], name: Selector = "name") -> Rule:
    def rule(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
        made = Declaration(Kind.CLASS, syntax, lowerer.field_text(syntax, name), lowerer.decorators)
        made.bases = [
            lowerer.text(base).partition("<")[0].partition("[")[0] for base in bases(syntax)
        ]
        made.defer(lambda: lowerer.many(syntax, "body/*"))
        return made

    return rule


def listed_in(*lists: str) -> Callable[[SyntaxNode], list[SyntaxNode]]:
    """Select the items of a node's children of these types. The lists may hold one another."""

    def items(holder: SyntaxNode) -> Iterator[SyntaxNode]:
        for child in named_children(holder):
            if child.type in lists:
                yield from items(child)
            elif child.type not in ("keyword_argument", "type_arguments", "lifetime"):
                yield child

    return lambda syntax: [item for holder in of_type(syntax, *lists) for item in items(holder)]


def with_trait(trait: Trait, plain: Rule) -> Rule:
    def rule(lowerer: Lowerer, syntax: SyntaxNode) -> Node | None:
        if made := plain(lowerer, syntax):
            made.trait = trait
        return made

    return rule


def leaf(kind: Kind, fixed: str = "") -> Rule:
    def rule(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
        written = lowerer.source[syntax.start_byte : syntax.end_byte]
        return lazy_node(kind, syntax, fixed or written.decode("utf-8", "replace"), None)

    return rule


def through(selector: Selector) -> Rule:
    return lambda lowerer, syntax: lowerer.one(syntax, selector)


def ignore(lowerer: Lowerer, syntax: SyntaxNode) -> None:
    return None


def each(types: str, rule: Rule) -> dict[str, Rule]:
    return dict.fromkeys(types.split(), rule)


def operation(syntax: SyntaxNode, operator: str, left: Node, right: Node) -> Node:
    operator = " ".join(operator.split())
    return Node(Kind.BINARY, syntax, (left, right), _OPERATORS.get(operator, operator))


def binary(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    operator = lowerer.field_text(syntax, "operator")
    return operation(syntax, operator, lowerer.sole(syntax, "left"), lowerer.sole(syntax, "right"))


def unary(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    operator, operand = lowerer.text(syntax.child(0)), lowerer.one(syntax, -1)
    if operator in ("&", "*", "@"):
        return operand
    if operator == "delete":
        return Node(Kind.DELETE, syntax, [operand])
    return Node(Kind.NOT if operator in _NEGATIONS else Kind.UNARY, syntax, [operand], operator)


def increment(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    step = Node(Kind.NUMBER, syntax, (), "1")
    return Node(Kind.ASSIGN, syntax, (lowerer.one(syntax, 0), step), "+=")


def keyed(syntax: SyntaxNode, key: Node, value: Node, *, names_are_keys: bool = True) -> Node:
    if key.kind is Kind.NAME and names_are_keys:
        key = lazy_node(Kind.TEXT, key.syntax, key.text, None)
    return Node(Kind.PAIR, syntax, (key, value), key.text if key.kind is Kind.TEXT else "")


def pair(key: Selector, value: Selector, *, names_are_keys: bool = True) -> Rule:
    return lambda lowerer, syntax: keyed(
        syntax, lowerer.one(syntax, key), lowerer.one(syntax, value), names_are_keys=names_are_keys
    )


def shorthand(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """`{ a }`, which means `{ a: a }`."""
    name = lowerer.text(syntax)
    return keyed(syntax, Node(Kind.TEXT, syntax, (), name), Node(Kind.NAME, syntax, (), name))


def joined(syntax: SyntaxNode, parts: list[Node]) -> Node:
    text = ""
    for part in parts:
        if part.kind is not Kind.TEXT:
            return Node(Kind.TEMPLATE, syntax, parts)
        text += part.text
    return lazy_node(Kind.TEXT, syntax, text, None)


def string(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    return joined(syntax, lowerer.all_of(syntax.named_children))


def call(syntax: SyntaxNode, name: str, arguments: list[Node], owner: Node | None = None) -> Node:
    callee = Node(Kind.MEMBER if owner else Kind.NAME, syntax, [owner] if owner else (), name)
    return Node(Kind.CALL, syntax, [callee, *arguments])


def shell_string(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """A command in backticks, as a call of "`"."""
    return call(syntax, "`", [string(lowerer, syntax)])


def method_call(owner: Selector) -> Rule:
    """For grammars in which the call itself holds the receiver and the method's name."""

    def rule(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
        owners = lowerer.many(syntax, owner)
        name, arguments = lowerer.field_text(syntax, "name"), lowerer.many(syntax, "arguments/*")
        return call(syntax, name, arguments, owners[0] if owners else None)

    return rule


def for_each(pattern: Selector, items: Selector, *body: Selector) -> Rule:
    def rule(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
        header = Node(Kind.DECLARE, syntax, lowerer.pick(syntax, pattern, items), "in")
        return Node(Kind.LOOP, syntax, [header, *lowerer.pick(syntax, *body)])

    return rule


def conditional(then: Selector) -> Rule:
    """An `if`, whose list of `elif` and `else` branches becomes a chain."""

    def rule(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
        head = last = Node(Kind.IF, syntax, lowerer.pick(syntax, "condition", then))
        for branch in lowerer.many(syntax, "alternative"):
            last.adopt([*last.children, branch])
            last = branch
        return head

    return rule


def try_node(
    syntax: SyntaxNode,
    parts: Sequence[Node],
    otherwise: Node | None = None,
    finally_block: Node | None = None,
) -> Node:
    """Make a TRY whose `parts` are any resources, the body and the handlers."""
    made = TryStatement(Kind.TRY, syntax, [*parts, *filter(None, (otherwise, finally_block))])
    blocks = (part for part in parts if part.kind is Kind.BLOCK)
    made.body = next(blocks, None) or Node(Kind.BLOCK, syntax)
    made.catches = [part for part in parts if isinstance(part, CatchClause)]
    made.otherwise, made.finally_block = otherwise, finally_block
    return made


def try_statement(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    clauses: dict[str, Node | None] = {"else_clause": None, "finally_clause": None}
    parts = []
    for child in named_children(syntax):
        if child.type in clauses:
            clauses[child.type] = lowerer.one(child, -1)
        elif lowered := lowerer.lower(child):
            parts.append(lowered)
    return try_node(syntax, parts, *clauses.values())


def catch_node(
    syntax: SyntaxNode,
    children: Sequence[Node],
    variable: Node | None = None,
    types: Sequence[str] = (),
    root_types: Collection[str] = (),
) -> Node:
    """Make a CATCH. It catches everything if it names no type, or one of `root_types`."""
    has_body = children and children[-1].kind is Kind.BLOCK
    made = CatchClause(
        Kind.CATCH, syntax, children if has_body else [*children, Node(Kind.BLOCK, syntax)]
    )
    made.variable, made.types = variable, list(types)
    made.catches_everything = not types or any(name.lstrip("\\:") in root_types for name in types)
    return made


def function(lowerer: Lowerer, syntax: SyntaxNode, absent_body: Kind = Kind.OTHER) -> Node:
    def parameters_and_body() -> list[Node]:
        parameters = []
        for holder in select(syntax, "parameters") or select(syntax, "parameter"):
            for written in named_children(holder) if holder.child_count else [holder]:
                lowered = lowerer.lower(written)
                if lowered and lowered.kind is not Kind.PARAMETER:
                    lowered = Node(Kind.PARAMETER, written, [lowered])
                parameters += [lowered] if lowered else []
        has_body = syntax.child_by_field_name("body") is not None
        return [*parameters, lowerer.one(syntax, "body") if has_body else Node(absent_body, syntax)]

    made = Declaration(
        Kind.FUNCTION, syntax, function_name(syntax, lowerer.source), lowerer.decorators
    )
    made.defer(parameters_and_body)
    return made


def own_name(syntax: SyntaxNode) -> SyntaxNode | None:
    return syntax.child_by_field_name("name")


def parameter_list(function: SyntaxNode) -> SyntaxNode | None:
    return function.child_by_field_name("parameters")


def class_name(syntax: SyntaxNode, source: bytes) -> str:
    """A class's name, or the name of the type to which a block of methods belongs."""
    name = own_name(syntax) or syntax.child_by_field_name("type")
    return source[name.start_byte : name.end_byte].decode(errors="replace") if name else ""


def function_name(syntax: SyntaxNode, source: bytes) -> str:
    """A function's own name, or that of the variable, field or key that it is given to."""
    name = own_name(syntax)
    parent = None if name else syntax.parent
    if parent and parent.child_count == 1:  # Go puts even one value in a list.
        syntax, parent = parent, parent.parent
    if parent:
        value = parent.child_by_field_name("value") or parent.child_by_field_name("right")
        if value == syntax and not parent.child_by_field_name("operator"):
            labels = map(parent.child_by_field_name, ("name", "key", "property", "left", "pattern"))
            name = next(filter(None, labels), None)
    if name is None:
        return ""
    return source[name.start_byte : name.end_byte].decode(errors="replace").rpartition(".")[2]
