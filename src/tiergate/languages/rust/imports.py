"""The imports of a Rust file: `use`, `extern crate`, and paths from `crate::` or `super::`."""

import re
from bisect import bisect_right
from collections.abc import Iterator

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

_PATH = re.compile(rb"(?:crate|super)(?:\s*::\s*(?:r#)?[\w\x80-\xff]+)+")
_TEST_ATTRIBUTE = re.compile(r"(?:\w+::)*test(?:\(.*)?|cfg\((?:test|all\((?:[^()]*,)?test\b.*)\)")
_NO_INLINE_PATHS = frozenset({"use_declaration", "visibility_modifier"})


def find_imports(root: Node, source: bytes) -> list[Import]:
    found: list[Import] = []
    test_bounds = _test_bounds(root, source)
    for keyword in ("use", "crate", "super"):
        for token in nodes_at(root, source, keyword.encode()):
            in_test = bisect_right(test_bounds, token.start_byte) % 2
            if token.type == keyword and not in_test:
                found.extend(_imports_at(lineage(root, token), source))
    return in_order(found)


def _imports_at(chain: list[Node], source: bytes) -> Iterator[Import]:
    token, statement = chain[:2]
    depth = sum(node.type == "mod_item" for node in chain)
    if token.type == "use":
        deferred = any(node.type == "function_item" for node in chain)
        for specifier, names in _used(statement).items():
            yield import_at(
                statement, _from_file(specifier, depth), tuple(names), deferred=deferred
            )
    elif statement.type == "extern_crate_declaration":
        name = field_text(statement, "name")
        yield import_at(statement, name, (("", field_text(statement, "alias") or name),))
    elif not any(node.type in _NO_INLINE_PATHS for node in chain):
        start = token.start_byte
        path = _PATH.match(source, start)
        if path and not source.endswith(b"::", 0, start):
            written = "".join(path[0].decode(errors="replace").split())
            specifier, _, name = written.rpartition("::")
            yield import_at(token, _from_file(specifier, depth), ((name, written),))


def _used(declaration: Node) -> dict[str, list[_Pair]]:
    """Flatten the tree of a `use` into the names that it takes from each path."""
    used: dict[str, list[_Pair]] = {}
    pending: list[tuple[Node | None, list[str]]] = [
        (declaration.child_by_field_name("argument"), [])
    ]
    while pending:
        node, prefix = pending.pop()
        if node is None:
            continue
        if node.type == "use_list":
            pending.extend((part, prefix) for part in reversed(parts_of(node)))
        elif node.type == "scoped_use_list":
            path = _segments(node.child_by_field_name("path"))
            pending.append((node.child_by_field_name("list"), prefix + path))
        elif path := prefix + _segments(node):
            name = path.pop() if len(path) > 1 and path[-1] != "super" else ""
            name = "" if name == "self" else name
            local = field_text(node, "alias") or name or path[-1]
            used.setdefault("::".join(path), []).append((name, local))
    return used


def _segments(path: Node | None) -> list[str]:
    if path is not None and path.type == "use_as_clause":
        path = path.child_by_field_name("path")
    return text(path).replace("::", " ").split()


def _from_file(path: str, depth: int) -> str:
    """Rewrite a path that stands `depth` inline modules deep, so that it starts from the file."""
    segments = path.split("::")
    while depth and segments[:1] == ["super"]:
        del segments[0]
        depth -= 1
        if segments[:1] != ["super"]:
            segments.insert(0, "self")
    return "::".join(segments)


def _test_bounds(root: Node, source: bytes) -> list[int]:
    """Return where test code starts and ends, in turn."""
    bounds: list[int] = []
    for word in nodes_at(root, source, b"test"):
        if word.type != "identifier" or (bounds and word.start_byte < bounds[-1]):
            continue
        chain = lineage(root, word)
        at = next((at for at, node in enumerate(chain) if node.type == "attribute"), None)
        if at is not None and _TEST_ATTRIBUTE.fullmatch("".join(text(chain[at]).split())):
            marker = chain[at + 1]
            item = chain[at + 2] if marker.type == "inner_attribute_item" else _marked(marker)
            bounds += [marker.start_byte, item.end_byte]
    return bounds


def _marked(node: Node) -> Node:
    while (node.type == "attribute_item" or node.is_extra) and (after := node.next_named_sibling):
        node = after
    return node
