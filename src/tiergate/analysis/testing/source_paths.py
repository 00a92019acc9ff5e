"""Whether the pieces of a path, in any order, name a source file of the repository."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from itertools import islice

from tiergate.analysis.side import Side
from tiergate.languages import language_of
from tiergate.model import Role

_MAX_FOLDER_PIECES = 8
_MAX_FILES_LISTED = 200


def source_file_named(side: Side, texts: list[str], bases: list[str]) -> str:
    """Look from each base folder in turn. A pattern stands for the first file that it matches."""
    pieces = list(dict.fromkeys(filter(None, map(_without_climbing, texts))))
    names = [piece for piece in pieces if language_of(f"_{piece}")]
    folders = [piece for piece in pieces if piece not in names and " " not in piece]
    if not any("." in posixpath.basename(piece) for piece in pieces):
        names = ["*"] if folders else []  # whatever a listing of the folder gives
    for name in names:
        # Folders that lead nowhere, such as an output's, are not to be passed over.
        least = 1 if folders and "/" not in name else 0
        places = sorted(
            (
                place
                for base in bases
                for place in _places(side, base, folders[:_MAX_FOLDER_PIECES])
            ),
            key=lambda place: -place[0],
        )
        found = (_file_at(side, folder, name) for used, folder in places if used >= least)
        path = next(filter(None, found), "")
        if path and side.roles.of(path) is Role.SOURCE:
            return path
    return ""


def _without_climbing(text: str) -> str:
    return "/".join(step for step in text.split("/") if step not in ("", ".", "..", "**"))


def _places(side: Side, folder: str, pieces: list[str], used: int = 0) -> Iterator[tuple[int, str]]:
    """Yield each folder that some of the pieces lead to, with how many they were."""
    yield used, folder
    for piece in pieces:
        if side.snapshot.entries(inner := posixpath.join(folder, piece)):
            yield from _places(side, inner, [other for other in pieces if other != piece], used + 1)


def _file_at(side: Side, base: str, relative: str) -> str:
    path = posixpath.join(base, relative)
    folder, name = posixpath.split(path)
    if not name.startswith(("*", ".")):
        return path if side.snapshot.is_file(path) else ""
    files = islice(_files_under(side, folder), _MAX_FILES_LISTED)
    ending = name.lstrip("*")
    matching = [found for found in files if found.endswith(ending) and language_of(found)]
    sources = (found for found in matching if side.roles.of(found) is Role.SOURCE)
    return next(sources, next(iter(matching), ""))


def _files_under(side: Side, folder: str) -> Iterator[str]:
    pending = [folder]
    while pending:
        current = pending.pop()
        for name, is_folder in side.snapshot.entries(current).items():
            if is_folder:
                pending.append(posixpath.join(current, name))
            else:
                yield posixpath.join(current, name)
