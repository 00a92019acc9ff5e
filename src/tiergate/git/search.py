"""Finds the files of a tree that hold a word."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Protocol

from tiergate import limits
from tiergate.errors import UnreadableError
from tiergate.git.process import Git, decode_path, encode_path

_SEARCHES_BY_GIT = 2  # To read every file costs about as much as these.


class _Repository(Protocol):
    git: Git

    def files_of(self, tree: str) -> Iterator[tuple[str, str]]: ...

    def try_blobs(
        self, blobs: Iterable[str], *, limit: int
    ) -> Iterator[bytes | UnreadableError]: ...


class WordSearch:
    """Git unpacks every file anew for each search, so after a few the files are held here."""

    def __init__(self, repository: _Repository) -> None:
        self._repository = repository
        self._searches = 0
        self._is_too_large = False
        self._listed: tuple[str, dict[str, str]] = ("", {})  # a tree, and the blob at each path
        self._contents: dict[str, bytes] = {}  # by blob

    def paths(self, tree: str, words: Collection[str], endings: tuple[str, ...]) -> set[str]:
        """Search the files with these endings for whole words."""
        self._searches += 1
        lines = [line for word in words for line in word.split("\n") if line]  # as git takes them
        if self._searches > _SEARCHES_BY_GIT and (files := self._read(tree, endings)) is not None:
            return holders(files, lines)
        search = ("grep", "-lzwFa", "--no-color", "--full-name", "-f", "-", tree, "--")
        found = self._repository.git.run(
            *search,
            *(f":/*{end}" for end in endings),
            stdin=encode_path("\n".join(lines)),
            ok=(0, 1),
        )
        return {line.partition(":")[2] for line in decode_path(found).split("\0") if line}

    def _read(self, tree: str, endings: tuple[str, ...]) -> dict[str, bytes] | None:
        """Return None, now and from now on, if there is too much to hold."""
        if self._is_too_large:
            return None
        if tree != self._listed[0]:
            self._listed = tree, dict(self._repository.files_of(tree))
            kept = self._contents.keys() & self._listed[1].values()
            self._contents = {blob: self._contents[blob] for blob in kept}
        blobs = {path: blob for path, blob in self._listed[1].items() if path.endswith(endings)}
        unread = {blob for blob in blobs.values() if blob not in self._contents}
        room = limits.MAX_SEARCHED_BYTES - sum(map(len, self._contents.values()))
        for blob, raw in zip(unread, self._repository.try_blobs(unread, limit=room), strict=True):
            if not isinstance(raw, bytes) or (room := room - len(raw)) < 0:
                self._is_too_large, self._contents = True, {}
                return None
            self._contents[blob] = raw
        return {path: self._contents[blob] for path, blob in blobs.items()}


def holders(contents: Mapping[str, bytes], words: Collection[str]) -> set[str]:
    return {path for word in words for path in _holders_of(contents, encode_path(word))}


def _holders_of(contents: Mapping[str, bytes], word: bytes) -> Iterator[str]:
    """A plain search is the quickest, and then a pattern that starts with a literal."""
    whole = re.compile(rb"%s(?<!\w%s)(?!\w)" % (re.escape(word), re.escape(word)))
    return (path for path, raw in contents.items() if word in raw and whole.search(raw))
