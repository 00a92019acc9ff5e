"""The node types that the benchmark needs of each grammar, kept apart from the gate's own tables.

A position is `parent_type.field`, or `parent_type.` for a child in no field. A list that merely
holds several names is looked through: its names have the position of the list.
"""

from typing import NamedTuple


class Grammar(NamedTuple):
    functions: frozenset[str]  # named ones
    closures: frozenset[str]
    wrappers: frozenset[str]  # of a function, that belong to its definition
    arguments: frozenset[str]
    collections: frozenset[str]
    declarations: frozenset[str]  # imports and types, which are never copies
    preamble: frozenset[str]  # what may stand above a new import
    binds: frozenset[str]  # positions that declare a local
    members: frozenset[str]  # positions at which a name is not a local
    shared: frozenset[str]  # positions at which a name may be a local and a member at once


def _grammar(**words: str) -> Grammar:
    return Grammar(**{field: frozenset(words.get(field, "").split()) for field in Grammar._fields})


NAME_LISTS = frozenset(
    {"expression_list", "pattern_list", "tuple_pattern", "array_pattern", "left_assignment_list"}
    | {"variable_name"}  # PHP's `$` and a name
)
STRINGS = frozenset(
    {"string", "template_string", "regex", "jsx_element", "string_literal", "raw_string_literal"}
    | {"interpreted_string_literal", "encapsed_string", "heredoc", "nowdoc", "heredoc_body"}
    | {"string_array", "symbol_array", "subshell", "delimited_symbol"}
)

GRAMMARS = {
    "python": _grammar(
        functions="function_definition",
        closures="lambda class_definition",
        wrappers="decorated_definition",
        arguments="argument_list",
        collections="list dictionary set tuple",
        declarations="import_statement import_from_statement",
        preamble="import_statement import_from_statement future_import_statement",
        binds="""parameters. typed_parameter. default_parameter.name typed_default_parameter.name
            assignment.left for_statement.left as_pattern_target.""",
        members="attribute.attribute keyword_argument.name",
        shared="dotted_name. global_statement. nonlocal_statement.",
    ),
    "javascript": _grammar(
        functions="""function_declaration generator_function_declaration method_definition
            arrow_function function_expression""",
        closures="class class_declaration",
        wrappers="""export_statement lexical_declaration variable_declarator
            public_field_definition""",
        arguments="arguments",
        collections="array object",
        declarations="type_alias_declaration interface_declaration",
        preamble="import_statement hash_bang_line",
        binds="""required_parameter.pattern optional_parameter.pattern variable_declarator.name
            for_in_statement.left arrow_function.parameter catch_clause.parameter""",
        shared="object. object_pattern. object_assignment_pattern.left",
    ),
    "go": _grammar(
        functions="function_declaration method_declaration",
        closures="func_literal",
        arguments="argument_list",
        collections="composite_literal",
        declarations="type_declaration",
        preamble="package_clause import_declaration",
        binds="""parameter_declaration.name variadic_parameter_declaration.name var_spec.name
            short_var_declaration.left range_clause.left""",
        shared="literal_element.",
    ),
    "rust": _grammar(
        functions="function_item",
        closures="closure_expression",
        arguments="arguments",
        collections="array_expression struct_expression",
        declarations="use_declaration struct_item enum_item type_item",
        preamble="use_declaration inner_attribute_item extern_crate_declaration",
        binds="""parameter.pattern let_declaration.pattern for_expression.pattern
            closure_parameters.""",
        members="scoped_identifier.path scoped_identifier.name macro_invocation.macro",
        shared="shorthand_field_initializer. field_pattern.name token_tree.",
    ),
    "java": _grammar(
        functions="method_declaration",
        closures="lambda_expression class_body",
        arguments="argument_list",
        collections="array_initializer",
        preamble="package_declaration import_declaration",
        binds="""formal_parameter.name catch_formal_parameter.name variable_declarator.name
            enhanced_for_statement.name lambda_expression.parameters""",
        members="field_access.field method_invocation.name method_declaration.name",
        shared="method_reference. element_value_pair.key",
    ),
    "ruby": _grammar(
        functions="method singleton_method",
        closures="lambda block do_block",
        arguments="argument_list",
        collections="array hash",
        binds="""method_parameters. optional_parameter.name block_parameters. assignment.left
            exception_variable.""",
        members="call.method",
        shared="keyword_parameter.name pair.key",
    ),
    "php": _grammar(
        functions="function_definition method_declaration",
        closures="anonymous_function arrow_function anonymous_class",
        arguments="arguments",
        collections="array_creation_expression",
        preamble="php_tag declare_statement namespace_definition namespace_use_declaration",
        binds="simple_parameter.name assignment_expression.left catch_clause.name",
        members="scoped_property_access_expression.name",
        shared="global_declaration.",
    ),
}
