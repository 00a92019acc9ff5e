"""What a commit's subject says: its type, its scope and its words."""

import re
from functools import lru_cache
from typing import NamedTuple

from tiergate.config.history import HistorySettings
from tiergate.limits import MAX_SUBJECT_CHARACTERS

TYPES = ("feat", "fix", "docs", "chore", "refactor", "test", "style", "tracer")

_CONVENTIONAL = re.compile(r"\W*(\w+)(?:\(([^)]*)\))?!?\s*[:\uff1a]\s*(.*)")
_FIRST_WORD = re.compile(r"\W*([\w-]*)\s*(.*)")
# What tools put before the author's own words: `[ABC-12]`, `ABC-12:`, `:bug:`.
_TAGS = re.compile(r"(?:(?:\[[^\]]*\]|[A-Z]+-\d+:?|:\w+:)\s+)+")
_PULL_REQUEST = re.compile(r"\([#!]\d+\)$")
_CODE = r"`[^`]*`|\B\.\w+|\w+(?:[./]\w+)+|\w+\(\)"  # `format`, .format, style.css, lint()
_SYNONYMS = {
    "fix": "fixed fixes fixing hotfix bugfix",
    "feat": "feature add added adds adding implement implemented implements",
    "docs": "doc document documented documentation",
    "refactor": "refactored refactors refactoring",
    "test": "tests",
}
_TYPE_OF = {name: name for name in TYPES} | {
    word: name for name, words in _SYNONYMS.items() for word in words.split()
}


class Subject(NamedTuple):
    text: str
    type: str  # one of TYPES, or "other"
    scope: str  # in lower case; empty for none
    prefix: str  # the conventional type as written, else the first word
    rest: str  # what follows the prefix and the scope
    conventional: bool

    @property
    def unscoped(self) -> str:
        """The words that describe the commit. A scope such as `(lint)` only names a place."""
        return f"{self.prefix}{':' if self.conventional else ''} {self.rest}"


def parse_subject(text: str) -> Subject:
    own = _PULL_REQUEST.sub("", text[:MAX_SUBJECT_CHARACTERS]).rstrip()
    if tags := _TAGS.match(own):
        label = tags[0].strip("[] ").lower()
        own = f"{label}: {own[tags.end() :]}" if label in _TYPE_OF else own[tags.end() :]
    if found := _CONVENTIONAL.match(own):
        prefix, scope, rest = found[1], (found[2] or "").strip().lower(), found[3]
    else:
        first = _FIRST_WORD.match(own)
        assert first  # every part of the pattern is optional
        prefix, scope, rest = first[1], "", first[2]
    return Subject(text, _TYPE_OF.get(prefix.lower(), "other"), scope, prefix, rest, bool(found))


def declared_tidying(subject: Subject, settings: HistorySettings) -> str | None:
    """Name the kind of tidying that a subject speaks of, if any."""
    # A feature's later words say what it is: "add a date format", "support upgrades".
    said = subject.rest.partition(" ")[0] if subject.type == "feat" else subject.unscoped
    prose = re.sub(_CODE, " ", said)
    kinds = {
        "refactor": settings.refactor_words,
        "improvement": settings.improvement_words,
        "style change": settings.style_words,
    }
    return next((kind for kind, words in kinds.items() if mention(prose, words)), None)


def words_of(text: str) -> list[str]:
    """Split at spaces, in lower case and without the punctuation around each word."""
    return [word.strip(".,:;!?()[]{}<>\"'`") for word in text.lower().split()]


def mention(text: str, phrases: tuple[str, ...]) -> re.Match[str] | None:
    """Find a phrase as whole words, in any inflection: `log` in "logging", not in "login"."""
    return _pattern_for(phrases).search(text)


@lru_cache(maxsize=64)
def _pattern_for(phrases: tuple[str, ...]) -> re.Pattern[str]:
    choices = ["[ -]?".join(map(_inflected, words)) for words in map(str.split, phrases) if words]
    # Only ASCII letters extend a word, so that scripts written without spaces match too.
    return re.compile(
        rf"(?<![a-z0-9_])(?:{'|'.join(choices) or '(?!)'})(?![a-z0-9_])", re.IGNORECASE
    )


def _inflected(word: str) -> str:
    stem, last = re.escape(word[:-1]), re.escape(word[-1])
    if last == "e":
        return f"{stem}(?:e|es|ed|ing|ements?|ations?)"
    if last == "y":
        return f"{stem}(?:ys?|ying|ies|ied|ications?)"
    return f"{stem}{last}(?:s|es|{last}?ed|{last}?ing)?"
