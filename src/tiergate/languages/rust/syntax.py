"""Rust's grammar, in the rules' terms."""

from __future__ import annotations

import re
from collections.abc import Callable
from types import SimpleNamespace
from typing import cast

from tree_sitter import Node as SyntaxNode

from tiergate.languages.tables import Part, Syntax, parts
from tiergate.syntax import lowering as to
from tiergate.syntax.lowering import Lowerer
from tiergate.syntax.tree import Kind, Node, Trait

_DECLARATIONS = (
    "use_declaration extern_crate_declaration struct_item enum_item union_item type_item "
    "function_signature_item foreign_mod_item attribute_item inner_attribute_item"
)
_TEST_ATTRIBUTE = re.compile(rb"#\[\s*(cfg\s*\(\s*(all\s*\(\s*)?test\b|(\w+::)*(rs)?test\b)")
_MARKUP_MACROS = ("html", "view", "rsx")
_PLACEHOLDER = re.compile(r"(?<!\{)\{(\w*)(?::[^{}]*)?\}")


def _unless_test(part: Part) -> Callable[[SyntaxNode], Part]:
    def refine(item: SyntaxNode) -> Part:
        attributes = to.preceding(item, "attribute_item")
        return Part.TEST if any(_TEST_ATTRIBUTE.match(a.text or b"") for a in attributes) else part

    return refine


def _tokens_part(tokens: SyntaxNode) -> Part:
    """`vec![...]` may be a table, but a macro's arguments in round brackets are code."""
    opening = tokens.child(0)
    return Part.COLLECTION if opening and opening.type == "[" else Part.PLAIN


def _code_in(tokens: SyntaxNode) -> Trait | None:
    return Trait.STATEMENTS if to.of_type(tokens, ";", "=>", "if", "match") else None


def _from(first: Node, last: SyntaxNode) -> SyntaxNode:
    """Stand in for the node that the grammar lacks, so that a call's text holds its callee."""
    stretch = SimpleNamespace(
        type=last.type,
        start_byte=first.start,
        end_byte=last.end_byte,
        byte_range=(first.start, last.end_byte),
        start_point=first.syntax.start_point,
        end_point=last.end_point,
    )
    return cast(SyntaxNode, stretch)


def _token_expressions(lowerer: Lowerer, tokens: SyntaxNode) -> list[Node]:
    """Read a macro's arguments, which the grammar leaves as tokens, as chains of calls."""
    arguments: list[list[Node]] = [[]]
    previous = ""
    for token in tokens.children[1:-1]:
        run = arguments[-1]
        if token.type in (",", ";"):
            arguments.append([])
        elif run and previous in (".", "::") and token.type == "identifier":
            owner = run.pop()
            run.append(Node(Kind.MEMBER, _from(owner, token), [owner], lowerer.text(token)))
        elif token.type == "token_tree":
            inner = _token_expressions(lowerer, token)
            if run and run[-1].kind in (Kind.NAME, Kind.MEMBER) and previous in ("identifier", "!"):
                callee = run.pop()
                run.append(Node(Kind.CALL, _from(callee, token), [callee, *inner]))
            else:
                run.append(Node(Kind.LIST, token, inner))
            run[-1].trait = _code_in(token)
        elif token.is_named and not token.is_extra and (lowered := lowerer.lower(token)):
            run.append(lowered)
        previous = token.type
    return [run[0] if len(run) == 1 else Node(Kind.OTHER, tokens, run) for run in arguments if run]


def _macro(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    name = lowerer.field_text(syntax, "macro").rpartition("::")[2]
    arguments = _token_expressions(lowerer, syntax.children[-1])
    if name == "vec":
        return Node(Kind.LIST, syntax, arguments)
    if name == "lazy_static":
        names = [run.children[0] for run in arguments if run.children]
        return Node(Kind.OTHER, syntax, [Node(Kind.DECLARE, n.syntax, [n]) for n in names])
    if name == "format" and arguments and arguments[0].kind is Kind.TEXT:
        return _formatted(syntax, arguments[0].text, arguments[1:])
    call = to.call(syntax, name, arguments)
    call.trait = Trait.MARKUP if name in _MARKUP_MACROS else _code_in(syntax.children[-1])
    return call


def _formatted(syntax: SyntaxNode, template: str, values: list[Node]) -> Node:
    """`{name}` stands for the argument `name = value`, or else for a variable."""
    named = {value.children[0].text: value for value in values if _is_named(value)}
    unplaced, pieces = list(values), []
    for index, piece in enumerate(_PLACEHOLDER.split(template)):
        if index % 2 == 0:
            pieces.append(Node(Kind.TEXT, syntax, (), piece))
        elif piece.isidentifier() and piece not in named:
            pieces.append(Node(Kind.NAME, syntax, (), piece))
        elif (value := named.get(piece) or next(iter(unplaced), None)) in unplaced:
            pieces.append(unplaced.pop(unplaced.index(value)))
    for value in named.values():
        value.adopt(value.children[1:])
    return to.joined(syntax, pieces + unplaced)


def _is_named(argument: Node) -> bool:
    name = argument.first if argument.kind is Kind.OTHER else None
    following = name.syntax.next_sibling if name and name.kind is Kind.NAME else None
    return following is not None and following.type == "="


def _let(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    binding = Node(Kind.DECLARE, syntax, lowerer.pick(syntax, "pattern", "value?"))
    otherwise = lowerer.many(syntax, "alternative")
    if not otherwise:
        return binding
    return Node(Kind.IF, syntax, [Node(Kind.NOT, syntax, [binding]), *otherwise])


def _field_pattern(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    value = "pattern" if syntax.child_by_field_name("pattern") else "name"
    return to.keyed(syntax, lowerer.one(syntax, "name"), lowerer.one(syntax, value))


def _variant_pattern(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    pattern = Node(Kind.LIST, syntax, lowerer.many(syntax, "*")[1:])
    if re.fullmatch(r"Err\([a-z_]\w*\)", lowerer.text(syntax)):
        pattern.trait = Trait.ANY_ERROR
    return pattern


def _without_type(kind: Kind) -> to.Rule:
    return lambda lowerer, syntax: Node(kind, syntax, lowerer.many(syntax, "*")[1:])


def _match(lowerer: Lowerer, syntax: SyntaxNode) -> Node:
    """Each arm binds its names from the subject."""
    arms = []
    for arm in to.select(syntax, "body/*"):
        names = [lowerer.one(pattern, 0) for pattern in to.select(arm, "pattern")]
        guard = [test for p in to.select(arm, "pattern") for test in lowerer.many(p, "condition")]
        if names and names[0].kind is not Kind.TEXT:
            names = [Node(Kind.DECLARE, arm, [names[0]], "match")]
        arms.append(Node(Kind.BLOCK, arm, [*names, *guard, lowerer.one(arm, "value")]))
    return Node(Kind.SWITCH, syntax, [lowerer.one(syntax, "value"), *arms])


def _attributes(lowerer: Lowerer, syntax: SyntaxNode) -> list[Node]:
    """The attributes above an item and the `#![...]` inside it. `#[a = "b"]` reads as `a("b")`."""
    body = syntax.child_by_field_name("body") or syntax
    items = to.preceding(syntax, "attribute_item") + to.of_type(body, "inner_attribute_item")
    attributes = []
    for found in (attribute for item in items for attribute in to.of_type(item, "attribute")):
        name, arguments = lowerer.one(found, 0), lowerer.many(found, "value")
        for tokens in to.select(found, "arguments"):
            arguments += map(_as_option, _token_expressions(lowerer, tokens))
        attributes.append(Node(Kind.CALL, found, [name, *arguments]) if arguments else name)
    return attributes


def _as_option(argument: Node) -> Node:
    """In an attribute, a name and a value side by side were written `name = value`."""
    if argument.kind is Kind.OTHER and len(argument.children) == 2:
        return to.keyed(argument.syntax, argument.key, argument.value)
    argument.adopt(map(_as_option, argument.children))
    return argument


def _is_private(function: SyntaxNode, name: str) -> bool:
    holder = function.parent and function.parent.parent
    in_trait = holder is not None and holder.child_by_field_name("trait") is not None
    return not in_trait and function.children[0].type != "visibility_modifier"


SYNTAX = Syntax(
    parts=parts(
        name="identifier",
        atom="string_content lifetime",
        shorthand="shorthand_field_initializer shorthand_field_identifier",
        punctuation="visibility_modifier 'async' 'await'",
        logic="'&&' '||'",
        arguments="arguments",
        comment="line_comment block_comment",
        function="closure_expression",
        container="trait_item",
        if_="if_expression",
        branch="for_expression while_expression loop_expression match_expression",
        arm="match_arm",
        collection="array_expression field_initializer_list",
        signature="parameters",
        declaration=_DECLARATIONS,
    ),
    refine={
        "function_item": _unless_test(Part.FUNCTION),
        "impl_item": _unless_test(Part.CONTAINER),
        "mod_item": _unless_test(Part.PLAIN),
        "token_tree": _tokens_part,
    },
    lowering={
        **to.each(f"{_DECLARATIONS} macro_definition self_parameter type_arguments", to.ignore),
        **to.each("mutable_specifier visibility_modifier label", to.ignore),
        **to.each(
            "identifier self crate super type_identifier field_identifier "
            "shorthand_field_identifier",
            to.leaf(Kind.NAME),
        ),
        **to.each("integer_literal float_literal", to.leaf(Kind.NUMBER)),
        **to.each("boolean_literal char_literal", to.leaf(Kind.LITERAL)),
        **to.each("string_content escape_sequence", to.leaf(Kind.TEXT)),
        **to.each("string_literal raw_string_literal", to.string),
        **to.each("array_expression tuple_expression tuple_pattern", to.node(Kind.LIST, "*")),
        "tuple_struct_pattern": _variant_pattern,
        "try_expression": to.with_trait(Trait.PROPAGATES, to.through(0)),
        "struct_pattern": _without_type(Kind.DICT),
        "struct_expression": to.node(Kind.DICT, "body/*"),
        "field_initializer": to.pair("field", "value"),
        "field_pattern": _field_pattern,
        "shorthand_field_initializer": to.shorthand,
        "field_expression": to.member("value", "field"),
        "scoped_identifier": to.member("path", "name"),
        "index_expression": to.node(Kind.INDEX, 0, 1),
        "range_expression": to.node(Kind.BINARY, 0, 1, fixed=".."),
        "type_cast_expression": to.through("value"),
        "call_expression": to.function_call("function"),
        "macro_invocation": _macro,
        "binary_expression": to.binary,
        "unary_expression": to.unary,
        "assignment_expression": to.node(Kind.ASSIGN, "left", "right", fixed="="),
        "compound_assignment_expr": to.node(Kind.ASSIGN, "left", "right", text="operator"),
        **to.each("let_declaration let_condition", _let),
        **to.each(
            "static_item const_item", to.node(Kind.DECLARE, "name", "value?", fixed="static")
        ),
        "if_expression": to.conditional("consequence"),
        "match_expression": _match,
        "for_expression": to.for_each("pattern", "value", "body"),
        **to.each("while_expression loop_expression", to.node(Kind.LOOP, "*")),
        **to.each("source_file block", to.node(Kind.BLOCK, "*")),
        "mod_item": to.declaration(Kind.BLOCK, "body/*"),
        "return_expression": to.node(Kind.RETURN, "*"),
        **to.each("break_expression continue_expression", to.node(Kind.JUMP)),
        **to.each("function_item closure_expression", to.function),
        "parameter": to.declaration(Kind.PARAMETER, "pattern", text="type"),
        "impl_item": to.class_with(lambda item: to.select(item, "trait"), name="type"),
        "trait_item": to.class_with(to.listed_in("trait_bounds")),
    },
    decorators=_attributes,
    decorator_types=("attribute_item",),
    literals_construct=True,
    errors_are_values=True,
    statement_lists=("source_file", "block"),
    is_private=_is_private,
    last_value_returns=True,
)
