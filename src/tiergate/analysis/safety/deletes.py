"""Calls that delete a whole tree: by their name, by an option, or as the last step of a walk."""

from __future__ import annotations

import re
from itertools import pairwise

from tiergate.analysis.calls import called, qualified
from tiergate.analysis.flow.library import is_iteration, lists_a_folder
from tiergate.analysis.flow.parts import parts_of
from tiergate.analysis.side import SourceFile, remembered
from tiergate.syntax.tree import Kind, Node

RECURSIVE_FLAG = r"-[a-zA-Z]*[rR][a-zA-Z]*|--recursive"


def deleted_tree(file: SourceFile, call: Node, name: str) -> list[Node]:
    """Return what a call deletes recursively; nothing, for any other call."""
    vocabulary = file.blob.vocabulary
    if name in vocabulary.recursive_deletes:
        return _deleted(call)
    if name in vocabulary.deletes_if_recursive:
        return _deleted(call) if _is_told_to(file, call) or _ends_a_walk(file, call) else []
    if name in vocabulary.tree_walks:
        return call.arguments[:1] if _visits_to_delete(file, call) else []
    if call.receiver and _hands_each_to_a_delete(file, call):
        return [call.receiver]
    return _deleted_later(file, call)


def _deleted_later(file: SourceFile, call: Node) -> list[Node]:
    """`in_a_thread(remove_tree, folder)`."""
    for handed, target in pairwise(call.arguments):
        is_reference = handed.kind in (Kind.NAME, Kind.MEMBER)
        if is_reference and qualified(file, handed) in file.blob.vocabulary.recursive_deletes:
            return [target]
    return []


def _deleted(call: Node) -> list[Node]:
    positional = [a for a in call.arguments if a.kind is not Kind.PAIR and not _is_flag(a)]
    named = [a.value for a in call.arguments if a.kind is Kind.PAIR and a.text == "path"]
    return positional[:1] or named or ([call.receiver] if call.receiver else [])


def _is_flag(node: Node) -> bool:
    return node.kind is Kind.TEXT and re.fullmatch(RECURSIVE_FLAG, node.text) is not None


def _is_told_to(file: SourceFile, call: Node) -> bool:
    options = (node for argument in call.arguments[1:] for node in parts_of(file, argument))
    return any(map(_is_flag, call.arguments)) or any(map(_turns_recursion_on, options))


def _turns_recursion_on(option: Node) -> bool:
    if option.kind is not Kind.PAIR or option.text != "recursive":
        return False
    value = option.value
    return not (value.kind is Kind.LITERAL and value.text == "false")


def _ends_a_walk(file: SourceFile, call: Node) -> bool:
    """It is the last delete in a library's walk or a recursive one, and picks no files out."""
    function = call.enclosing(Kind.FUNCTION)
    if function is None or _last_delete(file, function) is not call:
        return False
    return (_lists_and_recurses(function) or _is_walked(file, call)) and not _is_selective(call)


@remembered
def _last_delete(file: SourceFile, function: Node) -> Node | None:
    return next((node for node in reversed([*function.own()]) if _deletes_one(file, node)), None)


def _is_selective(delete: Node) -> bool:
    """An `if` with no `else` in the loop picks some files out. One with both tells kinds apart."""
    branch, loop = delete.enclosing(Kind.IF), delete.enclosing(Kind.LOOP)
    if loop is None:
        return False
    skips = any(node.kind is Kind.JUMP for node in loop.own())
    return skips or bool(branch and branch.enclosing(Kind.LOOP) and not branch.otherwise)


def _deletes_one(file: SourceFile, node: Node) -> bool:
    """A call of a plain delete, or a reference to one."""
    if node.kind is Kind.CALL:
        return called(file, node) in file.blob.vocabulary.deletes_if_recursive
    is_reference = node.kind is Kind.MEMBER and not node.is_callee
    return is_reference and qualified(file, node) in file.blob.vocabulary.deletes_if_recursive


def _is_walked(file: SourceFile, call: Node) -> bool:
    tree_walks = file.blob.vocabulary.tree_walks
    if not any(map(file.holds, tree_walks.last_words())):
        return False
    parts = list(parts_of(file, call))
    sources = [node for node in parts if node.kind is Kind.CALL]
    walks = [node for node in sources if called(file, node) in tree_walks]
    is_filtered = any(node.method == "filter" for node in sources) or any(map(_has_pattern, walks))
    spares_some = any(node.kind is Kind.BINARY and node.text == "-" for node in parts)
    return bool(walks) and not (is_filtered or spares_some)


def _has_pattern(walk: Node) -> bool:
    if "glob" in walk.method.lower() and any(a.kind is Kind.NAME for a in walk.arguments[:1]):
        return True
    return any(a.kind is Kind.TEXT and a.text.strip("*/") for a in walk.arguments)


def _lists_and_recurses(function: Node) -> bool:
    calls = [node for node in function.walk() if node.kind is Kind.CALL and node.method]
    return any(call.method == function.text for call in calls) and any(map(lists_a_folder, calls))


def _visits_to_delete(file: SourceFile, walk: Node) -> bool:
    visitors = (node for argument in walk.arguments[1:] for node in argument.walk())
    return any(_deletes_one(file, node) and not _is_optional(node, walk) for node in visitors)


def _is_optional(delete: Node, walk: Node) -> bool:
    branch = delete.enclosing(Kind.IF)
    return branch is not None and walk in branch.ancestors()


def _hands_each_to_a_delete(file: SourceFile, call: Node) -> bool:
    handed = (a for a in call.arguments[-1:] if a.kind is Kind.MEMBER and is_iteration(call))
    return any(_deletes_one(file, reference) for reference in handed) and _is_walked(file, call)
