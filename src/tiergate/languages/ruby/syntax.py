"""Ruby's grammar, in the rules' terms."""

from tree_sitter import Node as SyntaxNode

from tiergate.languages.tables import Part, Syntax, parts
from tiergate.syntax import lowering as to
from tiergate.syntax.lowering import Lowerer
from tiergate.syntax.tree import Kind, Node, Trait

_METHODS = ("method", "singleton_method")
_LOADS = (b"require", b"require_relative", b"autoload")
_ROOT_ERRORS = ("StandardError", "Exception")
_CLAUSES = ("rescue", "else", "ensure")


def _block_part(block: SyntaxNode) -> Part:
    """Inside a method a block is control flow. Outside, as in a route, it is the function."""
    holder = block.parent
    while holder and holder.type not in _METHODS:
        holder = holder.parent
    return Part.BRANCH if holder else Part.FUNCTION


def _call_part(call: SyntaxNode) -> Part:
    first = call.child(0)
    is_load = first is not None and first.type == "identifier" and first.text in _LOADS
    return Part.DECLARATION if is_load else Part.PLAIN


def _call(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    owners = lowerer.many(syntax, "receiver")
    name = lowerer.field_text(syntax, "method") or "call"
    arguments = lowerer.pick(syntax, "arguments/*", "block?")
    if name in ("raise", "fail") and not owners:
        return Node(Kind.THROW, syntax, arguments)
    return to.call(syntax, name, arguments, owners[0] if owners else None)


def _identifier(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    name = lowerer.text(syntax)
    return Node(Kind.THROW, syntax) if name == "raise" else Node(Kind.NAME, syntax, (), name)


def _binary(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    operation = to.binary(lowerer, syntax)
    left, right = operation.children
    if operation.text == "<<" and Kind.NUMBER not in (left.kind, right.kind):
        return to.call(syntax, "push", [right], left)
    return operation


def _unless(then: str) -> to.Rule:
    def rule(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
        condition = Node(Kind.NOT, syntax, [lowerer.one(syntax, "condition")])
        return Node(Kind.IF, syntax, [condition, *lowerer.pick(syntax, then, "alternative?")])

    return rule


def _instance_variable(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    owner = Node(Kind.NAME, syntax, (), "self")
    return Node(Kind.MEMBER, syntax, [owner], lowerer.text(syntax).removeprefix("@"))


def _symbol(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    return Node(Kind.TEXT, syntax, (), lowerer.text(syntax).strip(":"))


def _heredoc(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """The body follows the statement that opens it, so look for it further out."""
    holder: SyntaxNode | None = syntax
    while holder:
        following = holder.next_named_sibling
        if following and following.type == "heredoc_body":
            return to.string(lowerer, following)
        holder = holder.parent
    return Node(Kind.TEXT, syntax)


def _body(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """The body of `begin`, a method or a block. With `rescue` or `ensure`, it holds one TRY."""

    def statements() -> list[Node]:
        found = lowerer.many(syntax, "*")
        clauses = {node.syntax.type: node for node in found if node.syntax.type in _CLAUSES}
        if not clauses:
            return found
        body = Node(Kind.BLOCK, syntax, [n for n in found if n.syntax.type not in _CLAUSES])
        parts = [body, *(node for node in found if node.kind is Kind.CATCH)]
        return [to.try_node(syntax, parts, clauses.get("else"), clauses.get("ensure"))]

    block = Node(Kind.BLOCK, syntax)
    block.defer(statements)
    return block


def _rescue(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    children = lowerer.many(syntax, "*")
    variable = next((child.target for child in children if child.kind is Kind.DECLARE), None)
    types = [lowerer.text(found) for found in to.select(syntax, "exceptions/*")]
    return to.catch_node(syntax, children, variable, types, _ROOT_ERRORS)


def _rescue_modifier(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    body, handler = (
        Node(Kind.BLOCK, n.syntax, [n]) for n in lowerer.pick(syntax, "body", "handler")
    )
    return to.try_node(syntax, [body, to.catch_node(handler.syntax, [handler])])


def _function(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """The grammar gives an empty method no body, but Ruby has no bare declarations."""
    return to.function(lowerer, syntax, absent_body=Kind.BLOCK)


def _wrapping_calls(lowerer: Lowerer, syntax: SyntaxNode) -> list[Node]:
    """Ruby decorates a method by passing its definition on: `private memoize def total`."""
    arguments = syntax.parent
    call = arguments.parent if arguments and arguments.type == "argument_list" else None
    if call is None or syntax.type not in (*_METHODS, "call"):
        return []
    return [*_wrapping_calls(lowerer, call), lowerer.one(call, "method")]


def _is_private(method: SyntaxNode, name: str) -> bool:
    holder = method.parent
    if holder and holder.type == "argument_list" and holder.parent:
        return (holder.parent.text or b"").startswith(b"private")
    above = method.prev_named_sibling
    while above and not (above.type == "identifier" and above.text in (b"private", b"public")):
        above = above.prev_named_sibling
    return above is not None and above.text == b"private"


SYNTAX = Syntax(
    parts=parts(
        name="identifier",
        atom="string_content heredoc_content",
        logic="'&&' '||' 'and' 'or'",
        arguments="argument_list",
        comment="comment uninterpreted",
        function="method singleton_method",
        container="class module",
        if_="if if_modifier",
        branch="unless while until for case case_match rescue conditional "
        "unless_modifier while_modifier until_modifier",
        arm="elsif when in_clause",
        collection="array hash string_array symbol_array",
        signature="method_parameters",
    ),
    refine={"block": _block_part, "do_block": _block_part, "call": _call_part},
    lowering={
        "heredoc_end": to.ignore,
        **to.each("constant self global_variable class_variable", to.leaf(Kind.NAME)),
        "identifier": _identifier,
        "instance_variable": _instance_variable,
        **to.each("integer float", to.leaf(Kind.NUMBER)),
        **to.each("true false regex character", to.leaf(Kind.LITERAL)),
        "nil": to.leaf(Kind.LITERAL, "null"),
        **to.each("string_content heredoc_content escape_sequence", to.leaf(Kind.TEXT)),
        **to.each("simple_symbol hash_key_symbol", _symbol),
        **to.each("string bare_string chained_string", to.string),
        "heredoc_beginning": _heredoc,
        "subshell": to.shell_string,
        **to.each(
            "array string_array symbol_array left_assignment_list right_assignment_list "
            "destructured_parameter",
            to.node(Kind.LIST, "*"),
        ),
        "hash": to.node(Kind.DICT, "*"),
        "pair": to.pair("key", "value", names_are_keys=False),
        "scope_resolution": to.member("scope", "name"),
        "element_reference": to.node(Kind.INDEX, "object", 1),
        "range": to.node(Kind.BINARY, "begin", "end", fixed=".."),
        "call": _call,
        "binary": _binary,
        "unary": to.unary,
        "assignment": to.node(Kind.ASSIGN, "left", "right", fixed="="),
        "operator_assignment": to.node(Kind.ASSIGN, "left", "right", text="operator"),
        "exception_variable": to.node(Kind.DECLARE, 0),
        **to.each("if elsif conditional", to.conditional("consequence")),
        "if_modifier": to.conditional("body"),
        "unless": _unless("consequence"),
        "unless_modifier": _unless("body"),
        **to.each("case case_match", to.node(Kind.SWITCH, "*")),
        "for": to.for_each("pattern", "value", "body"),
        **to.each("while until while_modifier until_modifier", to.node(Kind.LOOP, "*")),
        **to.each("block_body then else ensure do", to.node(Kind.BLOCK, "*")),
        **to.each("body_statement begin", _body),
        "rescue": _rescue,
        "rescue_modifier": _rescue_modifier,
        "return": to.node(Kind.RETURN, "*"),
        **to.each("break next", to.node(Kind.JUMP)),
        **to.each("method block do_block lambda", _function),
        "singleton_method": to.with_trait(Trait.STATIC, _function),
        **to.each(
            "optional_parameter keyword_parameter", to.node(Kind.PARAMETER, "name", "value?")
        ),
        "block_parameter": to.node(Kind.PARAMETER, "name", fixed="Proc"),
        **to.each("class module", to.class_with(to.listed_in("superclass"))),
        "singleton_class": to.node(Kind.BLOCK, "body/*"),
    },
    decorators=_wrapping_calls,
    statement_lists=(
        "program",
        "body_statement",
        "block_body",
        "then",
        "else",
        "ensure",
        "do",
        "begin",
    ),
    is_private=_is_private,
    assignment_declares=True,
    closures_assign_outer=True,
    # Constants, class variables and globals.
    is_shared_name=lambda name: name[:1].isupper() or name[:1] in "$@",
    blocks_return_from_method=True,
    calls_without_brackets=True,
    last_value_returns=True,
)
