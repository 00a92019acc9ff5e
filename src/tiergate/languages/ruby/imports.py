"""The imports of a Ruby file. A path from the file's own folder is given as `./a` or `../a`."""

import posixpath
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

_LOADERS = ("require", "require_relative", "require_dependency", "load", "autoload")
_RUN_LATER = frozenset({"method", "singleton_method", "lambda", "block", "do_block"})
_MAIN_GUARDS = ({"__FILE__", "$0"}, {"__FILE__", "$PROGRAM_NAME"})
_HERE = "\0"  # stands for the file's folder while a path is put together
_PLACES = {"__dir__": _HERE, "__FILE__": f"{_HERE}/file"}
_MAX_NESTING = 20


def find_imports(root: Node, source: bytes) -> list[Import]:
    found = []
    for loader in _LOADERS:
        for token in nodes_at(root, source, loader.encode()):
            if token.type == "identifier":
                chain = lineage(root, token)[1:]
                if specifier := _specifier(chain[0], loader):
                    deferred = loader == "autoload" or _runs_later(chain)
                    found.append(import_at(chain[0], specifier, (("*", "*"),), deferred=deferred))
    return in_order(found)


def _specifier(call: Node, loader: str) -> str | None:
    arguments = parts_of(call.child_by_field_name("arguments"))
    if not arguments or field_text(call, "method") != loader:
        return None
    if loader != "autoload" and field_text(call, "receiver") not in ("", "Kernel", "::Kernel"):
        return None
    path = _path(arguments[-1 if loader == "autoload" else 0], _MAX_NESTING)
    if not path:
        return None
    if path.startswith(_HERE) or loader == "require_relative":
        relative = posixpath.normpath("./" + path.removeprefix(_HERE))
        return relative if relative.startswith("../") else f"./{relative}"
    return posixpath.normpath(path)  # `require "./a"` starts from the working directory


def _path(node: Node, depth: int) -> str | None:
    """Work out a path made of strings, `__dir__`, `__FILE__` and the methods of `File`."""
    if node.type == "string_content":
        return text(node)
    if node.type == "identifier":
        return _PLACES.get(text(node))
    is_file_call = node.type == "call" and field_text(node, "receiver").lstrip(":") == "File"
    is_joined = node.type in ("string", "interpolation") or field_text(node, "operator") == "+"
    if not depth or not (is_file_call or is_joined):
        return None
    operands = parts_of(node.child_by_field_name("arguments") if is_file_call else node)
    parts = [part for operand in operands if (part := _path(operand, depth - 1)) is not None]
    if not parts or len(parts) < len(operands):
        return None
    return _file_method(field_text(node, "method"), parts) if is_file_call else "".join(parts)


def _file_method(method: str, arguments: list[str]) -> str | None:
    if method == "join":
        return "/".join(arguments)
    if method == "expand_path":
        return "/".join(reversed(arguments))
    return f"{arguments[0]}/.." if method == "dirname" else None


def _runs_later(chain: list[Node]) -> bool:
    for inner, outer in pairwise(chain):
        if outer.type in _RUN_LATER:
            return True
        if outer.type in ("if", "if_modifier") and inner.type not in ("else", "elsif"):
            condition = "".join(field_text(outer, "condition").split())
            if set(condition.strip("()").split("==")) in _MAIN_GUARDS:
                return True
    return False
