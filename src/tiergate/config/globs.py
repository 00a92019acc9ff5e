"""Path patterns, read as .gitignore reads them, with `{a,b}` on top.

A pattern is matched a path segment at a time, so none can make matching backtrack for long.
"""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from tiergate.errors import ConfigError
from tiergate.limits import MAX_GLOB_ALTERNATIVES, MAX_GLOB_LENGTH

_ANY_FOLDERS = "**"


class _Glob(NamedTuple):
    negated: bool
    alternatives: tuple[tuple[str, ...], ...]  # the segments of each


def matches(path: str, globs: Iterable[str]) -> bool:
    """Say whether a path, or a folder above it, matches. The last glob that matches decides."""
    names = path.split("/")
    matched = False
    for text in globs:
        glob = _parse(text)
        if glob.negated == matched and any(_match(names, each) for each in glob.alternatives):
            matched = not matched
    return matched


def glob_fault(text: str) -> str | None:
    """Say why a glob cannot mean what its author meant, to follow the glob in a message."""
    if len(text) > MAX_GLOB_LENGTH:
        return f"is over {MAX_GLOB_LENGTH:,} characters long. Split it into several globs."
    if re.search(r"\\(\w|\*\*|$)", text):
        return "holds a backslash. Separate folders with /."
    if text[0] in "\u2018\u2019\u201c\u201d":
        return "starts with a typographic quote. Use straight quotes."
    if ".." in text.split("/"):
        return "holds `..`. Write the path from the root of the repository."
    try:
        _parse(text)
    except ConfigError as error:
        return f"is too broad: {error}"
    return None


@lru_cache(maxsize=4096)
def _parse(text: str) -> _Glob:
    alternatives = _expand_braces(text.removeprefix("!"))
    return _Glob(text.startswith("!"), tuple(map(_segments, alternatives)))


def _expand_braces(text: str) -> list[str]:
    done, pending = [], [text]
    while pending:
        glob = pending.pop()
        group = re.search(r"(?<!\\)\{([^{}]*,[^{}]*)\}", glob) if "{" in glob else None
        if group is None:
            done.append(glob)
            continue
        head, tail = glob[: group.start()], glob[group.end() :]
        pending += [head + choice + tail for choice in group[1].split(",")]
        if len(done) + len(pending) > MAX_GLOB_ALTERNATIVES:
            raise ConfigError(
                f"braces make over {MAX_GLOB_ALTERNATIVES} patterns of one glob. Use `*`."
            )
    return done


def _segments(glob: str) -> tuple[str, ...]:
    segments = [_as_fnmatch(part) for part in glob.split("/") if part not in ("", ".")]
    if not segments:
        return ("*",) if glob else ()
    if segments[-1] == _ANY_FOLDERS or glob.endswith("/"):
        segments.append("*")  # only what is inside
    if "/" not in glob.rstrip("/"):
        segments.insert(0, _ANY_FOLDERS)
    return tuple(segments)


def _as_fnmatch(segment: str) -> str:
    segment = segment.replace("[^", "[!")
    if "\\" not in segment:
        return segment
    return re.sub(r"\\(.)", lambda m: f"[{m[1]}]" if m[1] in "*?[" else m[1], segment)


def _match(names: Sequence[str], segments: Sequence[str]) -> bool:
    """Say whether the segments match the first names of a path, or all of them."""
    if not segments:
        return False
    positions: Sequence[int] = (0,)
    for segment in segments:
        if segment == _ANY_FOLDERS:
            positions = range(positions[0], len(names) + 1)
            continue
        positions = [
            at + 1 for at in positions if at < len(names) and fnmatchcase(names[at], segment)
        ]
        if not positions:
            return False
    return True
