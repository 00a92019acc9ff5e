"""From a diff to changed files, with hunks that follow the decoded text of each side."""

from collections.abc import Mapping

from tiergate import text
from tiergate.errors import UnreadableError
from tiergate.git.change import FileChange, Hunk
from tiergate.git.diff import BlobPair, Diff, run_diff
from tiergate.git.objects import FILE_MODE, TreeEntry
from tiergate.git.repository import Repository
from tiergate.limits import MAX_SOURCE_BYTES

_TEXT_PER_NUL = 100  # source may hold a stray NUL in a string; binary formats are full of them


def changed_files(repository: Repository, diff: Diff) -> tuple[FileChange, ...]:
    records = [record for record in diff.records if record.old_blob or record.new_blob]
    pairs = dict.fromkeys((record.old_blob, record.new_blob) for record in records)
    unread = [pair for pair in pairs if pair[0] != pair[1] and pair not in diff.hunks]
    hunks = diff.hunks | _decoded_hunks(repository, unread)
    files = []
    for record in records:
        old, new = record.old_blob, record.new_blob
        found = hunks.get((old, new), ())
        paths = (record.old_path if old else None, record.new_path if new else None)
        files.append(FileChange(*paths, old, new, found or (), binary=found is None))
    return tuple(sorted(files, key=lambda file: file.path))


def _decoded_hunks(
    repository: Repository, pairs: list[BlobPair]
) -> dict[BlobPair, tuple[Hunk, ...] | None]:
    """Compare the text of what git took for binary, or read in another way. None: it has none."""
    hunks: dict[BlobPair, tuple[Hunk, ...] | None] = {}
    texts: dict[BlobPair, tuple[bytes, bytes]] = {}
    for pair in pairs:
        old, new = pair
        try:
            before, after = _plain_text(repository, old), _plain_text(repository, new)
        except UnreadableError:
            before = after = None
        if after is None or (before is None and new is None):
            hunks[pair] = None
        elif (before or b"") != after:  # a binary file that becomes text is all new
            texts[pair] = (before or b"", after)
    return hunks | _compare(repository, texts) if texts else hunks


def _compare(
    repository: Repository, texts: Mapping[BlobPair, tuple[bytes, bytes]]
) -> dict[BlobPair, tuple[Hunk, ...]]:
    from tiergate.git.scratch import scratch_store

    with scratch_store(repository) as store:
        ids = [(store.write("blob", old), store.write("blob", new)) for old, new in texts.values()]
        trees = [
            store.write_tree({str(n): TreeEntry(FILE_MODE, blob) for n, blob in enumerate(side)})
            for side in zip(*ids, strict=True)
        ]
        diff = run_diff(store.git, "diff-tree", *trees, decoded=True)
    return {pair: diff.hunks[decoded] for pair, decoded in zip(texts, ids, strict=True)}


def _plain_text(repository: Repository, blob: str | None) -> bytes | None:
    """Return a blob as UTF-8 with LF line ends; None if it is binary."""
    if blob is None:
        return b""
    raw = repository.read_blob(blob, limit=MAX_SOURCE_BYTES)
    decoded = text.decode(raw)
    nuls = decoded.count("\0")
    if nuls and (
        nuls > 1 + len(decoded) // _TEXT_PER_NUL or "\ufffd" in raw.decode(errors="replace")
    ):
        return None
    return decoded.encode()
