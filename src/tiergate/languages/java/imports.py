"""The imports of a Java file: its import declarations, and classes named in full."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from tiergate.languages.modules import Import
from tiergate.languages.scanning import import_at, in_order, nodes_at, parts_of, text

# By custom a package starts in lower case and a class in upper case.
_CLASS_AFTER_DOT = re.compile(rb"\.[A-Z]")
_QUALIFIED_CLASS = re.compile(rb"(?:[a-z]\w*\.)+[A-Z][\w$]*")
_QUALIFIED = frozenset({"field_access", "scoped_identifier", "scoped_type_identifier"})


def find_imports(root: Node, source: bytes) -> list[Import]:
    header = [node for node in root.children if node.type == "import_declaration"]
    body = header[-1].end_byte if header else 0
    found = [_declared(root, source, declaration, body) for declaration in header]
    found.extend(_named_in_full(root, source, body))
    return in_order(found)


def _declared(root: Node, source: bytes, declaration: Node, body: int) -> Import:
    path = ".".join("".join(text(part).split()) for part in parts_of(declaration))
    specifier, _, name = path.rpartition(".")
    type_only = name != "*" and _only_in_comments(root, source, name, body)
    return import_at(declaration, specifier, ((name, name),), type_only=type_only)


def _only_in_comments(root: Node, source: bytes, name: str, body: int) -> bool:
    """Say whether a class is imported for a Javadoc link alone."""
    documented = False
    for use in nodes_at(root, source, name.encode(), body):
        if not use.is_extra:
            return False
        documented = True
    return documented


def _named_in_full(root: Node, source: bytes, body: int) -> Iterator[Import]:
    for dot in _CLASS_AFTER_DOT.finditer(source, body):
        node = root.descendant_for_byte_range(*dot.span()) or root
        match = _QUALIFIED_CLASS.fullmatch(source, node.start_byte, node.end_byte)
        if match and node.type in _QUALIFIED:
            written = match[0].decode()
            package, _, name = written.rpartition(".")
            is_constant = "." not in package and name.isupper()  # `limits.MAX`
            if package.partition(".")[0] not in ("this", "super") and not is_constant:
                yield import_at(node, package, ((name, written),))
