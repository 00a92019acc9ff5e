"""Python's grammar, in the rules' terms."""

from tree_sitter import Node as SyntaxNode

from tiergate.languages.python.screening import check_source
from tiergate.languages.tables import Part, Syntax, parts
from tiergate.syntax import lowering as to
from tiergate.syntax.lowering import Lowerer
from tiergate.syntax.tree import Kind, Node, Trait, lazy_node

_IMPORTS = "import_statement import_from_statement future_import_statement"
_COMPREHENSIONS = (
    "list_comprehension set_comprehension dictionary_comprehension generator_expression"
)
_QUOTES_AND_TEXT = 3
_FILLERS = ("pass_statement", "ellipsis")
_ROOT_ERRORS = ("Exception", "BaseException")
_ASSIGNS = to.node(Kind.ASSIGN, "left", "right?", fixed="=")
_DECLARES = to.node(Kind.DECLARE, "left", fixed="=")


def _statement_part(statement: SyntaxNode) -> Part:
    """A string that stands alone is a docstring."""
    first = statement.child(0)
    alone = first is not None and first.type == "string" and statement.child_count == 1
    return Part.COMMENT if alone else Part.PLAIN


def _decorated_part(definition: SyntaxNode) -> Part:
    decorators = (child.text or b"" for child in definition.children[:-1])
    is_overload = any(decorator.endswith((b"@overload", b".overload")) for decorator in decorators)
    return Part.DECLARATION if is_overload else Part.PLAIN


def _comparison(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """`a < b < c` becomes `a < b && b < c`."""
    chain: Node | None = None
    for index, operator in enumerate(to.select(syntax, "operators")):
        left, right = lowerer.one(syntax, index), lowerer.one(syntax, index + 1)
        link = to.operation(syntax, lowerer.text(operator), left, right)
        chain = to.operation(syntax, "&&", chain, link) if chain else link
    return chain or Node(Kind.OTHER, syntax)


def _assignment(lowerer: Lowerer, syntax: SyntaxNode) -> Node | None:
    return (_ASSIGNS if syntax.child_by_field_name("right") else _DECLARES)(lowerer, syntax)


def _string(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """Most are one piece of text between quotes, which needs no node of its own."""
    content = syntax.child(1)
    if content and syntax.child_count == _QUOTES_AND_TEXT and content.type == "string_content":
        return lazy_node(Kind.TEXT, syntax, lowerer.text(content), None)
    return to.string(lowerer, syntax)


def _block(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """A block of nothing but `pass`, `...` and docstrings is empty."""

    def statements() -> list[Node]:
        found = lowerer.many(syntax, "*")
        for statement in found:
            if statement.kind is not Kind.TEXT and statement.syntax.type not in _FILLERS:
                return found
        return []

    return Node(Kind.BLOCK, syntax, (), "", statements)


def _except(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    children = lowerer.many(syntax, "*")
    variable, types = None, []
    for caught in children[:-1]:
        if caught.kind is Kind.DECLARE:
            variable, caught = caught.target, caught.value
        types += caught.children if caught.kind is Kind.LIST else [caught]
    names = [lowerer.text(found.syntax) for found in types]
    return to.catch_node(syntax, children, variable, names, _ROOT_ERRORS)


def _is_private(function: SyntaxNode, name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")


SYNTAX = Syntax(
    parts=parts(
        name="identifier",
        atom="string_content",
        punctuation="string_start string_end 'async' 'await'",
        keyword_argument="keyword_argument",
        logic="'and' 'or'",
        arguments="argument_list",
        comment="comment line_continuation",
        function="function_definition",
        container="class_definition",
        if_="if_statement",
        branch="for_statement while_statement except_clause conditional_expression "
        "match_statement for_in_clause",
        arm="elif_clause case_clause if_clause",
        collection="list dictionary set tuple concatenated_string",
        signature="parameters",
        annotation="type",
        declaration=f"{_IMPORTS} type_alias_statement",
    ),
    refine={"expression_statement": _statement_part, "decorated_definition": _decorated_part},
    lowering={
        **to.each(f"{_IMPORTS} type type_alias_statement string_start string_end", to.ignore),
        **to.each("keyword_separator positional_separator", to.ignore),
        "identifier": to.leaf(Kind.NAME),
        **to.each("integer float", to.leaf(Kind.NUMBER)),
        "true": to.leaf(Kind.LITERAL, "true"),
        "false": to.leaf(Kind.LITERAL, "false"),
        "none": to.leaf(Kind.LITERAL, "null"),
        "string_content": to.leaf(Kind.TEXT),
        "string": _string,
        "concatenated_string": to.string,
        "interpolation": to.through("expression"),
        **to.each("list set tuple expression_list", to.node(Kind.LIST, "*")),
        **to.each("pattern_list tuple_pattern list_pattern", to.node(Kind.LIST, "*")),
        **to.each("list_splat dictionary_splat", to.with_trait(Trait.SPREAD, to.through(0))),
        "dictionary": to.node(Kind.DICT, "*"),
        **to.each(_COMPREHENSIONS, to.node(Kind.OTHER, "*")),
        "pair": to.pair("key", "value", names_are_keys=False),
        "keyword_argument": to.pair("name", "value"),
        "attribute": to.member("object", "attribute"),
        "subscript": to.node(Kind.INDEX, "value", "subscript"),
        "slice": to.node(Kind.BINARY, 0, 1, fixed=".."),
        "call": to.function_call("function", bare="generator_expression"),
        **to.each("binary_operator boolean_operator", to.binary),
        "comparison_operator": _comparison,
        **to.each("not_operator unary_operator", to.unary),
        "assignment": _assignment,
        "augmented_assignment": to.node(Kind.ASSIGN, "left", "right", text="operator"),
        "named_expression": to.node(Kind.DECLARE, "name", "value"),
        "as_pattern": to.node(Kind.DECLARE, -1, 0),
        **to.each("global_statement nonlocal_statement", to.node(Kind.GLOBAL, "*")),
        **to.each("if_statement elif_clause", to.conditional("consequence")),
        "conditional_expression": to.node(Kind.IF, 1, 0, 2),
        "match_statement": to.node(Kind.SWITCH, "subject", "body/*"),
        "for_statement": to.for_each("left", "right", "body", "alternative?"),
        "for_in_clause": to.for_each("left", "right"),
        "while_statement": to.node(Kind.LOOP, "*"),
        "block": _block,
        "try_statement": to.try_statement,
        "except_clause": _except,
        "yield": to.with_trait(Trait.YIELDED, to.through(0)),
        "return_statement": to.node(Kind.RETURN, "*"),
        "raise_statement": to.node(Kind.THROW, "*"),
        **to.each("break_statement continue_statement", to.node(Kind.JUMP)),
        "assert_statement": to.node(Kind.ASSERT, 0),
        "delete_statement": to.node(Kind.DELETE, "*"),
        **to.each("function_definition lambda", to.function),
        "typed_parameter": to.node(Kind.PARAMETER, 0, text="type"),
        **to.each(
            "default_parameter typed_default_parameter",
            to.node(Kind.PARAMETER, "name", "value", text="type"),
        ),
        "decorated_definition": to.node(Kind.DECORATED, "*"),
        "class_definition": to.class_with(to.listed_in("argument_list")),
    },
    statement_lists=("module", "block"),
    is_private=_is_private,
    decorator_types=("decorator",),
    check_source=check_source,
    declares_inside=rb":=|(?:for|lambda|as)\b",
    assignment_declares=True,
)
