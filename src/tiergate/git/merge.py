"""Telling a merge's own work from what the other branch brings."""

from collections import Counter
from collections.abc import Iterator, Mapping

from tiergate.errors import GitError, UnreadableError
from tiergate.git.commits import read_commit
from tiergate.git.edits import Edit, edits_of
from tiergate.git.objects import TreeEntry
from tiergate.git.process import decode_path
from tiergate.git.records import RAW_FLAGS, parse_records
from tiergate.git.repository import Repository
from tiergate.git.scratch import scratch_store
from tiergate.git.snapshot import Snapshot
from tiergate.limits import MAX_SOURCE_BYTES

_OURS, _BASE, _THEIRS, _END = (mark * 7 for mark in (b"<", b"|", b"=", b">"))


def own_part_of_merge(
    head: Snapshot, others: list[str], edits: Mapping[str, Edit]
) -> tuple[dict[str, str | None], dict[str, Edit]]:
    """Split edits of HEAD into an overlay of what merging brought, and the edits made on top."""
    repository = head.repository
    parents = [head, *(Snapshot(repository, read_commit(repository, sha).tree) for sha in others)]
    # Git keeps its own result, conflict markers and all, while the merge is in progress.
    result = repository.find_object("AUTO_MERGE^{tree}") if len(others) == 1 else None
    automatic = edits_of(repository.records_between(head.tree, result.id)) if result else {}
    brought: dict[str, str | None] = {}
    own = {}
    for path, (old, new) in edits.items():
        start = automatic[path].new if path in automatic else old
        if any(parent.stored_leaf(path) == new for parent in parents):
            start = new
        elif start and start.is_file and start not in (old, new):
            start = without_conflicts(repository, start, new)
        if start != old:
            brought[path] = _blob_of(start)
        own[path] = Edit(start, new)
    return brought, own


def own_part_of_range(
    repository: Repository, base: str, merged: str, head: str
) -> tuple[dict[str, str | None], dict[str, Edit]] | None:
    """Like `own_part_of_merge`, for commits that merged `merged` somewhere after `base`.

    Return None if git cannot make that merge anew, as before version 2.38.
    """
    with scratch_store(repository) as store:
        git = store.writing_git
        flags = ("--write-tree", "-z", "--name-only", "--no-messages")
        try:
            listing = decode_path(git.run("merge-tree", *flags, base, merged, ok=(0, 1)))
        except GitError:
            return None
        tree, *conflicted = listing.split("\0")
        brought, own = (
            edits_of(parse_records(git.run("diff-tree", *RAW_FLAGS, "--no-renames", *pair, "--")))
            for pair in ((base, tree), (tree, head))
        )
        overlay = {path: _blob_of(edit.new) for path, edit in brought.items()}
        for blob in filter(store.holds, filter(None, overlay.values())):
            repository.unstored.add(git.run("cat-file", "blob", blob))
    for path in own.keys() & conflicted:
        marked, resolved = own[path]
        if marked and marked.is_file:
            start = without_conflicts(repository, marked, resolved)
            overlay[path], own[path] = start.id, Edit(start, resolved)
    return overlay, own


def _blob_of(entry: TreeEntry | None) -> str | None:
    return entry.id if entry and entry.is_file else None


def without_conflicts(
    repository: Repository, marked: TreeEntry, resolved: TreeEntry | None
) -> TreeEntry:
    """Settle each conflict with the parents' lines that come closest to the resolution."""
    try:
        lines = repository.read_blob(marked.id, limit=MAX_SOURCE_BYTES).splitlines(keepends=True)
        kept = b""
        if resolved and resolved.is_file:
            kept = repository.read_blob(resolved.id, limit=MAX_SOURCE_BYTES)
    except UnreadableError:
        return marked
    settled = _settle(lines, Counter(kept.splitlines(keepends=True)))
    return TreeEntry(marked.mode, repository.unstored.add(b"".join(settled)))


def _settle(lines: list[bytes], kept: Counter[bytes]) -> Iterator[bytes]:
    def likeness(choice: list[bytes]) -> int:
        return 2 * (Counter(choice) & kept).total() - len(choice)

    sides: dict[bytes, list[bytes]] = {}
    for line in lines:
        mark = line[: len(_OURS)]
        if sides and mark == _END:
            ours, theirs = sides[_OURS], sides.get(_THEIRS, [])
            yield from max(ours, theirs, ours + theirs, key=likeness)
            sides = {}
        elif mark not in sides and (mark == _OURS or (sides and mark in (_BASE, _THEIRS))):
            sides[mark] = []
        elif sides:
            next(reversed(sides.values())).append(line)
        else:
            yield line
    for unfinished in sides.values():
        yield from unfinished
