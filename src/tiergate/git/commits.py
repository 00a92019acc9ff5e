"""Reading commits, logs and ancestry."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tiergate.errors import GitError
from tiergate.git.objects import GitObject
from tiergate.git.process import decode_path
from tiergate.git.repository import FETCH_MORE, Repository


class StoredCommit(NamedTuple):
    """A commit as stored: at a shallow boundary it names parents that the clone lacks."""

    sha: str
    tree: str
    parents: tuple[str, ...]
    message: str


class CommitInfo(NamedTuple):
    sha: str
    parents: tuple[str, ...]
    subject: str
    author: str
    date: str  # ISO 8601


def read_commit(repository: Repository, ref: str) -> StoredCommit:
    found = repository.find_commit(ref)
    if found is None:
        raise repository.unknown_commit(ref)
    return _parse_commit(found)


def head_commit(repository: Repository) -> StoredCommit | None:
    """Return None before the first commit."""
    if found := repository.find_commit("HEAD"):
        return _parse_commit(found)
    if repository.git.run("rev-parse", "-q", "--verify", "HEAD", ok=(0, 1)):
        raise GitError("git cannot read the commit that HEAD names. Run `git fsck`.")
    return None


def first_parent(repository: Repository, commit: StoredCommit) -> StoredCommit | None:
    """Return None for a root commit."""
    if not commit.parents:
        return None
    if repository.is_shallow and not repository.find_commit(commit.parents[0]):
        raise GitError(
            f"this shallow clone lacks the parent of {commit.sha[:7]}, so the commit would look "
            f"as if it added everything. {FETCH_MORE}"
        )
    return read_commit(repository, commit.parents[0])


def first_parent_commits(repository: Repository, ref: str, count: int) -> list[CommitInfo]:
    """Return up to `count` commits, newest first."""
    tip = repository.resolve_commit(ref)
    rows = _log(repository, ("%P", "%s", "%an", "%aI"), "--first-parent", f"-n{count}", tip)
    return [CommitInfo(sha, tuple(parents.split()), *rest) for sha, parents, *rest in rows]


def messages_between(
    repository: Repository, base: str | None, head: str, *other_bases: str
) -> tuple[str, ...]:
    revisions = (head, *(f"^{each}" for each in (base, *other_bases) if each))
    return tuple(message for _, message in _log(repository, ("%B",), *revisions))


def merge_base(repository: Repository, head: str, *others: str) -> str | None:
    """Return the latest commit that `head` shares with any of the others."""
    return walk(repository, "merge-base", head, *others).strip() or None


def latest_common_ancestor(repository: Repository, head: str, others: Iterable[str]) -> str | None:
    """Like `merge_base`, for commands that cannot afford to import GitPython."""
    return repository.git.run("merge-base", head, *others, ok=(0, 1)).decode().strip() or None


def are_on_separate_branches(repository: Repository, one: str, other: str) -> bool:
    return len(repository.run("merge-base", "--independent", one, other).split()) > 1


def stream_log(repository: Repository, fields: Sequence[str], *args: str) -> Iterator[list[str]]:
    """Yield each commit's id and `--format` fields as git finds them, without GitPython."""
    rows = _rows(repository.git.stream(*_log_command(fields, args)), len(fields))
    return (list(map(decode_path, row)) for row in rows)


def walk(repository: Repository, command: str, *args: str) -> str:
    return _run_with_gitpython(repository, command, *args).decode("utf-8", "replace")


def _run_with_gitpython(repository: Repository, command: str, *args: str) -> bytes:
    """GitPython is too slow to import for a staged check, so only ranges and replays use it."""
    import git

    runner = git.Git(repository.root)
    runner.update_environment(GIT_DIR=repository.git_dir, GIT_COMMON_DIR=repository.common_dir)
    status, output, complaint = runner.execute(
        ["git", command, *args],
        with_extended_output=True,
        with_exceptions=False,
        stdout_as_string=False,
        strip_newline_in_stdout=False,
    )
    if status not in (0, 1):  # 1 is "found none"
        raise GitError(f"git {command} failed: {os.fsdecode(complaint)}")
    return output


def _log(repository: Repository, fields: Sequence[str], *args: str) -> list[list[str]]:
    rows = _rows([_run_with_gitpython(repository, *_log_command(fields, args))], len(fields))
    return [[value.decode("utf-8", "replace") for value in row] for row in rows]


def _log_command(fields: Sequence[str], args: Sequence[str]) -> tuple[str, ...]:
    """Unlike `log`, `rev-list` reads no `log.*` setting."""
    layout = "".join(f"%x00{field}" for field in fields) + "%x00"
    return ("rev-list", "--encoding=UTF-8", f"--format={layout}", *args, "--")


def _rows(chunks: Iterable[bytes], field_count: int) -> Iterator[list[bytes]]:
    values, width = [b""], field_count + 1  # rev-list puts "commit ID" before the fields
    for chunk in chunks:
        values += (values.pop() + chunk).split(b"\0")
        whole = (len(values) - 1) // width * width
        for at in range(0, whole, width):
            yield [values[at].split()[-1], *values[at + 1 : at + width]]
        del values[:whole]


def _parse_commit(found: GitObject) -> StoredCommit:
    head, _, message = found.content.partition(b"\n\n")
    headers = [line.partition(" ") for line in head.decode("latin-1").split("\n")]
    parents = tuple(value for name, _, value in headers if name == "parent")
    encoding = next((value for name, _, value in headers if name == "encoding"), "utf-8")
    try:
        words = message.decode(encoding, "replace")
    except (LookupError, ValueError):
        words = message.decode("utf-8", "replace")
    return StoredCommit(found.id, headers[0][2], parents, words)
