"""The program's own folders, which it may delete without asking anyone."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from tiergate.analysis.calls import results
from tiergate.analysis.flow import library
from tiergate.analysis.flow.steps import assignments, helper_called, imported_values
from tiergate.analysis.safety.call_words import is_probe
from tiergate.analysis.safety.conditions import Condition, exit_of
from tiergate.analysis.safety.simple_tests import simple_tests
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import (
    ACCEPTS_EXISTING,
    BUILD_FOLDERS,
    FILLS_A_FOLDER,
    FOLDERS,
    MAKES,
    MAKES_A_FOLDER,
    RENAMES,
    SCRATCH_FOLDERS,
    says,
    words_of,
)
from tiergate.syntax.tree import Kind, Node

_MAX_STEPS = 6
_MAX_LENGTH = 400
_VALUE = r"\{[^{}]*\}"
_SYSTEM_FOLDER = r"\s*/(?:var|usr|etc|srv|opt|home|bin|lib)\b"


@remembered
def path_of(file: SourceFile, node: Node, steps: int = _MAX_STEPS) -> str:
    """Spell a path, with `{name}` for each part that is not fixed: "{root}/.tmp-{version}"."""
    if node.kind is Kind.TEXT:
        return node.text
    gap, parts = _made_of(file, node) if steps else ("", [])
    is_a_step = node.kind in (Kind.NAME, Kind.MEMBER) or any(at is not file for at, _ in parts)
    if (
        parts
        and len(spelled := gap.join(path_of(*p, steps - is_a_step) for p in parts)) < _MAX_LENGTH
    ):
        return spelled
    return "{" + re.sub(r"[{}/\s]", "", file.text(node))[:_MAX_LENGTH] + "}"


def _made_of(file: SourceFile, node: Node) -> tuple[str, list[tuple[SourceFile, Node]]]:
    if node.kind is Kind.TEMPLATE or (node.kind is Kind.BINARY and node.text in ("+", "/")):
        return "/" * (node.text == "/"), [(file, part) for part in node.children]
    if node.kind is Kind.BINARY and node.text in ("||", "??"):
        return "", [(file, node.right)]  # A setting's default says what kind of folder it is.
    if node.kind in (Kind.NAME, Kind.MEMBER):
        if node.text in file.aliases:
            return "", [*imported_values(file, node)][:1]
        given = [b for b in assignments(file, node) if b.value or b.at.kind is Kind.PARAMETER]
        at, value, keys = given[0] if len(given) == 1 else (node, None, ())
        is_plain = not keys and at.kind is not Kind.PARAMETER and at.text != "in"
        return "", [(file, value)] if value and is_plain else []
    if node.kind is not Kind.CALL or library.is_look_up(file, node) or helper_called(file, node):
        return "", []
    operands = library.given_to(file, node) if library.passes_value_on(file, node) else []
    return "/", [(file, o) for o in (operands if library.joins_a_path(node) else operands[:1])]


def _returned_path(file: SourceFile, node: Node) -> str:
    """Spell the path that a helper returns, if the value is that of a call."""
    value = next((b.value for b in assignments(file, node) if b.value), node)
    helper = helper_called(file, value) if value.kind is Kind.CALL else None
    returned = list(results(*helper)) if helper else []
    return path_of(helper.file, returned[0]) if helper and len(returned) == 1 else ""


def is_built(path: str) -> bool:
    """The system's `/var/lib` and `/usr/bin` are no build folders, whatever their names."""
    return says(path, SCRATCH_FOLDERS if re.match(_SYSTEM_FOLDER, path) else BUILD_FOLDERS)


def has_a_scratch_name(path: str) -> bool:
    """Say whether the last part of a path is "dist", or is marked as in "{target}.tmp"."""
    name = _last_part(path)
    fixed = re.sub(_VALUE, " ", name)
    if fixed != name or re.match(_SYSTEM_FOLDER, path):
        return says(fixed, SCRATCH_FOLDERS)
    return says(fixed, BUILD_FOLDERS)


def _last_part(path: str) -> str:
    return path.rstrip("\"'/*").rpartition("/")[2]


def is_own(file: SourceFile, call: Node, value: Node) -> bool:
    """Say whether a folder has a scratch name, or is one that the code around the call made."""
    path = path_of(file, value)
    if has_a_scratch_name(path) or has_a_scratch_name(_returned_path(file, value)):
        return True
    made, renamed, _ = _folders(file, outermost_function(file, call))
    if made.get(path, call.start) < call.start or (path in made and path in renamed):
        return True
    replacements = (new for new, old in renamed.items() if old == path)
    return any(new in made or has_a_scratch_name(new) for new in replacements)


def is_made_here(file: SourceFile, call: Node, value: Node) -> bool:
    """Say whether this file makes the folder, or one that holds it, under a fixed name.

    This shows that a folder is the program's only if no outside value picks it.
    """
    path = path_of(file, value)
    above = (path[: found.start()] for found in re.finditer("/", path))
    nearby = _folders(file, outermost_function(file, call)).made
    if any(nearby.get(folder, call.start) < call.start for folder in above):
        return True
    is_fixed = "{" not in _last_part(path) and not re.match(_SYSTEM_FOLDER, path)
    return is_fixed and _last_part(path) in _names_made(file)


def is_a_build_folder(file: SourceFile, value: Node) -> bool:
    """`join(project, "dist")` is a build folder, wherever the project is."""
    path = path_of(file, value)
    return "{" not in _last_part(path) and has_a_scratch_name(path)


def may_have_existed(file: SourceFile, call: Node, value: Node) -> bool:
    """Say whether the code made a folder only if it was missing, and does not replace it."""
    path, folders = path_of(file, value), _folders(file, outermost_function(file, call))
    return path in folders.ensured and path not in folders.renamed.values()


class _Folders(NamedTuple):
    made: dict[str, int]  # the offset at which each path is first made
    renamed: dict[str, str]  # the new name of each path
    ensured: set[str]  # those of `made` that may have been there already


def outermost_function(file: SourceFile, node: Node) -> Node:
    """A callback that cleans up belongs to the named function that holds it."""
    functions = [holder for holder in node.ancestors() if holder.kind is Kind.FUNCTION]
    return next((f for f in functions if f.text), functions[-1] if functions else file.scopes.root)


@remembered
def _folders(file: SourceFile, function: Node) -> _Folders:
    found = _Folders({}, {}, set())
    for call in (node for node in function.walk() if node.kind is Kind.CALL):
        for made in made_by(file, call):
            found.made.setdefault(path_of(file, made), call.start)
            has_options = any(a.kind in (Kind.PAIR, Kind.DICT) for a in call.arguments)
            if has_options or says(call.method, ACCEPTS_EXISTING):
                found.ensured.add(path_of(file, made))
        if says(call.method, RENAMES) and len(paths := _paths_given(file, call)) > 1:
            old, new, *_ = (path_of(file, path) for path in paths)
            found.renamed[old] = new
            if new.startswith(old):  # It is set aside under a name of the program's choosing.
                found.made.setdefault(new, call.start)
    return found


def paths_made(file: SourceFile) -> Iterable[str]:
    return _folders(file, file.scopes.root).made


@remembered
def _names_made(file: SourceFile) -> set[str]:
    return {name for path in paths_made(file) for name in path.split("/") if name}


def _paths_given(file: SourceFile, call: Node) -> list[Node]:
    given = library.given_to(file, call)
    if call.arguments and call.receiver and call.receiver.kind is Kind.MEMBER:
        given = call.arguments if call.arguments[0].kind is not Kind.PAIR else given
    return [node for node in given if node.kind not in (Kind.PAIR, Kind.DICT, Kind.NUMBER)]


def made_by(file: SourceFile, call: Node) -> Iterator[Node]:
    """Yield the folders that a call makes: with mkdir, or by copying or cloning into them."""
    name = call.method
    if says(name, MAKES_A_FOLDER) or (says(name, MAKES) and says(name, FOLDERS)):
        yield from _paths_given(file, call)[:2]
        return
    words = [item for a in call.arguments for item in (a.children if a.kind is Kind.LIST else [a])]
    is_cloning = any(word.kind is Kind.TEXT and word.text == "clone" for word in words)
    if is_cloning or not FILLS_A_FOLDER.isdisjoint(words_of(name)[:1]):
        values = [w for w in words if w.kind in (Kind.NAME, Kind.MEMBER, Kind.CALL, Kind.TEMPLATE)]
        yield from values[1:] if values[1:] or not name.startswith("extract") else values


def is_conditional(file: SourceFile, call: Node, within: Kind) -> bool:
    """Say whether a test inside the nearest function or loop decides that the call runs.

    A test of whether the folder is there decides nothing.
    """
    scope = call.enclosing(within)
    if scope is None:
        return False
    inside = takewhile(lambda holder: holder is not scope, call.ancestors())
    branches = [holder for holder in inside if holder.kind is Kind.IF]
    if within is Kind.LOOP:
        skips = (n for n in scope.body.children if n.kind is Kind.IF and exit_of(file, n.then))
        branches += takewhile(lambda branch: branch.start < call.start, skips)
    tests = (t for b in branches for t, *_ in simple_tests(file, Condition(b.condition, True)))
    return any(not _asks_what_is_there(file, test, call) for test in tests)


def _asks_what_is_there(file: SourceFile, test: Node, action: Node) -> bool:
    return test is action or (test.kind is Kind.CALL and is_probe(file, test))


def is_known_empty(file: SourceFile, call: Node, value: Node) -> bool:
    """Say whether the call stands under a test that the folder's listing is empty."""
    branch = call.enclosing(Kind.IF)
    while branch and call.start >= branch.then.start:
        for test, holds, _ in simple_tests(file, Condition(branch.condition, True)):
            is_zero = test.kind is Kind.BINARY and test.text == "==" and test.right.text == "0"
            counted = (
                n for n in test.own() if holds == is_zero and call.start < branch.then.span[1]
            )
            if any(_lists(file, node, value) for node in counted):
                return True
        branch = branch.enclosing(Kind.IF)
    return False


def _lists(file: SourceFile, node: Node, folder: Node) -> bool:
    return any(
        part.kind is Kind.CALL
        and library.reads_a_folder(part)
        and path_of(file, folder) in (path_of(file, o) for o in library.given_to(file, part))
        for start in (node, *(b.value for b in assignments(file, node) if b.value))
        for part in start.own()
    )
