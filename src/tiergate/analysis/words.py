"""The words of a name, which settle what structure alone leaves open."""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


@lru_cache(4096)
def words_of(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name))


def hints(name: str, stems: tuple[str, ...]) -> bool:
    """Say whether a word of the name starts with one of the stems."""
    return any(word.startswith(stems) for word in words_of(name))


def stems(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
