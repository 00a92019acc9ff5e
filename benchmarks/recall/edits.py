"""Edits that keep the meaning of code, and edits that add statements."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from tree_sitter import Node

from benchmarks.recall.grammars import NAME_LISTS
from benchmarks.recall.source import (
    Edit,
    Function,
    SourceFile,
    edited,
    is_atom,
    is_comment,
    text_of,
    walk,
)

_RECEIVERS = ("self", "cls", "this", "_")


def renamed_locals(function: Function) -> list[Edit]:
    """Give a new name to each local and parameter that is nothing else as well."""
    grammar = function.file.grammar
    uses: dict[str, list[Node]] = defaultdict(list)
    unsafe = set(_RECEIVERS)
    for node in walk(function.node, is_comment):
        if node.child_count or not node.is_named or node == function.name:
            continue
        position = _position(node)
        if position in grammar.shared:
            unsafe.add(text_of(node))
        elif _is_variable(node) and position not in grammar.members:
            uses[text_of(node)].append(node)
        elif node.type == "string_content":  # Rust's "{name}"
            unsafe.update(re.findall(r"\{(\w+)", text_of(node)))
    names = [name for name in uses if name not in unsafe and _is_local(uses[name], grammar.binds)]
    return [
        Edit(node.start_byte, node.end_byte, b"renamed%d" % number)
        for number, name in enumerate(names)
        for node in uses[name]
    ]


def renamed_function(function: Function) -> list[Edit]:
    """Rename a function wherever its own file names it."""
    name = function.name.text
    return [
        Edit(node.end_byte, node.end_byte, b"Anew" if name.isalnum() else b"_anew")
        for node in walk(function.file.root)
        if name and node.is_named and node.child_count == 0 and node.text == name
        if node.type == function.name.type or node.type.endswith("identifier")
    ]


def relaid(file: SourceFile, root: Node) -> list[Edit]:
    """Break the argument lists that stand on one line, and join those that do not.

    Returns no edits if they would change the tree, as they can around a heredoc.
    """
    edits = []
    for token, following in pairwise(n for n in walk(root, is_atom) if is_atom(n)):
        holder = token.parent
        if token.type not in ("(", ",") or not holder or holder.type not in file.grammar.arguments:
            continue
        gap = file.raw[token.end_byte : following.start_byte]
        if is_comment(following) or following.type == ")" or gap.strip():
            continue
        line = file.raw[file.line_start(holder) : holder.start_byte]
        indent = line[: len(line) - len(line.lstrip())]
        joined = b" " if token.type == "," else b""
        layout = joined if b"\n" in gap else b"\n" + indent + b"      "
        edits.append(Edit(token.end_byte, following.start_byte, layout))
    is_same = str(SourceFile(file.path, edited(file.raw, edits)).root) == str(file.root)
    return edits if is_same else []


def inserted_before(file: SourceFile, statement: Node, lines: Iterable[str]) -> Edit:
    place = file.line_start(statement)
    return Edit(place, place, indented(lines, file.indent_of(statement) or b""))


def indented(lines: Iterable[str], indent: bytes) -> bytes:
    return b"".join(indent + line.encode() + b"\n" for line in lines)


def _is_variable(node: Node) -> bool:
    is_php_variable = node.parent is not None and node.parent.type == "variable_name"
    return node.type == "identifier" or is_php_variable


def _is_local(uses: list[Node], binds: frozenset[str]) -> bool:
    """Say whether the first use declares the name, and not from a global of the same name."""
    if _position(uses[0]) not in binds or text_of(uses[0])[0].isupper():
        return False
    declaration = _outside_lists(uses[0]).parent
    values = [declaration.child_by_field_name(f) for f in ("right", "value") if declaration]
    return not any(use in walk(value) for value in values if value for use in uses[1:2])


def _outside_lists(node: Node) -> Node:
    while node.parent and node.parent.type in NAME_LISTS:
        node = node.parent
    return node


def _position(node: Node) -> str:
    child = _outside_lists(node)
    parent = child.parent
    if parent is None:
        return ""
    return f"{parent.type}.{parent.field_name_for_child(parent.children.index(child)) or ''}"
