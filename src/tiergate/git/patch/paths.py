"""The file names in a patch: git's quoting, and prefixes that are not the repository's."""

import re
from collections.abc import Callable, Iterator

from tiergate.git.process import decode_path

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
_ESCAPE = re.compile(r"\\([0-3][0-7]{2}|.)")
_NAMED_ESCAPES = dict(zip("abtnvfr", "\a\b\t\n\v\f\r", strict=True))
_MAX_PATH_CHARACTERS = 4096
_MAX_FOLDERS = 200


def read_name(field: str) -> str:
    """Return the name that starts a header's field. A tab sets off the time that may follow."""
    quoted = _QUOTED.match(field)
    name = _ESCAPE.sub(_unescape, quoted[1]) if quoted else field.partition("\t")[0]
    return decode_path(name.encode("latin-1"))


def path_in_git_header(names: str) -> str | None:
    """Return the path that `a/path b/path` names twice, whatever the prefixes; else None."""
    for space in re.finditer(" ", names[: 4 * _MAX_PATH_CHARACTERS]):
        old, new = read_name(names[: space.start()]), read_name(names[space.end() :])
        if old == new:
            return new
        path = new.partition("/")[2]
        if path and path == old.partition("/")[2]:
            return path
    return None


def existing_path(old: str | None, new: str | None, exists: Callable[[str], bool]) -> str | None:
    """Find the file that `diff -u` compared: it may be either name, less some leading folders."""
    names = [name for name in (new, old) if name]
    candidates = [tail for name in names for tail in _tails(name)]
    candidates.sort(key=lambda path: -path.count("/"))
    # In `a/path` and `b/path`, a folder that happens to be called `b` must not win.
    if old and new and old.partition("/")[2] == new.partition("/")[2] and old != new:
        candidates.insert(0, new.partition("/")[2])
    return next(filter(exists, candidates), None)


def created_path(old: str | None, new: str, prefixes: set[str]) -> str:
    """Name a file that `diff -u` adds, given the prefixes that the patch's other files have."""
    new = new.removeprefix("./")
    for prefix in sorted(prefixes, key=len, reverse=True):
        if new.startswith(prefix):
            return new.removeprefix(prefix)
    return (old and _shared_tail(old, new)) or new.removeprefix("b/")


def is_inside_repository(path: str) -> bool:
    parts = path.split("/")
    bounded = len(path) <= _MAX_PATH_CHARACTERS and len(parts) <= _MAX_FOLDERS
    return bounded and "\0" not in path and not {"", ".", "..", ".git"}.intersection(parts)


def _tails(name: str) -> Iterator[str]:
    parts = name.split("/")[-_MAX_FOLDERS:]
    return ("/".join(parts[start:]) for start in range(len(parts)))


def _shared_tail(old: str, new: str) -> str:
    endings = set(_tails(old))
    return next((tail for tail in _tails(new) if tail in endings), "")


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code, 8)) if len(code) > 1 else _NAMED_ESCAPES.get(code, code)
