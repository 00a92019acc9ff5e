"""The imports of a Python file."""

from collections.abc import Iterator
from itertools import pairwise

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

_Names = tuple[tuple[str, str], ...]

_FALSE_AT_RUN_TIME = frozenset({"TYPE_CHECKING", "MYPY", "False"})
_BRANCHES = frozenset({"if_statement", "elif_clause"})
_FUNCTIONS = frozenset({"function_definition", "lambda"})


def find_imports(root: Node, source: bytes) -> list[Import]:
    found = []
    flags = set(_FALSE_AT_RUN_TIME)
    for keyword in nodes_at(root, source, b"import"):
        if keyword.type != "import":
            continue
        chain = lineage(root, keyword)[1:]
        for specifier, names in _statement(chain[0]):
            found.append(_placed(chain, specifier, names, flags))
            if specifier == "typing":
                flags.update(local for name, local in names if name == "TYPE_CHECKING")
    for name in nodes_at(root, source, b"import_module"):
        if name.type == "identifier":
            found.extend(_dynamic(lineage(root, name)[1:], flags))
    return in_order(found)


def _statement(statement: Node) -> Iterator[tuple[str, _Names]]:
    names = tuple(map(_aliased, statement.children_by_field_name("name")))
    if statement.type == "import_statement":
        for module, local in names:
            yield module, (("", local),)
    elif statement.type == "import_from_statement":
        yield _dotted(statement.child_by_field_name("module_name")), names or (("*", "*"),)


def _aliased(node: Node) -> tuple[str, str]:
    if node.type == "aliased_import":
        return _dotted(node.child_by_field_name("name")), field_text(node, "alias")
    name = _dotted(node)
    return name, name


def _dotted(node: Node | None) -> str:
    return "".join(text(node).replace("\\", "").split())


def _dynamic(chain: list[Node], flags: set[str]) -> Iterator[Import]:
    """Read `import_module("a.b")`, given what is around the function's name."""
    if chain[0].type == "attribute":
        chain = chain[1:]
    if chain[0].type != "call":
        return
    arguments = parts_of(chain[0].child_by_field_name("arguments"))
    pieces = parts_of(arguments[0]) if arguments else []
    if [piece.type for piece in pieces] != ["string_start", "string_content", "string_end"]:
        return
    specifier = text(pieces[1])
    if specifier.startswith(".") and not text(arguments[-1]).endswith("__package__"):
        return
    bound = chain[1].child_by_field_name("left") if chain[1].type == "assignment" else None
    names = (("", text(bound)),) if bound and bound.type == "identifier" else ()
    yield _placed(chain, specifier, names, flags)


def _placed(chain: list[Node], specifier: str, names: _Names, flags: set[str]) -> Import:
    type_only = deferred = False
    for inner, outer in pairwise(chain):
        if outer.type in _FUNCTIONS:
            deferred = True
        condition = outer.child_by_field_name("condition") if outer.type in _BRANCHES else None
        if condition is not None and condition != inner:
            needed = inner.type == "block"  # or else it is in a later branch
            type_only |= _value_at_run_time(condition, flags) is (not needed)
            deferred |= needed and _is_main_guard(condition)
    return import_at(chain[0], specifier, names, type_only=type_only, deferred=deferred)


def _value_at_run_time(condition: Node, flags: set[str]) -> bool | None:
    """Evaluate a condition on the type checker's flags. None if it depends on anything else."""
    negated = False
    pending = [condition]
    while pending:
        node = pending.pop()
        if node.type == "not_operator" and node == condition:
            negated = True
            pending = parts_of(node)
        elif node.type == "parenthesized_expression" or field_text(node, "operator") == "and":
            pending += parts_of(node)
        elif (field_text(node, "attribute") or text(node)) in flags:
            return negated
    return None


def _is_main_guard(condition: Node) -> bool:
    sides = {text(side).strip("'\"") for side in parts_of(condition)}
    return sides == {"__name__", "__main__"} and field_text(condition, "operators") == "=="
