"""Finds where a file may name a library's function, by its text alone."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tiergate.analysis.side import SourceFile, remembered
from tiergate.languages.tables import Names

_CHAIN = rb"\s*(?:await )?(?:[\w$.:/\\'\")-]|[(,]\s*| as )*"
_MAX_ALIAS_BYTES = 120  # from the start of `run = promisify(exec)` to `exec`


def offsets_of(file: SourceFile, *lists: Names) -> list[int]:
    """Find where a file may name one of these functions, under any name that it gives them."""
    words = words_for(file, *lists)
    return places_of(file, words.union(*(assigned_names(file, word) for word in words)))


def words_for(file: SourceFile, *lists: Names) -> set[str]:
    words = {
        last
        for others, lasts in _spellings(*lists).items()
        if _has_words(file, others)
        for last in lasts
        if _has_words(file, (last,))
    }
    imported = file.aliases.items() if words else ()
    return words | {local for local, dotted in imported if words & set(re.split(r"[./-]", dotted))}


@lru_cache
def _spellings(*lists: Names) -> dict[tuple[str, ...], list[str]]:
    """The last words of the names, by the words before them: one absent module rules out many."""
    found: dict[tuple[str, ...], list[str]] = {}
    for *others, last in (words for names in lists for words in names.spellings()):
        found.setdefault(tuple(others), []).append(last)
    return found


def assigned_names(file: SourceFile, word: str) -> Iterator[str]:
    """Yield the names that may be given a function, as `run` is by `run = promisify(exec)`."""
    source = file.blob.source
    for at in word_offsets(file, word):
        if not source.startswith(b"(", at + len(word)):
            target, _, between = source[max(0, at - _MAX_ALIAS_BYTES) : at].rpartition(b"=")
            if re.fullmatch(_CHAIN, between):
                line = target.rpartition(b"\n")[2].decode(errors="replace")
                yield from re.findall(r"(\w+)\s*(?:[:,}]|$)", line)


def _has_words(file: SourceFile, words: tuple[str, ...]) -> bool:
    return all(map(file.holds, words)) and all(word_offsets(file, word) for word in words)


def places_of(file: SourceFile, words: Iterable[str]) -> list[int]:
    return sorted(at for word in words for at in word_offsets(file, word))


@remembered
def word_offsets(file: SourceFile, word: str) -> list[int]:
    source = file.blob.source
    return list(find_word(source, word, 0, len(source)))


def find_word(source: bytes, word: str, start: int, stop: int) -> Iterator[int]:
    wanted = word.encode()
    while wanted and (start := source.find(wanted, start, stop)) >= 0:
        end = start + len(wanted)
        before, after = source[start - 1 : start], source[end : end + 1]
        is_inside_another = before.isalnum() or after.isalnum() or (word == "$" and after == b"{")
        if not (is_inside_another and word.replace("$", "_").isidentifier()):
            yield start
        start = end
