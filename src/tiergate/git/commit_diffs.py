"""What each commit changed, read on demand from git processes that stay open."""

import os
from collections.abc import Collection, Iterable
from typing import Protocol

from tiergate.git.change import Change, FileChange
from tiergate.git.diff import DIFF_FLAGS, split_diff
from tiergate.git.diff_stream import DiffStream
from tiergate.git.file_diffs import FileDiff, file_diffs_of
from tiergate.git.records import RAW_FLAGS, Record, parse_records
from tiergate.git.repository import Repository
from tiergate.limits import MAX_COMMIT_DIFF_BYTES

# A change of type is left out because its patch has two sections.
_SELECTION = ("--root", "--ignore-submodules", "--diff-filter=t")
_KEPT_BYTES = 2 * MAX_COMMIT_DIFF_BYTES


class Revision(Protocol):
    """A commit. The id is empty for the pending change."""

    @property
    def sha(self) -> str: ...

    @property
    def parents(self) -> tuple[str, ...]: ...


class CommitDiffs:
    """Answers None for a commit whose files, or lines, cannot be read."""

    def __init__(
        self,
        repository: Repository,
        commits: Collection[Revision],
        *,
        pending: Change | None = None,
        messages_only: bool = False,
    ) -> None:
        self._repository = repository
        self._pending = pending
        self._is_partial = not messages_only and _is_partial_clone(repository)
        # Only exact renames can be found without reading blobs.
        renames = "-M100%" if self._is_partial else "-M"
        self._lister = DiffStream(repository, *RAW_FLAGS, renames, *_SELECTION)
        self._differ = DiffStream(repository, *DIFF_FLAGS, *_SELECTION)
        unreadable = [c.sha for c in commits] if messages_only else _shallow_edge(repository)
        self._files: dict[str, tuple[FileChange, ...] | None] = dict.fromkeys(unreadable)
        self._patches: dict[str, tuple[FileDiff, ...] | None] = {}
        self._kept_bytes = 0
        self._missing = _missing_objects(repository, commits) if self._is_partial else frozenset()
        self.without_lines: set[str] = set()  # of the commits asked about

    def files(self, commit: Revision) -> tuple[FileChange, ...] | None:
        if self._pending and not commit.sha:
            return self._pending.files
        if commit.sha not in self._files:
            answer = self._lister.ask(commit.sha)
            is_whole = answer is not None and len(answer) <= MAX_COMMIT_DIFF_BYTES
            self._files[commit.sha] = _files_of(parse_records(answer or b"")) if is_whole else None
            if not is_whole:
                self.without_lines.add(commit.sha)
        return self._files[commit.sha]

    def patches(self, commit: Revision) -> tuple[FileDiff, ...] | None:
        if commit.sha not in self._patches:
            if self._kept_bytes > _KEPT_BYTES:
                self._patches, self._kept_bytes = {}, 0
            self._patches[commit.sha] = patches = self._read_patches(commit)
            if patches is None:
                self.without_lines.add(commit.sha)
        return self._patches[commit.sha]

    def expect(self, commits: Iterable[Revision]) -> None:
        """Say whose patches will be asked for next, in order. It changes only the speed."""
        if not self._is_partial:
            self._differ.expect(c.sha for c in commits if c.sha and c.sha not in self._files)

    def close(self) -> None:
        self._lister.close()
        self._differ.close()

    def _read_patches(self, commit: Revision) -> tuple[FileDiff, ...] | None:
        if self._pending and not commit.sha:
            return file_diffs_of(self._repository, self._pending.files)
        answer = self._differ.ask(commit.sha) if self._has_content(commit) else None
        if answer is None or len(answer) > MAX_COMMIT_DIFF_BYTES:
            return None
        self._kept_bytes += len(answer)
        records, sections = split_diff([answer])
        files = self._files[commit.sha] = _files_of(records)
        hunks = [text for _, text in sections]
        return tuple(map(FileDiff, files, hunks)) if len(hunks) == len(files) else None

    def _has_content(self, commit: Revision) -> bool:
        files = self.files(commit) if self._is_partial else self._files.get(commit.sha, ())
        return files is not None and not any(
            file.old_blob in self._missing or file.new_blob in self._missing for file in files
        )


def _files_of(records: list[Record]) -> tuple[FileChange, ...]:
    return tuple(
        FileChange(r.old and r.old_path, r.new and r.new_path, r.old_blob, r.new_blob, ())
        for r in records
    )


def _is_partial_clone(repository: Repository) -> bool:
    settings = r"^(extensions\.partialclone|remote\..*\.promisor)$"
    return bool(repository.git.run("config", "--get-regexp", settings, ok=(0, 1)))


def _missing_objects(repository: Repository, commits: Iterable[Revision]) -> frozenset[str]:
    names = {sha for commit in commits for sha in (commit.sha, *commit.parents) if sha}
    flags = ("--objects", "--missing=print", "--quiet", "--no-walk", "--stdin")
    listing = repository.run("rev-list", *flags, stdin="".join(f"{n}\n" for n in names).encode())
    return frozenset(line[1:] for line in listing.decode().split() if line.startswith("?"))


def _shallow_edge(repository: Repository) -> list[str]:
    """List the commits whose parents are cut off, which would look as if they added everything."""
    if not repository.is_shallow:
        return []
    with open(os.path.join(repository.common_dir, "shallow"), encoding="ascii") as file:
        return file.read().split()
