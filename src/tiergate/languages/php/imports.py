"""The imports of a PHP file: `use`, qualified names, `require` and `include`.

`use` itself loads nothing, so it is judged by what the file does with the name.
"""

from collections.abc import Iterator

from tree_sitter import Node

from tiergate.languages.modules import Import
from tiergate.languages.php.includes import find_includes
from tiergate.languages.scanning import (
    field_text,
    import_at,
    in_order,
    lineage,
    nodes_at,
    parts_of,
    text,
)

_QUALIFIED = ("qualified_name", "relative_name")
_NAME_PARTS = ("\\", "name", "namespace_name", *_QUALIFIED)
_DECLARATIONS = ("namespace_definition", "namespace_use_clause", "namespace_use_declaration")
_NOT_CLASSES = ("variable_name", "member_access_expression", "member_call_expression")


def find_imports(root: Node, source: bytes) -> list[Import]:
    found = list(find_includes(root, source))
    for namespace, statements in namespaces(root):
        start, end = statements[0].start_byte, statements[-1].end_byte
        aliases = {"namespace": namespace}
        for clause, path, local in _used(statements):
            aliases[local] = path
            specifier, _, name = path.rpartition("\\")
            type_only = _never_loaded(nodes_at(root, source, local.encode(), start, end), root)
            found.append(import_at(clause, specifier, ((name, local),), type_only=type_only))
        found.extend(_named_inline(root, source, range(start, end), aliases))
    return in_order(found)


def namespaces(root: Node) -> list[tuple[str, list[Node]]]:
    """Group a file's statements by the namespace that they stand in."""
    groups: list[tuple[str, list[Node]]] = [("", [])]
    for statement in root.named_children:
        if statement.type == "namespace_definition":
            body = statement.child_by_field_name("body")
            groups.append((field_text(statement, "name"), body.named_children[:] if body else []))
        else:
            groups[-1][1].append(statement)
    return [group for group in groups if group[1]]


def _used(statements: list[Node]) -> Iterator[tuple[Node, str, str]]:
    """Yield each clause of each `use`, with the full name and the local one."""
    for statement in statements:
        if statement.type == "namespace_use_declaration":
            group = statement.child_by_field_name("body")
            prefix = f"{text(parts_of(statement)[0])}\\" if group else ""
            for clause in parts_of(group or statement):
                if clause.type == "namespace_use_clause" and (parts := parts_of(clause)):
                    path = (prefix + text(parts[0])).lstrip("\\")
                    yield clause, path, field_text(clause, "alias") or path.rpartition("\\")[2]


def _never_loaded(uses: Iterator[Node], root: Node) -> bool:
    """Say whether a name is used, and only in ways that do not autoload it."""
    used = False
    for use in uses:
        if use.type == "name":
            name, user = _whole_name(lineage(root, use))
            if user.type in _DECLARATIONS + _NOT_CLASSES or name.start_byte != use.start_byte:
                continue
            if _loads(name, user):
                return False
        used |= use.type in ("name", "comment")
    return used


def _whole_name(chain: list[Node]) -> tuple[Node, Node]:
    """Return the name that a token is part of, and the node that uses that name."""
    at = next(at for at, node in enumerate(chain) if node.type not in _NAME_PARTS)
    return chain[at - 1], chain[at]


def _loads(name: Node, user: Node) -> bool:
    if user.type == "class_constant_access_expression":
        return text(user.children[-1]).lower() != "class"
    if field_text(user, "operator").lower() == "instanceof":
        return name != user.child_by_field_name("right")
    return user.type not in ("named_type", "attribute")


def _named_inline(
    root: Node, source: bytes, span: range, aliases: dict[str, str]
) -> Iterator[Import]:
    at = source.find(b"\\", span.start, span.stop)
    while at >= 0:
        token = root.descendant_for_byte_range(at, at + 1) or root
        at += 1
        if token.type == "\\":
            name, user = _whole_name(lineage(root, token))
            at = max(at, name.end_byte)
            if name.type in _QUALIFIED and user.type not in _DECLARATIONS:
                specifier, _, last = _in_full(text(name), aliases).rpartition("\\")
                names = ((last, text(name)),)
                yield import_at(name, specifier, names, type_only=not _loads(name, user))
        at = source.find(b"\\", at, span.stop)


def _in_full(written: str, aliases: dict[str, str]) -> str:
    head, _, rest = written.partition("\\")
    if not head:
        return rest
    prefix = aliases.get(head) or aliases["namespace"]
    return f"{prefix}\\{rest if head in aliases else written}".lstrip("\\")
