"""The one syntax tree that every language is lowered to, so that rules need know no grammar."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from enum import Enum, IntEnum, auto
from operator import attrgetter
from typing import TypeVar, cast

from tree_sitter import Node as SyntaxNode

from tiergate.syntax.budget import BUDGET, OutOfBudgetError

ORDERINGS = frozenset({"<", "<=", ">", ">="})

_Members = TypeVar("_Members", bound=Enum)
_start_byte = attrgetter("syntax.start_byte")
_end_byte = attrgetter("syntax.end_byte")
_allocate = object.__new__


def quick_members(members: type[_Members]) -> type[_Members]:
    """Python 3.11 reads an object's slot many times as fast as an enum's or a class's member."""
    holder = type(members.__name__, (), {"__slots__": tuple(members.__members__)})()
    for name, member in members.__members__.items():
        setattr(holder, name, member)
    return cast(type[_Members], holder)


@quick_members
class Kind(IntEnum):
    """What a node is. Each comment gives the node's `text`, then its [named parts] in order."""

    NAME = auto()  # the name
    NUMBER = auto()  # as written
    TEXT = auto()  # a string's content
    LITERAL = auto()  # "true", "false", "null", or a character or pattern as written
    TEMPLATE = auto()  # its children are the texts and the values between them
    LIST = auto()
    DICT = auto()
    PAIR = auto()  # the key, if it is fixed [key, value]; keyword arguments too
    MEMBER = auto()  # the member [owner]
    INDEX = auto()  # [owner, index]
    CALL = auto()  # [callee, *arguments]; constructors and macros too
    BINARY = auto()  # the operator [left, right]
    UNARY = auto()  # the operator [operand]
    NOT = auto()  # [operand]
    ASSIGN = auto()  # the operator [target, value]
    DECLARE = auto()  # "in" for a loop's variable, "static" if shared [target, initial?]
    GLOBAL = auto()  # its children are the names that are not local
    IF = auto()  # [condition, then, otherwise?]
    SWITCH = auto()  # [subject, *cases]
    LOOP = auto()  # [*header, body]
    BLOCK = auto()  # its children are statements
    TRY = auto()  # see `TryStatement`
    CATCH = auto()  # see `CatchClause`
    RETURN = auto()  # [result?]
    THROW = auto()  # [result?]
    JUMP = auto()  # break or continue
    ASSERT = auto()  # [condition]
    DELETE = auto()  # its children are the targets
    FUNCTION = auto()  # its name, if any [*parameters, body]
    PARAMETER = auto()  # its type as written [pattern, default?]
    DECORATED = auto()  # [*decorators, definition], where decorators are expressions that run
    CLASS = auto()  # its name; its children are its members
    OTHER = auto()


@quick_members
class Trait(Enum):
    """A fact about a node that its kind and its parts do not show."""

    SPREAD = auto()  # a value whose items are unpacked: `...items`, `*items`
    YIELDED = auto()  # a value that a generator yields
    STATIC = auto()  # a function in which `self` is the class, or that runs when the class loads
    FUNCTION_REFERENCE = auto()  # a member that can only be a function: `Cart::total`
    PROPAGATES = auto()  # a call whose error its function returns at once: `save()?`
    ANY_ERROR = auto()  # a pattern that matches every error: `Err(_)`
    MARKUP = auto()  # an element written in the code, as in JSX
    DRAWING = auto()  # such an element that is part of an SVG picture
    STATEMENTS = auto()  # a macro or a list of its tokens that holds code, not a row of values


_FUNCTIONS, _STATEMENT_HOLDERS = (Kind.FUNCTION,), (Kind.BLOCK, Kind.CLASS)
_NAMING = (Kind.MEMBER, Kind.NAME)
_NO_CHILDREN: list[Node] = []  # Leaves share it, so children are never edited in place.


class Node:
    """A lowered node. Most lower their children when first asked, so unread code costs nothing."""

    __slots__ = ("_children", "_pending", "kind", "parent", "syntax", "text", "trait")

    def __init__(
        self,
        kind: Kind,
        syntax: SyntaxNode,
        children: Iterable[Node] = (),
        text: str = "",
        lower_children: Callable[[], list[Node]] | None = None,
    ) -> None:
        self.kind = kind
        self.syntax = syntax
        self.text = text
        self.parent: Node | None = None
        self.trait: Trait | None = None
        self._pending = lower_children
        self._children = _NO_CHILDREN
        if children:
            self._children = own = [*children]
            for child in own:
                child.parent = self

    def adopt(self, children: Iterable[Node]) -> None:
        self._children = list(children)
        for child in self._children:
            child.parent = self

    def defer(self, lower_children: Callable[[], list[Node]]) -> None:
        self._pending = lower_children

    def dismantle(self) -> None:
        """Cut a tree's links, which frees it several times as fast as the collector would."""
        nodes = [self]
        for node in nodes:
            nodes += node._children
            node._children = _NO_CHILDREN
            node.parent = node._pending = None

    @property
    def children(self) -> list[Node]:
        if pending := self._pending:
            self._pending = None
            self._children = own = pending()
            for child in own:
                child.parent = self
        return self._children

    @property
    def line(self) -> int:
        return self.syntax.start_point[0] + 1

    @property
    def end_line(self) -> int:
        return self.syntax.end_point[0] + 1

    @property
    def start(self) -> int:
        """The offset of the node's first byte."""
        return self.syntax.start_byte

    @property
    def span(self) -> tuple[int, int]:
        return self.syntax.byte_range

    # The named parts. `Kind` says which of them a node has. They avoid a second call when the
    # children are already lowered, because rules read them in their inner loops.

    @property
    def callee(self) -> Node:
        return (self._children or self.children)[0]

    owner = left = operand = target = condition = subject = pattern = key = callee

    @property
    def right(self) -> Node:
        return (self._children or self.children)[1]

    index = value = then = right

    @property
    def body(self) -> Node:
        return (self._children or self.children)[-1]

    definition = body

    @property
    def arguments(self) -> list[Node]:
        return self.children[1:]

    cases = branches = arguments  # The branches of an IF are `then` and `otherwise`.

    @property
    def parameters(self) -> list[Node]:
        return self.children[:-1]

    header = parameters

    @property
    def default(self) -> Node | None:
        children = self.children
        return children[1] if len(children) > 1 else None

    initial = default  # An ASSIGN has it too, so code that reads both kinds needs one name.

    @property
    def otherwise(self) -> Node | None:
        children = self.children
        return children[2] if len(children) > 2 else None

    @property
    def first(self) -> Node | None:
        """The first statement, item or member, if there is one."""
        children = self.children
        return children[0] if children else None

    result = first

    @property
    def last(self) -> Node | None:
        """The last statement, item or member, if there is one."""
        children = self.children
        return children[-1] if children else None

    @property
    def decorators(self) -> list[Node]:
        """The decorators, annotations or attributes of a definition, as names and calls."""
        holder = self if self.kind is Kind.DECORATED else self.parent
        if holder and holder.kind is Kind.DECORATED and self in (holder, holder.definition):
            return holder.children[:-1]
        return []

    @property
    def bases(self) -> Sequence[str]:
        """The classes, interfaces or traits that a class extends, without type arguments."""
        return ()

    @property
    def has_body(self) -> bool:
        """False for a function that is only declared. An empty body is a BLOCK with no children."""
        return not (self.body.kind is Kind.OTHER and self.body.syntax == self.syntax)

    @property
    def receiver(self) -> Node | None:
        """The object that a call is a method call on."""
        callee = (self._children or self.children)[0]
        return callee.owner if callee.kind is Kind.MEMBER else None

    @property
    def method(self) -> str:
        """The last name of a call's callee."""
        callee = (self._children or self.children)[0]
        return callee.text if callee.kind in _NAMING else ""

    @property
    def is_callee(self) -> bool:
        parent = self.parent
        return parent is not None and parent.kind is Kind.CALL and parent._children[0] is self

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def enclosing(self, kind: Kind) -> Node | None:
        node = self.parent
        while node and node.kind is not kind:
            node = node.parent
        return node

    def walk(self, enter: Callable[[Node], bool] | None = None) -> Iterator[Node]:
        """Yield this node and all below, in order; inner functions only where `enter` agrees."""
        if BUDGET.left < 0:
            raise OutOfBudgetError
        yield self
        stack, function, visits = self.children[::-1], Kind.FUNCTION, 1
        try:
            while stack:
                node = stack.pop()
                visits += 1
                yield node
                if enter and node.kind is function and not enter(node):
                    continue
                if children := node.children if node._pending else node._children:
                    stack += children[::-1]
        finally:
            BUDGET.left -= visits

    def around(
        self,
        offsets: Sequence[int],
        skips: Container[Kind] = _FUNCTIONS,
        enter: Callable[[Node], bool] | None = None,
    ) -> Iterator[Node]:
        """Like `walk`, but leave out statements, markup and nodes of `skips` with no offset."""
        if BUDGET.left < 0:
            raise OutOfBudgetError
        stack, visits = [self] if offsets else [], 0
        try:
            while stack:
                node = stack.pop()
                visits += 1
                yield node
                if enter and node.kind is Kind.FUNCTION and not (node is self or enter(node)):
                    continue
                children = node.children if node._pending else node._children
                if node.kind in _STATEMENT_HOLDERS:
                    stack += _statements_at(children, offsets)
                    continue
                for child in reversed(children):
                    is_kept = child.kind not in skips and child.trait is not Trait.MARKUP
                    if is_kept or _holds_one(child, offsets):
                        stack.append(child)
        finally:
            BUDGET.left -= visits

    def own(self) -> Iterator[Node]:
        """Like `walk`, but stay out of inner functions."""
        return self.walk(_never)


def lazy_node(
    kind: Kind, syntax: SyntaxNode, text: str, lower_children: Callable[[], list[Node]] | None
) -> Node:
    """Like calling `Node`, which takes half as long again. Most nodes are made here."""
    made = _allocate(Node)
    made.kind = kind
    made.syntax = syntax
    made.text = text
    made.parent = made.trait = None
    made._pending = lower_children
    made._children = _NO_CHILDREN
    return made


def _statements_at(statements: list[Node], offsets: Sequence[int]) -> list[Node]:
    """Return those that hold an offset, the last first."""
    first = bisect_right(statements, offsets[0], key=_end_byte)
    between = statements[first : bisect_right(statements, offsets[-1], key=_start_byte)]
    return [statement for statement in reversed(between) if _holds_one(statement, offsets)]


def _holds_one(node: Node, offsets: Sequence[int]) -> bool:
    start, end = node.syntax.byte_range
    following = bisect_left(offsets, start)
    return following < len(offsets) and offsets[following] < end


def _never(function: Node) -> bool:
    return False


class Declaration(Node):
    """A function, class, module or parameter. Its decorators are not children: walks skip them."""

    __slots__ = ("_decorators", "_lower_decorators", "bases")

    def __init__(
        self,
        kind: Kind,
        syntax: SyntaxNode,
        text: str,
        lower_decorators: Callable[[SyntaxNode], list[Node]],
    ) -> None:
        super().__init__(kind, syntax, (), text)
        self.bases: Sequence[str] = ()
        self._lower_decorators = lower_decorators
        self._decorators: list[Node] | None = None

    @property
    def decorators(self) -> list[Node]:
        if self._decorators is None:
            self._decorators = self._lower_decorators(self.syntax)
            for decorator in self._decorators:
                decorator.parent = self
        return self._decorators or super().decorators


class CatchClause(Node):
    """A handler. Its children are [*header, body], and its body is always a BLOCK."""

    __slots__ = ("catches_everything", "types", "variable")

    types: list[str]  # as written; empty if it names none
    variable: Node | None  # the name or pattern that is given the error
    catches_everything: bool


class TryStatement(Node):
    """Its children are any resources, then `body`, `catches`, `otherwise` and `finally_block`."""

    __slots__ = ("body", "catches", "finally_block", "otherwise")

    body: Node
    catches: list[CatchClause]
    otherwise: Node | None  # runs if the body does not throw
    finally_block: Node | None


def is_a_finally_block(node: Node) -> bool:
    return isinstance(node.parent, TryStatement) and node is node.parent.finally_block
