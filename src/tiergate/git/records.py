"""Git's raw diff records: the only trusted source of paths, modes and object ids."""

from typing import NamedTuple

from tiergate.errors import GitError
from tiergate.git.objects import TreeEntry
from tiergate.git.process import decode_path

RAW_FLAGS = ("-r", "-z", "--raw", "--no-abbrev")


class Record(NamedTuple):
    """One changed entry. The paths differ only in a rename; an absent side is None."""

    old_path: str
    new_path: str
    old: TreeEntry | None
    new: TreeEntry | None
    unmerged: bool = False

    @property
    def old_blob(self) -> str | None:
        return self.old.id if self.old and self.old.is_file else None

    @property
    def new_blob(self) -> str | None:
        return self.new.id if self.new and self.new.is_file else None


def parse_records(raw: bytes) -> list[Record]:
    """Read the output of `--raw -z`."""
    *whole, rest = decode_path(raw).split("\0")
    fields = iter(whole)
    records = []
    try:
        for header in fields:
            old_mode, new_mode, old_id, new_id, status = header.removeprefix(":").split(" ")
            old_path = next(fields)
            new_path = next(fields) if status.startswith(("R", "C")) else old_path
            old, new = _entry(old_mode, old_id), _entry(new_mode, new_id)
            records.append(Record(old_path, new_path, old, new, status == "U"))
    except (ValueError, StopIteration):
        raise _garbled() from None
    if rest:
        raise _garbled()
    return records


def _entry(mode: str, object_id: str) -> TreeEntry | None:
    return TreeEntry(mode.lstrip("0"), object_id) if mode.strip("0") else None


def _garbled() -> GitError:
    return GitError("git's list of changes is garbled. Check that `git` on PATH is git itself.")
