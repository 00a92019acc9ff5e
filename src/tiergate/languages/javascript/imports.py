"""The imports of a JavaScript or TypeScript file."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from tree_sitter import Node

from tiergate.languages.modules import Import
from tiergate.languages.scanning import (
    field_text,
    import_at,
    in_order,
    lineage,
    nodes_at,
    parts_of,
    text,
)

_Pair = tuple[str, str]

_FUNCTIONS = frozenset(
    {
        "arrow_function",
        "function_declaration",
        "function_expression",
        "generator_function",
        "generator_function_declaration",
        "method_definition",
    }
)
_FIELDS = frozenset({"field_definition", "public_field_definition"})
_TYPE_CONTEXTS = frozenset(
    {
        "ambient_declaration",
        "implements_clause",
        "interface_declaration",
        "nested_type_identifier",
        "type_alias_declaration",
        "type_annotation",
        "type_arguments",
        "type_parameters",
        "type_query",
    }
)
_SAME_VALUE = frozenset(
    {
        "as_expression",
        "await_expression",
        "non_null_expression",
        "parenthesized_expression",
        "satisfies_expression",
    }
)
_SHORTHAND = "shorthand_property_identifier_pattern"
_MAIN_GUARDS = frozenset({"require.main==module", "module==require.main", "import.meta.main"})


def find_imports(root: Node, source: bytes) -> list[Import]:
    found: list[Import] = []
    in_thunks = set(re.findall(rb"\(\) => ([\w$\x80-\xff]+)", source))
    for statement in root.children:
        if statement.type == "import_statement":
            found.extend(_import(root, source, statement, in_thunks))
        elif statement.type == "export_statement":
            found.extend(_re_export(statement))
    for word in (b"require", b"import"):
        for token in nodes_at(root, source, word):
            if token.type in ("identifier", "import"):
                found.extend(_call(lineage(root, token)))
    return in_order(found)


def _import(root: Node, source: bytes, statement: Node, in_thunks: set[bytes]) -> Iterator[Import]:
    clause = next(iter(parts_of(statement)), statement)
    holder = clause if clause.type == "import_require_clause" else statement
    specifier = _literal(holder.child_by_field_name("source"))
    if specifier:
        bound = list(_clause(clause))
        values = [local for (_, local), is_type in bound if not is_type]
        type_only = _says_type(statement) or (
            bool(bound) and _compiled_away(root, source, values, len(values) < len(bound))
        )
        may_defer = not (type_only or in_thunks.isdisjoint(map(str.encode, values)))
        deferred = may_defer and _is_only_looked_up_later(root, source, values)
        names = tuple(pair for pair, _ in bound)
        yield import_at(statement, specifier, names, type_only=type_only, deferred=deferred)


def _is_only_looked_up_later(root: Node, source: bytes, names: list[str]) -> bool:
    """An ORM takes `() => User` so that two entities can refer to each other."""
    found = (nodes_at(root, source, name.encode()) for name in names)
    uses = (
        use for some in found for use in some if use.type == "identifier" and text(use) in names
    )
    chains = (lineage(root, use) for use in uses)
    return all(
        chain[-2].type == "import_statement" or _in_type(chain) or _is_in_a_thunk(chain)
        for chain in chains
    )


def _is_in_a_thunk(chain: list[Node]) -> bool:
    holders = (node.type for node in chain[1:] if node.type != "member_expression")
    return list(islice(holders, 2)) == ["arrow_function", "arguments"]


def _re_export(statement: Node) -> Iterator[Import]:
    specifier = _literal(statement.child_by_field_name("source"))
    if specifier:
        bound = list(_clause(statement))
        type_only = _says_type(statement) or (bool(bound) and all(typed for _, typed in bound))
        yield import_at(statement, specifier, tuple(pair for pair, _ in bound), type_only=type_only)


def _clause(clause: Node) -> Iterator[tuple[_Pair, bool]]:
    """Yield each name that a clause binds, and whether it is marked as a type."""
    for part in clause.children:
        if part.type == "*":
            yield ("*", "*"), False
        elif part.type == "identifier":
            yield ("default" if clause.type == "import_clause" else "", text(part)), False
        elif part.type in ("namespace_import", "namespace_export"):
            yield ("", text(part.children[-1])), False
        elif part.type in ("named_imports", "export_clause"):
            for item in parts_of(part):
                name = field_text(item, "name").strip("'\"")
                yield (name, field_text(item, "alias") or name), _says_type(item)


def _says_type(node: Node) -> bool:
    # The grammar does not know `export type *`, and leaves the keyword in an error.
    return any(
        part.type in ("type", "typeof") or (part.is_error and text(part) == "type")
        for part in node.children
    )


def _compiled_away(root: Node, source: bytes, names: list[str], used_as_type: bool) -> bool:
    """Say whether imported names are used as types and never as values."""
    for name in names:
        for use in nodes_at(root, source, name.encode()):
            if use.end_byte - use.start_byte != len(name.encode()):
                continue  # a comment, a string, or a longer name
            if use.type == "type_identifier":
                used_as_type = True
            elif use.type in ("identifier", "shorthand_property_identifier"):
                chain = lineage(root, use)
                if _in_type(chain):
                    used_as_type = True
                elif chain[-2].type != "import_statement":
                    return False
    return used_as_type


def _in_type(chain: list[Node]) -> bool:
    return any(
        node.type in _TYPE_CONTEXTS
        or (node.type in ("export_specifier", "export_statement") and _says_type(node))
        for node in chain
    )


def _call(chain: list[Node]) -> Iterator[Import]:
    """Read `require("a")` or `import("a")`, given the lineage of its first word."""
    dynamic = chain[0].type == "import"
    chain = chain[2:] if chain[1].type == "import" else chain[1:]
    call = chain[0]
    if call.type != "call_expression":
        return
    arguments = parts_of(call.child_by_field_name("arguments"))
    specifier = _literal(arguments[0]) if arguments else ""
    if specifier:
        type_only = dynamic and _in_type(chain)
        deferred = not type_only and (dynamic or _runs_later(chain))
        names = tuple(_bound(chain))
        yield import_at(call, specifier, names, type_only=type_only, deferred=deferred)


def _literal(node: Node | None) -> str:
    if node is None or node.type not in ("string", "template_string"):
        return ""
    computed = any(part.type == "template_substitution" for part in node.children)
    return "" if computed else text(node)[1:-1]


def _bound(chain: list[Node]) -> Iterator[_Pair]:
    """Yield the names that the result of a call is given, through members and patterns."""
    path = ""
    for outer in chain[1:]:
        if outer.type == "member_expression":
            path = _member(path, field_text(outer, "property"))
        elif outer.type not in _SAME_VALUE:
            pattern = None
            if outer.type == "variable_declarator":
                pattern = outer.child_by_field_name("name")
            elif outer.type == "assignment_expression":
                pattern = outer.child_by_field_name("left")
            elif outer.type == "call_expression" and path == "then":
                pattern, path = _callback_parameter(outer), ""
            yield from _pattern(pattern, path)
            return


def _callback_parameter(call: Node) -> Node | None:
    callback = next(iter(parts_of(call.child_by_field_name("arguments"))), call)
    parameters = parts_of(callback.child_by_field_name("parameters"))
    if parameters:
        return parameters[0].child_by_field_name("pattern") or parameters[0]
    return callback.child_by_field_name("parameter")


def _pattern(pattern: Node | None, path: str) -> Iterator[_Pair]:
    pending = [(pattern, path)]
    while pending:
        node, path = pending.pop()
        if node is None:
            continue
        if node.type == "identifier":
            yield path, text(node)
        elif node.type == _SHORTHAND:
            yield _member(path, text(node)), text(node)
        elif node.type == "pair_pattern":
            key = field_text(node, "key").strip("'\"")
            pending.append((node.child_by_field_name("value"), _member(path, key)))
        elif node.type in ("assignment_pattern", "object_assignment_pattern"):
            pending.append((node.child_by_field_name("left"), path))
        elif node.type in ("object_pattern", "rest_pattern"):
            pending.extend((part, path) for part in reversed(parts_of(node)))


def _member(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name


def _runs_later(chain: list[Node]) -> bool:
    for index, (inner, outer) in enumerate(pairwise(chain)):
        if outer.type in _FUNCTIONS and not _called_at_once(chain[index + 1 :]):
            return True
        if outer.type in _FIELDS and all(part.type != "static" for part in outer.children):
            return True
        if outer.type == "if_statement" and inner == outer.child_by_field_name("consequence"):
            condition = "".join(field_text(outer, "condition").split())
            if condition.strip("()").replace("===", "==") in _MAIN_GUARDS:
                return True
    return False


def _called_at_once(chain: list[Node]) -> bool:
    """Say whether a function is a wrapper such as `(function () {})()`, given its lineage."""
    for outer in chain[1:]:
        is_call_method = field_text(outer, "property") in ("call", "apply")
        if outer.type != "parenthesized_expression" and not is_call_method:
            return outer.type == "call_expression"
    return False
