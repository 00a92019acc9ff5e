"""Changes that no tree or index holds, described path by path."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tiergate.git.diff import Diff, check_file_count, run_diff
from tiergate.git.objects import Entry
from tiergate.git.records import Record
from tiergate.git.repository import Repository
from tiergate.limits import MAX_SOURCE_BYTES


class Edit(NamedTuple):
    """What one path holds on each side."""

    old: Entry | None
    new: Entry | None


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


def _is_oversized(repository: Repository, entry: Entry) -> bool:
    return entry.id in repository.held and repository.held.size(entry.id) > MAX_SOURCE_BYTES
