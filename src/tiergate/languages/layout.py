"""Paths and folders, as every resolver needs them. The repository's root is ""."""

import posixpath
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import wraps
from typing import TypeVar, TypeVarTuple

from tiergate.languages.modules import Files

_Owner = TypeVar("_Owner")
_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")

_PROJECT_DEPTH = 2  # packages/<name>
_DEEP_GLOB_DEPTH = 3  # how far a workspace's `**` is followed
_NO_PROJECTS = frozenset(
    {"doc", "docs", "examples", "fixtures", "node_modules", "test", "testdata", "tests", "vendor"}
)


def memoised(
    method: Callable[[_Owner, *_Arguments], _Result],
) -> Callable[[_Owner, *_Arguments], _Result]:
    """Remember a method's results on its instance, so that they are freed with it."""
    slot = f"_results_of_{method.__name__}"

    @wraps(method)
    def remembering(owner: _Owner, *arguments: *_Arguments) -> _Result:
        try:
            result: _Result = owner.__dict__[slot][arguments]
        except KeyError:
            result = method(owner, *arguments)
            owner.__dict__.setdefault(slot, {})[arguments] = result
        return result

    return remembering


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def base_name(path: str) -> str:
    return path.rpartition("/")[2]


def child(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


def follow(folder: str, relative: str) -> str | None:
    """Follow a relative path from a folder. None if it is absolute or leaves the repository."""
    path = posixpath.normpath(posixpath.join(folder, relative))
    if path == ".." or path.startswith(("../", "/")):
        return None
    return "" if path == "." else path


def holds(folder: str, path: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def upwards(folder: str) -> Iterator[str]:
    """Yield a folder and those above it, the root last."""
    while folder:
        yield folder
        folder = parent(folder)
    yield ""


def nearest(files: Files, folder: str, name: str) -> str | None:
    """Return the closest folder, at or above this one, that has a file of this name."""
    return next((at for at in upwards(folder) if files.entries(at).get(name) is False), None)


def subfolders(files: Files, folder: str) -> list[str]:
    return [
        child(folder, name)
        for name, is_folder in files.entries(folder).items()
        if is_folder and name != "node_modules" and not name.startswith(".")
    ]


def matching_folders(files: Files, folder: str, glob: str) -> list[str]:
    """Expand a workspace's glob, listing only the folders that it passes through."""
    found = [folder]
    for part in glob.split("/"):
        if part == "**":
            level = found
            for _ in range(_DEEP_GLOB_DEPTH):
                level = [below for at in level for below in subfolders(files, at)]
                found = found + level
        elif any(mark in part for mark in "*?["):
            listed = (below for at in found for below in subfolders(files, at))
            found = [below for below in listed if fnmatchcase(base_name(below), part)]
        else:
            found = [path for at in found if (path := follow(at, part)) is not None]
        found = list(dict.fromkeys(found))
    return found


def projects_around(files: Files, project: str, is_project: Callable[[str], bool]) -> list[str]:
    """Find the other projects of a monorepo that keeps no list of them, nearest first."""
    found: dict[str, None] = {}
    for start in upwards(parent(project)):
        level = [start]
        for depth in range(_PROJECT_DEPTH + 1):
            if depth:
                listed = (below for at in level for below in subfolders(files, at))
                level = [below for below in listed if base_name(below) not in _NO_PROJECTS]
            found.update((at, None) for at in level if at != project and is_project(at))
    return list(found)


def internal_to(importer: str, module: str, folder: str = "internal") -> str:
    """Say why a file under `internal/` is closed to an importer, where that is only a custom.

    The folder's parent owns it, and so does the file named after that parent (`a.rb` for `a/`).
    A project owns what is internal to its `src/` or `lib/`.
    """
    above, found, _ = f"/{module}".rpartition(f"/{folder}/")
    owner = above[1:]
    if base_name(owner) in ("src", "lib"):
        owner = parent(owner)
    if not found or holds(owner, importer) or importer.rpartition(".")[0] == owner:
        return ""
    return f"{module} is internal to {owner}/"
