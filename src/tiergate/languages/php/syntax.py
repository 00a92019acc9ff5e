"""PHP's grammar, in the rules' terms."""

import re

from tree_sitter import Node as SyntaxNode

from tiergate.languages.tables import Syntax, method_part, parts
from tiergate.syntax import lowering as to
from tiergate.syntax.lowering import Lowerer
from tiergate.syntax.tree import Kind, Node, Trait

_FUNCTIONS = "function_definition anonymous_function arrow_function"
_CLASSES = "class_declaration trait_declaration enum_declaration"
_DECLARATIONS = "namespace_use_declaration interface_declaration declare_statement use_declaration"
_TYPES = "named_type optional_type union_type primitive_type attribute_list"
_BASES = to.listed_in("base_clause", "class_interface_clause")
_DOC_TAG = r"(?<![^\s*])@([\w\\]+)([^\n*@]*)"
_ROOT_ERRORS = ("Exception", "Throwable")


def _variable(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    name = lowerer.text(syntax).removeprefix("$")
    return Node(Kind.NAME, syntax, (), "self" if name == "this" else name)


def _qualified(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    return Node(Kind.NAME, syntax, (), lowerer.text(syntax).lstrip("\\").replace("\\", "."))


def _lower_case(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    return Node(Kind.LITERAL, syntax, (), lowerer.text(syntax).lower())


def _labelled(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """An array's item or an argument, with a key or without."""
    children = lowerer.many(syntax, "*")
    if len(children) < 2:
        return lowerer.one(syntax, 0)
    is_argument = syntax.type == "argument"
    return to.keyed(syntax, children[0], children[-1], names_are_keys=is_argument)


def _static_property(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    name = lowerer.field_text(syntax, "name").removeprefix("$")
    return Node(Kind.MEMBER, syntax, [lowerer.one(syntax, "scope")], name)


def _properties(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    shared = "static" * any(child.type == "static_modifier" for child in syntax.children)
    declared = [
        Node(Kind.DECLARE, element, lowerer.pick(element, "name", "default_value?"), shared)
        for element in syntax.named_children
        if element.type == "property_element"
    ]
    return declared[0] if len(declared) == 1 else Node(Kind.OTHER, syntax, declared)


def _creation(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    lists = [child for child in syntax.named_children if child.type == "arguments"]
    arguments = [argument for found in lists for argument in lowerer.many(found, "*")]
    return Node(Kind.CALL, syntax, [lowerer.one(syntax, 0), *arguments])


def _concatenation(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    operation = to.binary(lowerer, syntax)
    return Node(Kind.TEMPLATE, syntax, operation.children) if operation.text == "." else operation


def _cast(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """`(int) $x` is `intval($x)`, after which no text is left."""
    value = lowerer.one(syntax, "value")
    is_number = lowerer.field_text(syntax, "type") in ("int", "integer", "float")
    return to.call(syntax, "intval", [value]) if is_number else value


def _statement_as_call(name: str) -> to.Rule:
    return lambda lowerer, syntax: to.call(syntax, name, lowerer.many(syntax, "*"))


def _catch(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    variables = lowerer.many(syntax, "name")
    types = [lowerer.text(found) for found in to.select(syntax, "type/*")]
    children = [*variables, lowerer.one(syntax, "body")]
    return to.catch_node(syntax, children, next(iter(variables), None), types, _ROOT_ERRORS)


def _attributes(lowerer: Lowerer, syntax: SyntaxNode) -> list[Node]:
    """The tags of a doc comment, such as `@test`, which tools read too; then the attributes."""
    tags = [
        to.call(comment, name, [Node(Kind.TEXT, comment, (), word) for word in rest.split()])
        for comment in to.preceding(syntax, "comment")
        for name, rest in re.findall(_DOC_TAG, lowerer.text(comment))
    ]
    return tags + [
        Node(Kind.CALL, found, lowerer.pick(found, 0, "parameters/*"))
        if to.select(found, "parameters")
        else lowerer.one(found, 0)
        for found in to.listed_in("attribute_list", "attribute_group")(syntax)
    ]


def _is_private(function: SyntaxNode, name: str) -> bool:
    return any(
        child.type == "visibility_modifier" and child.text == b"private"
        for child in function.children
    )


SYNTAX = Syntax(
    parts=parts(
        name="variable_name",
        atom="string_content nowdoc_string text",
        punctuation="visibility_modifier",
        logic="'&&' '||' '??' 'and' 'or'",
        arguments="arguments",
        comment="comment",
        function=_FUNCTIONS,
        container=_CLASSES,
        if_="if_statement",
        branch="for_statement foreach_statement while_statement do_statement "
        "catch_clause conditional_expression switch_statement match_expression",
        arm="else_if_clause case_statement match_conditional_expression",
        collection="array_creation_expression",
        signature="formal_parameters",
        annotation=_TYPES,
        declaration=_DECLARATIONS,
    ),
    refine={"method_declaration": method_part},
    lowering={
        **to.each(f"{_DECLARATIONS} {_TYPES} php_tag heredoc_start heredoc_end", to.ignore),
        "variable_name": _variable,
        **to.each("name qualified_name", _qualified),
        "relative_scope": to.leaf(Kind.NAME, "self"),
        **to.each("integer float", to.leaf(Kind.NUMBER)),
        **to.each("boolean null", _lower_case),
        **to.each("string_content escape_sequence nowdoc_string", to.leaf(Kind.TEXT)),
        **to.each("string encapsed_string heredoc_body nowdoc_body", to.string),
        "shell_command_expression": to.shell_string,
        **to.each("array_creation_expression list_literal pair", to.node(Kind.LIST, "*")),
        **to.each("array_element_initializer argument", _labelled),
        **to.each(
            "member_access_expression nullsafe_member_access_expression",
            to.member("object", "name"),
        ),
        "scoped_property_access_expression": _static_property,
        "class_constant_access_expression": to.node(Kind.MEMBER, 0, text=-1),
        "subscript_expression": to.node(Kind.INDEX, 0, 1),
        "cast_expression": _cast,
        "function_call_expression": to.function_call("function"),
        **to.each(
            "member_call_expression nullsafe_member_call_expression", to.method_call("object")
        ),
        "scoped_call_expression": to.method_call("scope"),
        "object_creation_expression": _creation,
        "exit_statement": _statement_as_call("exit"),
        "echo_statement": _statement_as_call("echo"),
        "binary_expression": _concatenation,
        "unary_op_expression": to.unary,
        "update_expression": to.increment,
        **to.each(
            "assignment_expression reference_assignment_expression",
            to.node(Kind.ASSIGN, "left", "right", fixed="="),
        ),
        "augmented_assignment_expression": to.node(Kind.ASSIGN, "left", "right", text="operator"),
        "const_element": to.node(Kind.DECLARE, 0, 1, fixed="static"),
        "static_variable_declaration": to.node(Kind.DECLARE, "name", "value?", fixed="static"),
        "property_declaration": _properties,
        "global_declaration": to.node(Kind.GLOBAL, "*"),
        **to.each("if_statement else_if_clause conditional_expression", to.conditional("body")),
        **to.each("switch_statement match_expression", to.node(Kind.SWITCH, "condition", "body/*")),
        "foreach_statement": to.for_each(1, 0, "body"),
        **to.each("for_statement while_statement do_statement", to.node(Kind.LOOP, "*")),
        **to.each(
            "program compound_statement colon_block case_statement default_statement",
            to.node(Kind.BLOCK, "*"),
        ),
        "namespace_definition": to.node(Kind.BLOCK, "body/*"),
        "try_statement": to.try_statement,
        "catch_clause": _catch,
        "yield_expression": to.with_trait(Trait.YIELDED, to.through(0)),
        "return_statement": to.node(Kind.RETURN, "*"),
        "throw_expression": to.node(Kind.THROW, "*"),
        **to.each("break_statement continue_statement", to.node(Kind.JUMP)),
        "unset_statement": to.node(Kind.DELETE, "*"),
        **to.each(f"{_FUNCTIONS} method_declaration", to.function),
        **to.each(
            "simple_parameter variadic_parameter property_promotion_parameter",
            to.declaration(Kind.PARAMETER, "name", "default_value?", text="type"),
        ),
        **to.each(f"{_CLASSES} anonymous_class", to.class_with(_BASES)),
    },
    decorators=_attributes,
    decorator_types=("attribute_list",),
    member_operators=(b"::",),
    statement_lists=(
        "program",
        "compound_statement",
        "colon_block",
        "case_statement",
        "default_statement",
    ),
    is_private=_is_private,
    assignment_declares=True,
)
