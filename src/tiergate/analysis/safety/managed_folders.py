"""Folders that the program manages: it names them, or makes them in one place to delete in another.

These signs are weaker than those of `own_folders`, so they count only where no outside value was
traced to the folder.
"""

from __future__ import annotations

import re

from tiergate.analysis.calls import results
from tiergate.analysis.flow import library
from tiergate.analysis.flow.origins import Origin, OriginKind, outside
from tiergate.analysis.flow.steps import assignments, helper_called
from tiergate.analysis.safety import own_folders
from tiergate.analysis.safety.sources import CallSite, is_closed
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import FOLDERS, MAKES, word_set, words_of
from tiergate.syntax.tree import Kind, Node

_IDS = word_set("id uuid pid hash digest")
_MAX_HELPERS = 3


def is_managed(site: CallSite, found: list[Origin]) -> bool:
    file, call, values, fields, _ = site
    if fields or not values:
        return False
    if all(_is_made_elsewhere(file, call, value) for value in values):
        return True
    return not any(map(_may_be_any_name, outside(found))) and all(
        _has_a_fixed_part(file, value, found) or _is_located_by_id(file, value, found)
        for value in values
    )


def _is_located_by_id(file: SourceFile, value: Node, found: list[Origin]) -> bool:
    """As in `session_dir(id)`, where the helper cannot be read."""
    call = _given(file, value)
    *owner, last = words_of(call.method if call.kind is Kind.CALL else "") or [""]
    return bool(owner) and last in FOLDERS and any(not o.is_root for o in outside(found))


def _given(file: SourceFile, value: Node) -> Node:
    return next((bound.value for bound in assignments(file, value) if bound.value), value)


def _may_be_any_name(origin: Origin) -> bool:
    """Say whether a value picks the folder, and is neither an id nor an entry of a listing."""
    if origin.is_root or origin.is_listed or is_closed(origin):
        return False
    steps = (step for step in origin.path if not step.endswith((")", "]")))
    return _IDS.isdisjoint(words_of(" ".join(steps))[-1:])


def _has_a_fixed_part(file: SourceFile, value: Node, found: list[Origin]) -> bool:
    """As in `{home}/sessions/{id}`. A path that starts at the root may be anybody's."""
    texts = [origin.path[0] for origin in found if origin.kind is OriginKind.CONSTANT]
    is_absolute = any(re.match(r"[/~]\w*/", text) for text in texts[:1])
    return not is_absolute and _is_joined(file, value) and any(map(_is_a_name, texts))


def _is_a_name(text: str) -> bool:
    return re.fullmatch(r"[\w./{}%-]*[a-zA-Z]{2}[\w./{}%-]*", text) is not None


def _is_joined(file: SourceFile, value: Node, helpers_left: int = _MAX_HELPERS) -> bool:
    """Say whether a path is put together from parts, here or in the helper that returns it."""
    if "/" in own_folders.path_of(file, value):
        return True
    call = _given(file, value)
    if (listed := _given(file, call)).kind is Kind.LIST:  # A loop takes each of them.
        return all("/" in own_folders.path_of(file, path) for path in listed.children)
    if call.kind is not Kind.CALL or not helpers_left:
        return False
    helper = helper_called(file, call)
    returned = results(*helper) if helper else ()
    return library.joins_a_path(call) or any(
        helper and _is_joined(helper.file, path, helpers_left - 1) for path in returned
    )


def _is_made_elsewhere(file: SourceFile, call: Node, value: Node) -> bool:
    """Another function of the file makes a folder of this spelling, and the spelling is specific.

    Two functions that speak of `workspace_dir` mean the same folder. Two that say `path` need not.
    """
    path = own_folders.path_of(file, value)
    makers = _makers(file).get(path, set()) - {own_folders.outermost_function(file, call)}
    return bool(makers) and len(words_of(path)) > 1


@remembered
def _makers(file: SourceFile) -> dict[str, set[Node]]:
    """Return the functions that make each path, as `create_worktree` does `worktree_path`."""
    found: dict[str, set[Node]] = {}
    for call in (node for node in file.scopes.root.walk() if node.kind is Kind.CALL):
        for made in own_folders.made_by(file, call):
            maker = own_folders.outermost_function(file, call)
            found.setdefault(own_folders.path_of(file, made), set()).add(maker)
    for maker in (node for node in file.scopes.root.walk() if node.kind is Kind.FUNCTION):
        verb, *things = words_of(maker.text) or [""]
        for name in maker.walk() if verb in MAKES else ():
            if name.kind is Kind.NAME and set(things) & set(words_of(name.text)[:-1]):
                found.setdefault(f"{{{name.text}}}", set()).add(maker)
    return found
