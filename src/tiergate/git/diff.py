"""Asking git for a diff, and reading its records and hunks as they stream in."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchSet

from tiergate.errors import GitError, InputError
from tiergate.git.change import Hunk
from tiergate.git.process import Git, decode_path
from tiergate.git.records import RAW_FLAGS, Record, parse_records
from tiergate.limits import MAX_FILES_PER_CHANGE, MAX_SOURCE_BYTES

# Every choice that a setting or an attribute could make otherwise is made here.
DIFF_FLAGS = (
    *(*RAW_FLAGS, "--full-index", "-M", "-l1000"),
    *("--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none"),
    *("-p", "-U0", "--inter-hunk-context=0", "--diff-algorithm=myers", "--indent-heuristic"),
)
_SECTION_START = b"\ndiff --git "
_MAX_SECTION_BYTES = 8 * MAX_SOURCE_BYTES  # more than two files within the limit can give
OWN_HEADER = ("--- a\n", "+++ b\n")  # unidiff misreads git's quoted and spaced paths

BlobPair = tuple[str | None, str | None]


class Diff(NamedTuple):
    records: list[Record]
    hunks: dict[BlobPair, tuple[Hunk, ...]]  # only where git split the lines as `decode` would


def run_diff(git: Git, command: str, *operands: str, decoded: bool = False) -> Diff:
    """Run `diff-tree` or `diff-index`. With `decoded`, every blob is taken for plain text."""
    flags = (*DIFF_FLAGS, "--text") if decoded else DIFF_FLAGS
    return read_diff(git.stream(command, *flags, *operands, "--"), decoded=decoded)


def read_diff(output: Iterable[bytes], *, decoded: bool = False) -> Diff:
    records, sections = split_diff(output)
    check_file_count(len(records))
    hunks = {}
    for header, body in sections:
        pair = _blob_pair(header)
        if pair and body and (decoded or _reads_as_decoded(body)):
            hunks[pair] = _parse_hunks(body[1:]) if all(pair) else _whole_file(body)
    return Diff(records, hunks)


def split_diff(output: Iterable[bytes]) -> tuple[list[Record], Iterator[tuple[bytes, bytes]]]:
    """Return the raw records, and each file's header and hunks. A newline precedes each line."""
    chunks = iter(output)
    head = bytearray()
    for chunk in chunks:
        head += chunk
        if b"\0\0" in head[-len(chunk) - 1 :]:
            break
    raw, separator, patch = bytes(head).partition(b"\0\0")
    parts = (section.partition(b"\n@@ ") for section in _sections(chain([patch], chunks)))
    sections = ((header, marker + hunks) for header, marker, hunks in parts)
    return parse_records(raw + separator[:1]), sections


def check_file_count(count: int) -> None:
    if count > MAX_FILES_PER_CHANGE:
        raise InputError(
            f"the change touches {count:,} files, over the limit of {MAX_FILES_PER_CHANGE:,}. "
            "Split it, or list what does not belong in .gitignore."
        )


def _sections(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield each file's part of a patch, but for those too long to be worth holding."""
    pending, overlong = b"", False
    for chunk in chunks:
        *complete, pending = (pending + chunk).split(_SECTION_START)
        if complete:
            yield from complete[1:] if overlong else complete
            overlong = False
        if len(pending) > _MAX_SECTION_BYTES:
            pending, overlong = pending[-len(_SECTION_START) :], True
    if pending and not overlong:
        yield pending.removesuffix(b"\n")


def _blob_pair(header: bytes) -> BlobPair | None:
    ids = header.partition(b"\nindex ")[2].split(maxsplit=1)
    if not ids:
        return None
    old, _, new = decode_path(ids[0]).partition("..")
    return (old if old.strip("0") else None, new if new.strip("0") else None)


def _reads_as_decoded(body: bytes) -> bool:
    """Say whether git's lines are those of the text, and differ as text where they do as bytes."""
    if b"\0" in body or (b"\r" in body and b"\n\\" in body):  # UTF-16, or lines ended by CR alone
        return False
    if b"\n-" not in body or b"\n+" not in body:
        return True
    text = body.decode("utf-8", "replace")
    if "\ufffd" in text or "\ufeff" in text:
        return False
    if "\r" not in text:
        return True
    return len({line.endswith("\r") for line in text.split("\n") if line[:1] in "+-"}) == 1


def _parse_hunks(body: bytes) -> tuple[Hunk, ...]:
    try:
        lines = chain(OWN_HEADER, body.decode("latin-1").split("\n"))
        [file] = PatchSet(lines, metadata_only=True)
    except (UnidiffParseError, ValueError) as error:
        raise GitError(f"git's diff is garbled ({error}). Check `git` on PATH.") from error
    return tuple(
        Hunk(_lines(h.source_start, h.source_length), _lines(h.target_start, h.target_length))
        for h in file
    )


def _whole_file(body: bytes) -> tuple[Hunk, ...]:
    """A new or deleted file is one hunk, and counting its lines is far quicker than parsing."""
    return (Hunk(range(1, 1 + body.count(b"\n-")), range(1, 1 + body.count(b"\n+"))),)


def _lines(start: int, length: int) -> range:
    return range(start, start + length) if length else range(start + 1, start + 1)
