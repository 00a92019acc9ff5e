"""A change: the repository before it and after it."""

from typing import Literal, NamedTuple

from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot

ChangeKind = Literal["staged", "worktree", "patch", "commit", "range"]


class Hunk(NamedTuple):
    """The line numbers, from 1, that one edit removes and adds.

    An empty range starts at the line that follows the edit on that side.
    """

    removed: range
    added: range


class FileChange(NamedTuple):
    """One regular file. A side on which it is absent, a link or a submodule has path None."""

    old_path: str | None
    new_path: str | None
    old_blob: str | None
    new_blob: str | None
    hunks: tuple[Hunk, ...]  # numbered as in `text.decode` of each side; none for binary files
    binary: bool = False  # or a side is too large or missing: its lines were not compared

    @property
    def path(self) -> str:
        return self.new_path or self.old_path or ""


class Change(NamedTuple):
    """Two sides of a repository, and the files that differ."""

    repository: Repository
    kind: ChangeKind
    label: str  # "staged vs HEAD"
    before: Snapshot
    after: Snapshot
    files: tuple[FileChange, ...]
    base: str | None = None  # commit id; None before the first commit
    head: str | None = None  # commit id; None for uncommitted work
    messages: tuple[str, ...] = ()  # of the commits judged, for their trailers
    notes: tuple[str, ...] = ()  # what the user should know about how it was read
    other_entries: int = 0  # changed links and submodules, which hold no code

    @property
    def is_empty(self) -> bool:
        """Nothing was named. An empty commit, or a merge that adds nothing, is still a change."""
        return not (self.files or self.other_entries or self.messages or self.notes)
