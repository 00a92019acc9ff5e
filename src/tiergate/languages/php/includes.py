"""PHP's `require` and `include`. A path from the file's own folder is given as `./a` or `../a`."""

import posixpath
from collections.abc import Iterator

from tree_sitter import Node

from tiergate.languages.modules import Import
from tiergate.languages.scanning import field_text, import_at, lineage, nodes_at, parts_of, text

WHOLE_FILE = (("*", "*"),)

_KEYWORDS = ("require", "require_once", "include", "include_once")
_FUNCTIONS = frozenset(
    {"anonymous_function", "arrow_function", "function_definition", "method_declaration"}
)
_JOINED = frozenset({"argument", "encapsed_string", "parenthesized_expression", "string"})
_HERE = "\0"  # stands for the file's folder while a path is put together
_CONSTANTS = {"__DIR__": _HERE, "__FILE__": f"{_HERE}/file", "DIRECTORY_SEPARATOR": "/"}
_MAX_NESTING = 20


def find_includes(root: Node, source: bytes) -> Iterator[Import]:
    for keyword in _KEYWORDS:
        for token in nodes_at(root, source, keyword.encode()):
            if token.type != keyword:
                continue
            chain = lineage(root, token)[1:]
            if path := _joined(parts_of(chain[0]), _MAX_NESTING):
                deferred = any(node.type in _FUNCTIONS for node in chain)
                yield import_at(chain[0], _specifier(path), WHOLE_FILE, deferred=deferred)


def _specifier(path: str) -> str:
    if not path.startswith(_HERE):
        return path
    relative = posixpath.normpath("./" + path.removeprefix(_HERE))
    return relative if relative.startswith("../") else f"./{relative}"


def _joined(nodes: list[Node], depth: int) -> str | None:
    parts = [part for node in nodes if (part := _path(node, depth - 1)) is not None]
    return "".join(parts) if len(parts) == len(nodes) else None


def _path(node: Node, depth: int) -> str | None:
    """Work out a path made of strings, `__DIR__`, `__FILE__` and `dirname`."""
    if node.type == "string_content":
        return text(node)
    if node.type == "name":
        return _CONSTANTS.get(text(node))
    if not depth:
        return None
    if node.type in _JOINED or field_text(node, "operator") == ".":
        return _joined(parts_of(node), depth)
    arguments = parts_of(node.child_by_field_name("arguments"))
    if arguments and field_text(node, "function").lstrip("\\") == "dirname":
        levels = text(arguments[1]) if arguments[1:] else "1"
        path = _path(arguments[0], depth - 1)
        if path and len(levels) == 1 and levels.isdecimal():
            return path + "/.." * int(levels)
    return None
