"""Says which of a repository's files a pattern in a tool's config stands for."""

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property

from tiergate.analysis.comparison import Comparison
from tiergate.config.globs import glob_fault, matches
from tiergate.languages import language_of
from tiergate.model import Role

_REGEX_MARKS = re.compile(r"[\\^$|]|\.[*+]")
_EXTENDED_GLOB = re.compile(r"([?+@*])\(([^()]*)\)")


class KeptFiles:
    """The code that is on both sides. To leave out new or deleted files lowers no bar."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison

    @cached_property
    def _paths(self) -> list[str]:
        change = self._comparison.change
        gone = {file.old_path for file in change.files if file.old_path != file.new_path}
        return [path for path, _ in change.before.files() if path not in gone and language_of(path)]

    def matching(self, role: Role, folder: str, patterns: Iterable[str]) -> set[str]:
        globs = [glob for pattern in patterns for glob in _as_globs(pattern)]
        start = f"{folder}/" if folder not in ("", ".") else ""
        return {
            path
            for path in (self._paths if globs else ())
            if path.startswith(start)
            and matches(path.removeprefix(start), globs)
            and self._comparison.before.roles.of(path) is role
        }


def _as_globs(pattern: str) -> list[str]:
    """Tools take globs or regular expressions. The latter are read loosely, and never run."""
    pattern = pattern.partition("::")[0].replace("<rootDir>", "").replace(".class", ".java")
    pattern = _EXTENDED_GLOB.sub(_as_braces, pattern)
    if _REGEX_MARKS.search(pattern) and "**" not in pattern:
        loose = re.sub(r"\(\?\w+\)|[\\^$?\s]", "", re.sub(r"\.[*+]", "*", pattern))
        loose = re.sub(r"\(([^()]*)\)", lambda group: f"{{{group[1].replace('|', ',')},}}", loose)
        parts = [re.sub(r"^(?=\.\w)", "*", part) for part in loose.split("|")]
    else:
        parts = [pattern]
    paths = (posixpath.normpath(part).strip("/") for part in parts if part.strip("/"))
    globs = ("**" if path == "." else f"**/{path}" for path in paths if not path.startswith("!"))
    return [glob for glob in globs if not glob_fault(glob)]


def _as_braces(group: re.Match[str]) -> str:
    choices = group[2].split("|") + [""] * (group[1] in "?*")
    return f"{{{','.join(choices)}}}" if choices[1:] else choices[0]
