"""The grammars of JavaScript and TypeScript, in the rules' terms."""

from tree_sitter import Node as SyntaxNode

from tiergate.languages.tables import Part, Syntax, parts
from tiergate.syntax import lowering as to
from tiergate.syntax.lowering import Lowerer
from tiergate.syntax.tree import Kind, Node, Trait

_FUNCTIONS = (
    "function_declaration function_expression arrow_function method_definition "
    "generator_function generator_function_declaration"
)
_CLASSES = "class class_declaration abstract_class_declaration"
_TYPES = "type_annotation type_arguments type_parameters type_predicate_annotation"
_DECLARATIONS = (
    "import_statement interface_declaration type_alias_declaration ambient_declaration "
    "function_signature method_signature abstract_method_signature index_signature export_clause "
    "enum_declaration"
)
_SVG_GROUPS = ("svg", "g", "defs", "symbol")
_BASES = to.listed_in("class_heritage", "extends_clause", "implements_clause")
_AROUND_A_DEFINITION = frozenset(
    {"variable_declarator", "lexical_declaration", "variable_declaration"}
)


def _export_part(statement: SyntaxNode) -> Part:
    return Part.DECLARATION if statement.child_by_field_name("source") else Part.PLAIN


def _braces_part(braces: SyntaxNode) -> Part:
    """In markup a comment needs braces around it, which are no part of the code."""
    is_comment = all(child.type == "comment" for child in braces.named_children)
    return Part.COMMENTS if is_comment else Part.PLAIN


def _element(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    tag = lowerer.field_text(syntax.child_by_field_name("open_tag") or syntax, "name")
    element = Node(Kind.OTHER, syntax)
    element.trait = Trait.DRAWING if tag.lower() in _SVG_GROUPS else Trait.MARKUP
    element.defer(lambda: lowerer.many(syntax, "*"))
    return element


def _field(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    is_static = any(child.type == "static" for child in syntax.children)
    name = "name" if syntax.child_by_field_name("name") else "property"
    return Node(Kind.DECLARE, syntax, lowerer.pick(syntax, name, "value?"), "static" * is_static)


def _export(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """`export default a` and `export { a as b }` declare the name that importers use."""
    clauses = (child for child in syntax.named_children if child.type == "export_clause")
    renamed = (one for clause in clauses for one in clause.named_children if one.child_count > 1)
    children = lowerer.many(syntax, "*")
    is_value = syntax.child_by_field_name("value") is not None and bool(children)
    if is_value and children[-1].kind not in (Kind.FUNCTION, Kind.CLASS):
        children = [
            Node(Kind.DECLARE, syntax, [Node(Kind.NAME, syntax, (), "default"), children[-1]])
        ]
    elif not syntax.child_by_field_name("source"):
        children += (Node(Kind.DECLARE, one, lowerer.pick(one, "alias", "name")) for one in renamed)
    return children[0] if len(children) == 1 else Node(Kind.OTHER, syntax, children)


def _catch(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    variables = lowerer.many(syntax, "parameter")
    children = [*variables, lowerer.one(syntax, "body")]
    return to.catch_node(syntax, children, next(iter(variables), None))


def _decorators(lowerer: Lowerer, syntax: SyntaxNode) -> list[Node]:
    """They stand in a definition, before a method, or in the export or field that holds it."""
    found, holder = to.of_type(syntax, "decorator"), syntax.parent
    if holder and holder.type == "class_body":
        found = to.preceding(syntax, "decorator") + found
    elif holder and holder.type in ("export_statement", "public_field_definition"):
        found = to.of_type(holder, "decorator") + found
    return [lowerer.one(decorator, 0) for decorator in found]


def _is_private(function: SyntaxNode, name: str) -> bool:
    """A method that says so, or a top-level function that no export mentions."""
    if function.type == "method_definition":
        return name.startswith(("#", "_")) or any(
            child.type == "accessibility_modifier" and child.text == b"private"
            for child in function.children
        )
    holder = function.parent
    while holder and holder.type in _AROUND_A_DEFINITION:
        holder = holder.parent
    if holder is None or holder.type != "program":
        return False
    exports = (
        text
        for statement in holder.children
        if not statement.child_by_field_name("declaration")
        and (text := statement.text or b"").startswith((b"export", b"module.exports"))
    )
    return not any(name.encode() in text for text in exports)


SYNTAX = Syntax(
    parts=parts(
        name="identifier",
        atom="regex string_fragment jsx_text",
        shorthand="shorthand_property_identifier shorthand_property_identifier_pattern",
        punctuation="'export' 'default' 'async' 'await'",
        logic="'&&' '||' '??'",
        arguments="arguments",
        comment="comment html_comment hash_bang_line",
        function=_FUNCTIONS,
        container=_CLASSES,
        if_="if_statement",
        branch="for_statement for_in_statement while_statement do_statement "
        "catch_clause ternary_expression switch_statement",
        arm="switch_case",
        collection="array object",
        signature="formal_parameters",
        annotation=_TYPES,
        declaration=_DECLARATIONS,
    ),
    refine={"export_statement": _export_part, "jsx_expression": _braces_part},
    lowering={
        **to.each(f"{_TYPES} {_DECLARATIONS} decorator", to.ignore),
        **to.each("identifier property_identifier private_property_identifier", to.leaf(Kind.NAME)),
        "this": to.leaf(Kind.NAME, "self"),
        "import": to.leaf(Kind.NAME),  # the callee of `import(path)`
        "number": to.leaf(Kind.NUMBER),
        **to.each("true false regex", to.leaf(Kind.LITERAL)),
        **to.each("null undefined", to.leaf(Kind.LITERAL, "null")),
        **to.each("string_fragment escape_sequence", to.leaf(Kind.TEXT)),
        **to.each("string template_string", to.string),
        **to.each("array array_pattern", to.node(Kind.LIST, "*")),
        **to.each("object object_pattern", to.node(Kind.DICT, "*")),
        **to.each("pair pair_pattern", to.pair("key", "value")),
        "spread_element": to.with_trait(Trait.SPREAD, to.through(0)),
        "computed_property_name": to.node(Kind.OTHER, "*"),
        **to.each("jsx_element jsx_self_closing_element", _element),
        "jsx_attribute": to.pair(0, 1),
        **to.each(
            "shorthand_property_identifier shorthand_property_identifier_pattern", to.shorthand
        ),
        **to.each(
            "assignment_pattern object_assignment_pattern",
            to.node(Kind.PARAMETER, "left", "right"),
        ),
        **to.each("as_expression satisfies_expression", to.through(0)),
        "member_expression": to.member("object", "property"),
        "subscript_expression": to.node(Kind.INDEX, "object", "index"),
        "call_expression": to.function_call("function", bare="template_string"),
        "new_expression": to.function_call("constructor"),
        "binary_expression": to.binary,
        "unary_expression": to.unary,
        "update_expression": to.increment,
        "assignment_expression": to.node(Kind.ASSIGN, "left", "right", fixed="="),
        "augmented_assignment_expression": to.node(Kind.ASSIGN, "left", "right", text="operator"),
        "export_statement": _export,
        "variable_declarator": to.node(Kind.DECLARE, "name", "value?"),
        **to.each("public_field_definition field_definition", _field),
        **to.each("if_statement ternary_expression", to.conditional("consequence")),
        "switch_statement": to.node(Kind.SWITCH, "value", "body/*"),
        "for_in_statement": to.for_each("left", "right", "body"),
        **to.each("for_statement while_statement do_statement", to.node(Kind.LOOP, "*")),
        **to.each("program statement_block switch_case switch_default", to.node(Kind.BLOCK, "*")),
        "try_statement": to.try_statement,
        "catch_clause": _catch,
        "yield_expression": to.with_trait(Trait.YIELDED, to.through(0)),
        "return_statement": to.node(Kind.RETURN, "*"),
        "throw_statement": to.node(Kind.THROW, "*"),
        **to.each("break_statement continue_statement", to.node(Kind.JUMP)),
        **to.each(_FUNCTIONS, to.function),
        **to.each(
            "required_parameter optional_parameter",
            to.declaration(Kind.PARAMETER, "pattern", "value?", text="type"),
        ),
        **to.each(_CLASSES, to.class_with(_BASES)),
    },
    decorators=_decorators,
    decorator_types=("decorator",),
    statement_lists=("program", "statement_block", "switch_case", "switch_default"),
    declares_inside=rb"=>|\{",
    is_private=_is_private,
)
