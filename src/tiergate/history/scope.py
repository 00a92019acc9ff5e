"""Declared scopes: the files that the work on a branch should touch. One small file per branch."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from tiergate.atomic import write_file
from tiergate.config.globs import matches
from tiergate.errors import InputError, UsageError
from tiergate.git.commits import latest_common_ancestor, stream_log
from tiergate.git.process import encode_path
from tiergate.git.repository import Repository

SCOPE_VERSION = 1
_TRUNKS = ("main", "master", "develop", "trunk")
_GLOB_MARKS = frozenset("*?[{")


class Scope(NamedTuple):
    paths: tuple[str, ...]  # files, folders and globs, from the repository's root
    task: str = ""
    after: str | None = None  # it does not govern this commit, or those before it

    def holds(self, path: str) -> bool:
        return any(
            entry in (".", path)
            or path.startswith(f"{entry}/")
            or (not _GLOB_MARKS.isdisjoint(entry) and matches(path, (entry,)))
            for entry in self.paths
        )


def scope_of(repository: Repository, paths: Iterable[str], start: str = ".") -> Scope:
    """Read paths as they were typed in the folder `start`."""
    start = os.path.realpath(start)
    if _from_root(repository, start) is None:
        start = repository.root
    entries = []
    for path in paths:
        absolute = os.path.realpath(path) if os.path.isabs(path) else os.path.join(start, path)
        entry = _from_root(repository, absolute)
        if not path.strip() or entry is None:
            raise UsageError(
                f"{path!r} is no path in this repository. Name a file or folder of it."
            )
        entries.append(entry)
    return Scope(tuple(dict.fromkeys(entries)))


def _from_root(repository: Repository, absolute: str) -> str | None:
    """Return a path as git names it, or None if it is outside the repository."""
    try:
        path = os.path.relpath(absolute, repository.root).replace(os.sep, "/")
    except ValueError:  # It is on another Windows drive.
        return None
    return None if path.partition("/")[0] == ".." else path


def declared_scope(repository: Repository) -> Scope | None:
    """Return the current branch's scope. Most repositories have none, and pay one `stat`."""
    if not os.path.isdir(_folder(repository)):
        return None
    branch = repository.branch()
    return _read(_file(repository, branch)) if branch else None


def declare(repository: Repository, scope: Scope) -> Scope:
    """Store a scope. It governs what the branch has beyond the main line, and what is to come."""
    import json

    branch = current_branch(repository)
    path = _file(repository, branch)
    _read(path)  # refuses to overwrite what it cannot understand
    scope = scope._replace(after=_fork_point(repository))
    os.makedirs(_folder(repository), exist_ok=True)
    stored = {"version": SCOPE_VERSION, "branch": branch, **scope._asdict()}
    write_file(path, json.dumps(stored).encode())
    return scope


def clear(repository: Repository) -> bool:
    """Forget the current branch's scope, and say whether it had one."""
    try:
        os.remove(_file(repository, current_branch(repository)))
    except FileNotFoundError:
        return False
    return True


def governed_commits(repository: Repository, scope: Scope) -> frozenset[str]:
    """List the commits that a stored scope applies to. The main line's, merged in, are not."""
    others = [name for name in _TRUNKS if name != repository.branch()]
    before = [*_refs(others), *filter(None, [scope.after])]
    log = stream_log(repository, (), "--ignore-missing", "HEAD", "--not", *before)
    return frozenset(sha for (sha,) in log)


def current_branch(repository: Repository) -> str:
    if branch := repository.branch():
        return branch
    raise UsageError(
        "a scope belongs to a branch, and HEAD is detached. Switch to one, or pass --scope."
    )


def _refs(branches: Iterable[str]) -> list[str]:
    return [f"refs/{kind}/{name}" for name in branches for kind in ("heads", "remotes/origin")]


def _fork_point(repository: Repository) -> str | None:
    head = repository.find_commit("HEAD")
    if head is None:
        return None
    trunks = [ref for ref in _refs(_TRUNKS) if repository.find_commit(ref)]
    return (latest_common_ancestor(repository, head.id, trunks) if trunks else None) or head.id


def _folder(repository: Repository) -> str:
    return os.path.join(repository.state_dir, "scopes")


def _file(repository: Repository, branch: str) -> str:
    from hashlib import sha256

    # Several repositories may share one $TIERGATE_HOME.
    is_own = os.path.dirname(repository.state_dir) == repository.common_dir
    key = branch if is_own else f"{repository.common_dir}\0{branch}"
    return os.path.join(_folder(repository), f"{sha256(encode_path(key)).hexdigest()[:20]}.json")


def _read(path: str) -> Scope | None:
    if not os.path.exists(path):
        return None
    import json

    try:
        with open(path, "rb") as file:
            stored = json.load(file)
    except (OSError, ValueError, RecursionError):
        stored = None
    match stored:
        case {"version": int(version)} if version > SCOPE_VERSION:
            raise InputError(
                f"{path} was written by a newer tiergate. Upgrade, or run `tiergate scope clear`."
            )
        case {"paths": [*paths], "task": str(task), "after": str() | None as after} if all(
            isinstance(entry, str) for entry in paths
        ):
            return Scope(tuple(paths), task, after)
    raise InputError(
        f"the scope in {path} is damaged. Run `tiergate scope clear` and set it again."
    )
