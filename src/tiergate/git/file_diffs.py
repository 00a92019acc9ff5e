"""The lines that a commit, or a change not yet committed, adds to and removes from each file."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tiergate.errors import UnreadableError
from tiergate.git.change import FileChange
from tiergate.git.repository import Repository
from tiergate.limits import MAX_SOURCE_BYTES
from tiergate.text import decode

# Besides spacing, formatters add and drop these, and swap one kind of quote for another.
_LAYOUT = b" \t\r\n\f,;'\""
_VERSION = rb"(?<!\d)\d+\.\d+\.\d+"


class FileDiff(NamedTuple):
    """One file's hunks as `git diff -U0` prints them, each line after a newline.

    Most patches are only counted or searched, so lines are cut out when they are asked for.
    """

    file: FileChange
    text: bytes

    def line_count(self, sign: bytes) -> int:
        return self.text.count(b"\n" + sign)

    def lines(self, sign: bytes) -> list[bytes]:
        return _lines(self.text, sign)

    def additions(self) -> Iterator[tuple[int, list[bytes]]]:
        """Yield each hunk's added lines, with the number of the first."""
        for hunk in self.text.split(b"\n@@ ")[1:]:
            if added := _lines(hunk, b"+"):
                yield int(hunk.split(b" ", 2)[1].partition(b",")[0]), added


def _lines(text: bytes, sign: bytes) -> list[bytes]:
    return [piece.partition(b"\n")[0] for piece in text.split(b"\n" + sign)[1:]]


def file_diffs_of(repository: Repository, files: Iterable[FileChange]) -> tuple[FileDiff, ...]:
    """Write out the hunks of a change, so that it reads like a commit."""
    return tuple(FileDiff(file, _hunk_text(repository, file)) for file in files)


def _hunk_text(repository: Repository, file: FileChange) -> bytes:
    if not file.hunks:
        return b""
    try:
        before, after = (read_source(repository, blob) for blob in (file.old_blob, file.new_blob))
    except UnreadableError:
        return b""
    old = decode(before).split("\n") if any(hunk.removed for hunk in file.hunks) else []
    new = decode(after).split("\n") if any(hunk.added for hunk in file.hunks) else []
    lines = [""]
    for removed, added in file.hunks:
        lines.append(f"@@ -{removed.start} +{added.start} @@")
        lines += [f"-{line}" for line in old[removed.start - 1 : removed.stop - 1]]
        lines += [f"+{line}" for line in new[added.start - 1 : added.stop - 1]]
    return "\n".join(lines).encode()


def read_source(repository: Repository, blob: str | None) -> bytes:
    return repository.read_blob(blob, limit=MAX_SOURCE_BYTES) if blob else b""


def only_changes_layout(repository: Repository, file: FileChange) -> bool:
    """Say whether a file was edited, and holds the same tokens as before."""
    return _is_same_as(repository, file, lambda raw: raw.translate(None, _LAYOUT))


def only_changes_versions(repository: Repository, file: FileChange) -> bool:
    """Such an edit, as in a release, changes no dependency's name, no check and no setting."""
    return file.old_path == file.new_path and _is_same_as(
        repository, file, lambda raw: re.sub(_VERSION, b"0.0.0", raw)
    )


def _is_same_as(
    repository: Repository, file: FileChange, normalised: Callable[[bytes], bytes]
) -> bool:
    if not (file.old_blob and file.new_blob) or file.old_blob == file.new_blob:
        return False
    try:
        before, after = (read_source(repository, blob) for blob in (file.old_blob, file.new_blob))
    except UnreadableError:
        return False
    return normalised(before) == normalised(after)
