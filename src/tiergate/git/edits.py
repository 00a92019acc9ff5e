"""Diffing a change that git cannot be given as it is, described path by path."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tiergate.errors import GitError, UnreadableError
from tiergate.git.diff import Diff, check_file_count, run_diff
from tiergate.git.objects import TreeEntry
from tiergate.git.records import RAW_FLAGS, Record, parse_records
from tiergate.git.repository import Repository
from tiergate.limits import MAX_SOURCE_BYTES


class Edit(NamedTuple):
    """What one path holds on each side."""

    old: TreeEntry | None
    new: TreeEntry | None


def edits_of(records: Iterable[Record]) -> dict[str, Edit]:
    edits = {}
    for record in records:
        if record.old_path == record.new_path:
            edits[record.new_path] = Edit(record.old, record.new)
        else:
            edits[record.old_path] = Edit(record.old, None)
            edits[record.new_path] = Edit(None, record.new)
    return edits


def diff_edits(repository: Repository, edits: Mapping[str, Edit]) -> Diff:
    """Let git find the renames and hunks, so that they are those of the same change committed."""
    from tiergate.git.scratch import scratch_store

    changed = {path: edit for path, edit in edits.items() if edit.old != edit.new}
    check_file_count(len(changed))
    if not changed:
        return Diff([], {})
    oversized = [
        Record(path, path, *changed.pop(path))
        for path, edit in list(changed.items())
        if any(_is_oversized(repository, side) for side in edit if side)
    ]
    with scratch_store(repository) as store:
        old = store.write_tree({path: edit.old for path, edit in changed.items() if edit.old})
        new = store.write_tree({path: edit.new for path, edit in changed.items() if edit.new})
        diff = run_diff(store.git, "diff-tree", old, new)
    return Diff(diff.records + oversized, diff.hunks)


def diff_stored(repository: Repository, command: str, *operands: str) -> Diff:
    """Like `run_diff`, but a blob that the clone lacks costs only its own file's hunks."""
    try:
        return run_diff(repository.git, command, *operands)
    except GitError:
        raw = repository.run(command, *RAW_FLAGS, "--no-renames", *operands, "--")
        records = parse_records(raw)
        blobs = [blob for record in records for blob in (record.old_blob, record.new_blob) if blob]
        contents = zip(blobs, repository.try_blobs(blobs, limit=MAX_SOURCE_BYTES), strict=True)
        unreadable = {blob for blob, content in contents if isinstance(content, UnreadableError)}
        if not unreadable:
            raise
    aside = {r for r in records if r.unmerged or unreadable & {r.old_blob, r.new_blob}}
    diff = diff_edits(repository, edits_of(record for record in records if record not in aside))
    return Diff([*diff.records, *sorted(aside, key=lambda record: record.new_path)], diff.hunks)


def _is_oversized(repository: Repository, entry: TreeEntry) -> bool:
    return entry.id in repository.unstored and repository.unstored.size(entry.id) > MAX_SOURCE_BYTES
