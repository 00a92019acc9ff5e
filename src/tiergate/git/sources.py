"""The ways to name a change. What only some of them need is imported late."""

import os
from collections.abc import Mapping

from tiergate.errors import GitError
from tiergate.git import commits
from tiergate.git.change import Change, ChangeKind
from tiergate.git.commits import StoredCommit
from tiergate.git.diff import Diff
from tiergate.git.edits import Edit, diff_edits, diff_stored, edits_of
from tiergate.git.files import changed_files
from tiergate.git.repository import FETCH_MORE, Repository
from tiergate.git.snapshot import Snapshot

_SHORT_ID = 7
_FULL_ID = 40


def staged(repository: Repository) -> Change:
    """The index against HEAD."""
    repository.require_work_tree()
    head = commits.head_commit(repository)
    tree = _tree_of(repository, head)
    diff = diff_stored(repository, "diff-index", "--cached", "--ita-invisible-in-index", tree)
    if conflicts := [record.new_path for record in diff.records if record.unmerged]:
        raise GitError(
            f"{conflicts[0]} has an unresolved conflict ({len(conflicts)} in all). "
            "Resolve and `git add` each, then run again."
        )
    if others := _commits_being_merged(repository):
        return _merging(repository, "staged", head, edits_of(diff.records), others)
    return _assemble(repository, "staged", "staged vs HEAD", head, diff)


def worktree(repository: Repository) -> Change:
    """All uncommitted work against HEAD, untracked files too."""
    from tiergate.git.worktree import uncommitted_edits

    repository.require_work_tree()
    head = commits.head_commit(repository)
    edits = uncommitted_edits(repository, _tree_of(repository, head))
    if others := _commits_being_merged(repository):
        return _merging(repository, "worktree", head, edits, others)
    return _assemble(
        repository, "worktree", "worktree vs HEAD", head, diff_edits(repository, edits)
    )


def patch(repository: Repository, raw: bytes) -> Change:
    """A unified diff or a series of them, applied to a copy of HEAD."""
    from tiergate.git.patch.apply import apply_series
    from tiergate.git.patch.series import read_series

    series = read_series(raw)
    head = commits.head_commit(repository)
    edits = apply_series(Snapshot(repository, _tree_of(repository, head)), series)
    return _assemble(
        repository,
        "patch",
        "patch vs HEAD",
        head,
        diff_edits(repository, edits),
        messages=tuple(part.message for part in reversed(series) if part.message),
        notes=tuple(note for part in series for note in part.notes),
    )


def commit(repository: Repository, ref: str) -> Change:
    """One commit against its first parent."""
    head = commits.read_commit(repository, ref)
    parent = commits.first_parent(repository, head)
    messages: tuple[str, ...] = (head.message,)
    diff = diff_stored(repository, "diff-tree", _tree_of(repository, parent), head.tree)
    label = f"commit {head.sha[:_SHORT_ID]}"
    return _assemble(repository, "commit", label, parent, diff, head=head.sha, messages=messages)


def commit_range(repository: Repository, base: str, head: str = "HEAD") -> Change:
    """What `head` has done since it parted from `base`."""
    base_id, head_id = repository.resolve_commit(base), repository.resolve_commit(head)
    fork = commits.merge_base(repository, head_id, base_id)
    if fork is None:
        way_out = FETCH_MORE if repository.is_shallow else "Name a base that it grew from."
        raise GitError(f"'{head}' has no ancestor in common with '{base}' here. {way_out}")
    return between(repository, fork, head_id, f"{_short(base)}...{_short(head)}")


def between(repository: Repository, base: str | None, head: str, label: str = "") -> Change:
    """One commit against another, or against nothing."""
    first = commits.read_commit(repository, base) if base else None
    last = commits.read_commit(repository, head)
    messages = commits.messages_between(repository, first.sha if first else None, last.sha)
    diff = diff_stored(repository, "diff-tree", _tree_of(repository, first), last.tree)
    label = label or (f"{_short(base)}..{_short(head)}" if base else f"all up to {_short(head)}")
    return _assemble(repository, "range", label, first, diff, head=last.sha, messages=messages)


def between_without(repository: Repository, base: str, head: str, merged: str) -> Change:
    """What `head` has done since `base`, apart from merging the commit `merged`."""
    from tiergate.git.merge import own_part_of_range

    parts = own_part_of_range(repository, base, merged, head)
    if parts is None:  # This judges the branch's earlier pushes again, and still nobody else's.
        return between(repository, merged, head)
    brought, own = parts
    return _assemble(
        repository,
        "range",
        f"{_short(base)}..{_short(head)}",
        commits.read_commit(repository, base),
        diff_edits(repository, own),
        head=head,
        messages=commits.messages_between(repository, base, head, merged),
        underlay=brought,
    )


def _commits_being_merged(repository: Repository) -> list[str]:
    try:
        with open(os.path.join(repository.git_dir, "MERGE_HEAD"), errors="replace") as file:
            return file.read().split()
    except FileNotFoundError:
        # Git runs the pre-merge-commit hook before it writes that file, with these set.
        named = (name.partition("GITHEAD_") for name in repository.git.environ)
        return [sha for start, _, sha in named if not start and repository.find_commit(sha)]


def _merging(
    repository: Repository,
    kind: ChangeKind,
    head: StoredCommit | None,
    edits: Mapping[str, Edit],
    others: list[str],
) -> Change:
    from tiergate.git.merge import own_part_of_merge

    brought, own = own_part_of_merge(
        Snapshot(repository, _tree_of(repository, head)), others, edits
    )
    return _assemble(
        repository,
        kind,
        f"{kind} vs the merge's parents",
        head,
        diff_edits(repository, own),
        notes=("A merge is in progress: only what comes from neither parent is judged.",),
        underlay=brought,
    )


def _assemble(
    repository: Repository,
    kind: ChangeKind,
    label: str,
    base: StoredCommit | None,
    diff: Diff,
    *,
    head: str | None = None,
    messages: tuple[str, ...] = (),
    notes: tuple[str, ...] = (),
    underlay: Mapping[str, str | None] | None = None,
) -> Change:
    files = changed_files(repository, diff)
    tree = _tree_of(repository, base)
    overlay = dict(underlay or {})
    overlay.update((file.old_path, None) for file in files if file.old_path)
    overlay.update((file.new_path, file.new_blob) for file in files if file.new_path)
    return Change(
        repository,
        kind,
        label,
        before=Snapshot(repository, tree, underlay),
        after=Snapshot(repository, tree, overlay),
        files=files,
        base=base.sha if base else None,
        head=head,
        messages=messages,
        notes=notes,
        other_entries=len(diff.records) - len(files),
    )


def _tree_of(repository: Repository, commit: StoredCommit | None) -> str:
    return commit.tree if commit else repository.empty_tree


def _short(ref: str) -> str:
    is_id = len(ref) >= _FULL_ID and not ref.strip("0123456789abcdef")
    return ref[:_SHORT_ID] if is_id else ref
