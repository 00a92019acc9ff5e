"""Java's grammar, in the rules' terms."""

from tree_sitter import Node as SyntaxNode

from tiergate.languages.tables import Syntax, method_part, parts
from tiergate.syntax import lowering as to
from tiergate.syntax.lowering import Lowerer
from tiergate.syntax.tree import Kind, Node, Trait

_FUNCTIONS = "constructor_declaration compact_constructor_declaration lambda_expression"
_CLASSES = "class_declaration interface_declaration enum_declaration record_declaration"
_DECLARATIONS = (
    "package_declaration import_declaration module_declaration annotation_type_declaration"
)
_ANNOTATIONS = ("annotation", "marker_annotation")
_BASES = to.listed_in("superclass", "super_interfaces", "extends_interfaces", "type_list")
_ROOT_ERRORS = ("Exception", "Throwable", "java.lang.Exception", "java.lang.Throwable")


def _has_modifier(declaration: SyntaxNode, word: str) -> bool:
    modifiers = declaration.children[0]
    return modifiers.type == "modifiers" and any(m.type == word for m in modifiers.children)


def _variables(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    variables = lowerer.many(syntax, "declarator")
    for variable in variables:
        variable.text = "static" * _has_modifier(syntax, "static")
    return variables[0] if len(variables) == 1 else Node(Kind.OTHER, syntax, variables)


def _creation(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    name = lowerer.field_text(syntax, "type").partition("<")[0]
    body = [child for child in syntax.named_children if child.type == "class_body"]
    anonymous = [Node(Kind.CLASS, members, lowerer.many(members, "*")) for members in body]
    return to.call(syntax, name, [*lowerer.many(syntax, "arguments/*"), *anonymous])


def _catch(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    caught = to.of_type(syntax, "catch_formal_parameter")
    variables = [lowerer.one(parameter, "name") for parameter in caught]
    types = [lowerer.text(t) for found in caught for t in to.listed_in("catch_type")(found)]
    children = [*variables, lowerer.one(syntax, "body")]
    return to.catch_node(syntax, children, next(iter(variables), None), types, _ROOT_ERRORS)


def _annotations(lowerer: Lowerer, syntax: SyntaxNode) -> list[Node]:
    holders = to.of_type(syntax, "modifiers", "package_declaration", "module_declaration")
    return [
        Node(Kind.CALL, found, lowerer.pick(found, "name", "arguments/*"))
        if found.type == "annotation"
        else lowerer.one(found, "name")
        for holder in holders
        for found in to.of_type(holder, *_ANNOTATIONS)
    ]


SYNTAX = Syntax(
    parts=parts(
        name="identifier",
        atom="string_fragment multiline_string_fragment",
        logic="'&&' '||'",
        arguments="argument_list",
        comment="line_comment block_comment",
        function=f"{_FUNCTIONS} static_initializer",
        container=_CLASSES,
        if_="if_statement",
        branch="for_statement enhanced_for_statement while_statement do_statement "
        "catch_clause ternary_expression switch_expression",
        arm="switch_label",
        collection="array_initializer",
        signature="formal_parameters",
        annotation="modifiers",
        declaration=_DECLARATIONS,
    ),
    refine={"method_declaration": method_part},
    lowering={
        **to.each(f"{_DECLARATIONS} modifiers type_identifier generic_type", to.ignore),
        "identifier": to.leaf(Kind.NAME),
        "this": to.leaf(Kind.NAME, "self"),
        **to.each(
            "decimal_integer_literal hex_integer_literal octal_integer_literal "
            "binary_integer_literal decimal_floating_point_literal",
            to.leaf(Kind.NUMBER),
        ),
        **to.each("true false character_literal null_literal", to.leaf(Kind.LITERAL)),
        **to.each("string_fragment multiline_string_fragment escape_sequence", to.leaf(Kind.TEXT)),
        "string_literal": to.string,
        **to.each("array_initializer element_value_array_initializer", to.node(Kind.LIST, "*")),
        "element_value_pair": to.pair("key", "value"),
        "scoped_identifier": to.member("scope", "name"),
        "array_creation_expression": to.through("value"),
        "field_access": to.member("object", "field"),
        "method_reference": to.with_trait(
            Trait.FUNCTION_REFERENCE, to.node(Kind.MEMBER, 0, text=-1)
        ),
        "array_access": to.node(Kind.INDEX, "array", "index"),
        "cast_expression": to.through("value"),
        "method_invocation": to.method_call("object"),
        "object_creation_expression": _creation,
        "binary_expression": to.binary,
        "instanceof_expression": to.node(Kind.UNARY, "left", fixed="typeof"),
        "unary_expression": to.unary,
        "update_expression": to.increment,
        "assignment_expression": to.node(Kind.ASSIGN, "left", "right", text="operator"),
        **to.each("variable_declarator resource", to.node(Kind.DECLARE, "name", "value?")),
        **to.each("field_declaration local_variable_declaration constant_declaration", _variables),
        **to.each("if_statement ternary_expression", to.conditional("consequence")),
        "switch_expression": to.node(Kind.SWITCH, "condition", "body/*"),
        "enhanced_for_statement": to.for_each("name", "value", "body"),
        **to.each("for_statement while_statement do_statement", to.node(Kind.LOOP, "*")),
        **to.each(
            "program block constructor_body switch_block_statement_group",
            to.node(Kind.BLOCK, "*"),
        ),
        **to.each("try_statement try_with_resources_statement", to.try_statement),
        "catch_clause": _catch,
        "return_statement": to.node(Kind.RETURN, "*"),
        "throw_statement": to.node(Kind.THROW, "*"),
        **to.each("break_statement continue_statement", to.node(Kind.JUMP)),
        "assert_statement": to.node(Kind.ASSERT, 0),
        **to.each(f"{_FUNCTIONS} method_declaration", to.function),
        "static_initializer": to.with_trait(Trait.STATIC, to.node(Kind.FUNCTION, -1)),
        "formal_parameter": to.declaration(Kind.PARAMETER, "name", text="type"),
        "spread_parameter": to.declaration(Kind.PARAMETER, -1),
        **to.each(_CLASSES, to.class_with(_BASES)),
    },
    statement_lists=("block", "constructor_body", "switch_block_statement_group"),
    is_private=lambda function, name: _has_modifier(function, "private"),
    decorators=_annotations,
    decorator_types=_ANNOTATIONS,
    implicit_self=True,
)
