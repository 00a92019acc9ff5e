"""Go's grammar, in the rules' terms."""

import re
from functools import partial

from tree_sitter import Node as SyntaxNode

from tiergate.languages.tables import Syntax, parts
from tiergate.syntax import lowering as to
from tiergate.syntax.lowering import Lowerer
from tiergate.syntax.tree import Kind, Node, lazy_node

_FUNCTIONS = "function_declaration method_declaration func_literal"
_DECLARATIONS = "package_clause import_declaration type_declaration"
_SWITCHES = "expression_switch_statement type_switch_statement select_statement"
_CASES = "expression_case type_case communication_case"
_BRANCH = to.node(Kind.IF, "condition", "consequence", "alternative?")
_AROUND_AN_ITEM = ("literal_element", "literal_value")
_DIRECTIVE = r"//([a-z0-9]+:[a-z0-9]\S*|nolint\b)(.*)"


def _if(lowerer: Lowerer, syntax: SyntaxNode) -> Node | None:
    branch, first = _BRANCH(lowerer, syntax), syntax.child_by_field_name("initializer")
    if first is None or branch is None:
        return branch
    return Node(Kind.OTHER, syntax, [*lowerer.all_of([first]), branch])


def _switch(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    children = lowerer.many(syntax, "*")
    if not syntax.child_by_field_name("value"):
        children.insert(0, Node(Kind.OTHER, syntax))
    return Node(Kind.SWITCH, syntax, children)


def _composite(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    written, items = lowerer.field_text(syntax, "type"), to.select(syntax, "body/*")
    if written == "exec.Cmd":  # It does what `exec.Command` does.
        return to.call(syntax, "Cmd", lowerer.all_of(items), Node(Kind.NAME, syntax, (), "exec"))
    is_keyed = written.startswith("map[") or any(map(_is_keyed, items))
    kind = Kind.DICT if is_keyed else Kind.LIST
    return lazy_node(kind, syntax, "", partial(lowerer.all_of, items))


def _is_keyed(item: SyntaxNode) -> bool:
    """A row of one field, `{name: 1}`, is lowered to that field."""
    while item.type in _AROUND_AN_ITEM and len(inner := to.named_children(item)) == 1:
        item = inner[0]
    return item.type == "keyed_element"


def _conversion(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """The grammar takes a generic call with one argument, `f[T](x)`, for a conversion."""
    operand, written = lowerer.one(syntax, "operand"), to.of_type(syntax, "generic_type")
    if not written:
        return operand
    package, _, name = lowerer.field_text(written[0], "type").rpartition(".")
    owner = Node(Kind.NAME, written[0], (), package) if package else None
    return to.call(syntax, name, [operand], owner)


def _method(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """A method is held by its receiver's type, and names its receiver as it likes."""
    holder = Node(Kind.CLASS, syntax, [to.function(lowerer, syntax)])
    for receiver in to.select(syntax, "receiver/*"):
        holder.text = lowerer.field_text(receiver, "type").lstrip("*").partition("[")[0]
        name, itself = lowerer.one(receiver, "name"), Node(Kind.NAME, receiver, (), "self")
        holder.adopt([Node(Kind.DECLARE, receiver, (name, itself), "receiver"), *holder.children])
    return holder


def _outline_name(function: SyntaxNode, source: bytes) -> str:
    """A method is known by its receiver's type too: `Cart.Total`."""
    types = (found for one in to.select(function, "receiver/*") for found in to.select(one, "type"))
    owners = (source[slice(*t.byte_range)].decode(errors="replace").lstrip("*") for t in types)
    return ".".join([*owners, to.function_name(function, source)])


def _block(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    found = lowerer.all_of(syntax.named_children)
    return found[0] if len(found) == 1 else Node(Kind.LIST if found else Kind.BLOCK, syntax, found)


def _directives(lowerer: Lowerer, syntax: SyntaxNode) -> list[Node]:
    """Directives such as `//go:build ignore`, above a function or a package clause, as calls."""
    subject = next(iter(to.of_type(syntax, "package_clause")), syntax)
    directives = []
    for comment in to.preceding(subject, "comment"):
        if found := re.match(_DIRECTIVE, lowerer.text(comment)):
            arguments = [Node(Kind.TEXT, comment, (), word) for word in found[2].split()]
            directives.append(to.call(comment, found[1], arguments))
    return directives


SYNTAX = Syntax(
    parts=parts(
        name="identifier",
        atom="interpreted_string_literal_content raw_string_literal_content",
        keyword_argument="keyed_element",
        logic="'&&' '||'",
        arguments="argument_list",
        comment="comment",
        function=_FUNCTIONS,
        if_="if_statement",
        branch=f"for_statement {_SWITCHES}",
        arm=_CASES,
        collection="literal_value const_declaration",
        signature="parameter_list",
        declaration=_DECLARATIONS,
    ),
    lowering={
        **to.each(_DECLARATIONS, to.ignore),
        "identifier": to.leaf(Kind.NAME),
        **to.each("int_literal float_literal", to.leaf(Kind.NUMBER)),
        **to.each("true false rune_literal", to.leaf(Kind.LITERAL)),
        "nil": to.leaf(Kind.LITERAL, "null"),
        **to.each(
            "interpreted_string_literal_content raw_string_literal_content escape_sequence",
            to.leaf(Kind.TEXT),
        ),
        **to.each("interpreted_string_literal raw_string_literal", to.string),
        "composite_literal": _composite,
        "keyed_element": to.pair("key", "value"),
        "selector_expression": to.member("operand", "field"),
        "index_expression": to.node(Kind.INDEX, "operand", "index"),
        "slice_expression": to.node(Kind.INDEX, "operand", -1, fixed=".."),
        "type_assertion_expression": to.through("operand"),
        "type_conversion_expression": _conversion,
        "call_expression": to.function_call("function"),
        "binary_expression": to.binary,
        "unary_expression": to.unary,
        **to.each("inc_statement dec_statement", to.increment),
        "assignment_statement": to.node(Kind.ASSIGN, "left", "right", text="operator"),
        "short_var_declaration": to.node(Kind.DECLARE, "left", "right"),
        **to.each("var_spec const_spec", to.node(Kind.DECLARE, "name", "value?")),
        "range_clause": to.node(Kind.DECLARE, "left", "right", fixed="in"),
        "if_statement": _if,
        **to.each(_SWITCHES, _switch),
        "for_statement": to.node(Kind.LOOP, "*"),
        **to.each("source_file statement_list", to.node(Kind.BLOCK, "*")),
        "block": _block,
        "return_statement": to.node(Kind.RETURN, "*"),
        **to.each("break_statement continue_statement", to.node(Kind.JUMP)),
        **to.each("function_declaration func_literal", to.function),
        "method_declaration": _method,
        **to.each(
            "parameter_declaration variadic_parameter_declaration",
            to.node(Kind.PARAMETER, "name", text="type"),
        ),
    },
    decorators=_directives,
    outline_name=_outline_name,
    declares_inside=b"func",
    literals_construct=True,
    errors_are_values=True,
    statement_lists=("source_file", "statement_list"),
    is_private=lambda function, name: not name[:1].isupper(),
)
