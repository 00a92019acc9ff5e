"""Ruby's grammar, in the rules' terms."""

from tree_sitter import Node as SyntaxNode

from tiergate.languages.tables import Part, Syntax, parts
from tiergate.syntax import lowering as to
from tiergate.syntax.lowering import Lowerer
from tiergate.syntax.tree import Kind, Node

_METHODS = ("method", "singleton_method")
_LOADS = (b"require", b"require_relative", b"autoload")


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
        branch="if unless while until for case case_match rescue conditional if_modifier "
        "unless_modifier while_modifier until_modifier",
        arm="elsif when in_clause",
        collection="array hash string_array symbol_array",
        signature="method_parameters",
    ),
    refine={"block": _block_part, "do_block": _block_part, "call": _call_part},
    lowering={
        "heredoc_end": to.ignore,
        **to.each("identifier constant self global_variable class_variable", to.leaf(Kind.NAME)),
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
        "scope_resolution": to.node(Kind.MEMBER, "scope", text="name"),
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
        **to.each("program body_statement block_body then else do begin", to.node(Kind.BLOCK, "*")),
        "rescue": to.node(Kind.CATCH, "*"),
        "return": to.node(Kind.RETURN, "*"),
        **to.each("break next", to.node(Kind.JUMP)),
        **to.each("method singleton_method block do_block lambda", to.function),
        **to.each(
            "optional_parameter keyword_parameter", to.node(Kind.PARAMETER, "name", "value?")
        ),
        "block_parameter": to.node(Kind.PARAMETER, "name", fixed="Proc"),
        **to.each("class module", to.node(Kind.CLASS, "body/*", text="name")),
        "singleton_class": to.node(Kind.BLOCK, "body/*"),
    },
    is_private=_is_private,
    assignment_declares=True,
    fields_are_calls=True,
    last_value_returns=True,
)
