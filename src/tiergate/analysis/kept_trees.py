"""Syntax trees that outlive the work that parsed them, for later work on the same blobs."""

from __future__ import annotations

from tiergate.languages import Language
from tiergate.languages.parsing import Parsed


class KeptTrees:
    """A forked worker inherits them. Past a size of source, the oldest go."""

    def __init__(self, room: int = 0) -> None:
        self.room = room  # in bytes of source
        self._trees: dict[tuple[str, Language], Parsed] = {}

    def get(self, blob: str, language: Language) -> Parsed | None:
        return self._trees.get((blob, language))

    def keep(self, blob: str, language: Language, parsed: Parsed) -> None:
        self.drop(blob, language)
        self._trees[blob, language] = parsed
        self.room -= len(parsed.source)
        while self.room < 0:
            self.drop(*next(iter(self._trees)))

    def drop(self, blob: str, language: Language) -> None:
        if parsed := self._trees.pop((blob, language), None):
            self.room += len(parsed.source)
