"""Folders that the program manages: it names them, or makes them in one place to delete in another.

These signs are weaker than those of `own_folders`, so they count only where no outside value was
traced to the folder.
"""

from __future__ import annotations

import re

from tiergate.analysis.calls import results
from tiergate.analysis.flow import library
from tiergate.analysis.flow.callers import CallerSearch
from tiergate.analysis.flow.origins import Origin, OriginKind, outside
from tiergate.analysis.flow.steps import assignments, helper_called
from tiergate.analysis.safety import own_folders
from tiergate.analysis.safety.declared_limits import is_closed
from tiergate.analysis.safety.sources import CallSite
from tiergate.analysis.side import SourceFile, remembered
from tiergate.analysis.words import ANY_PATH, FOLDERS, IDS, MAKES, RENAMES, says, words_of
from tiergate.syntax.tree import Kind, Node, is_a_finally_block

_MAX_HELPERS = 3
_MAX_FILES = 20  # A maker beyond these is not seen, which can only add a finding.


def is_managed(site: CallSite, found: list[Origin], search: CallerSearch | None) -> bool:
    file, call, values, fields, _ = site
    if fields or not values:
        return False
    is_picked = any(map(_may_be_any_name, outside(found)))

    def is_named_by_the_program(value: Node) -> bool:
        if is_picked and own_folders.path_of(file, value).endswith("}"):
            return False
        return _has_a_fixed_part(file, value, found) or _is_located_by_id(file, value, found)

    return _cleans_up(call) or all(
        is_named_by_the_program(value) or _is_made_somewhere(file, value, search)
        for value in values
    )


def _cleans_up(call: Node) -> bool:
    """A `catch` or a `finally` removes what the work before it has left."""
    return any(node.kind is Kind.CATCH or is_a_finally_block(node) for node in call.ancestors())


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
    return IDS.isdisjoint(words_of(" ".join(steps))[-1:])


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


def _is_made_somewhere(file: SourceFile, value: Node, search: CallerSearch | None) -> bool:
    """The program makes a folder of this spelling, and the spelling is specific.

    Two functions that speak of `workspace_dir` mean the same folder. Two that say `path` need not.
    """
    path = own_folders.path_of(file, value)
    if _is_specific(path) and path in own_folders.paths_made(file):
        return True
    name = value.text
    if value.kind not in (Kind.NAME, Kind.MEMBER) or not _is_specific(name):
        return False
    others = (search and search.files_holding(file, name)) or []
    files = (file, *others[:_MAX_FILES])
    return any(file.side.readable_file(other.path) and _makes(other, name) for other in files)


def _is_specific(spelling: str) -> bool:
    words = words_of(spelling)
    return len(words) > 1 and not ANY_PATH.issuperset(words)


@remembered
def _makes(file: SourceFile, name: str) -> bool:
    """Say whether a call makes it, or a function such as `create_worktree` does `worktree_path`."""
    kinds = set(words_of(name)) - ANY_PATH
    for mention in file.scopes.named(name, file.scopes.root):
        call = mention.enclosing(Kind.CALL)
        verb, *things = words_of(own_folders.outermost_function(file, mention).text) or [""]
        moved = call.arguments[1:2] if call and says(call.method, RENAMES) else []
        made = (*moved, *own_folders.made_by(file, call)) if call else ()
        if mention in made or (verb in MAKES and kinds.intersection(things)):
            return True
    return False
