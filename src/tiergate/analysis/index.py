"""Keeps the on-disk index of fingerprints in step with a side, and asks it where code stands."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from zlib import crc32

from tiergate.analysis.blobs import Blob, BlobCache
from tiergate.analysis.fingerprints import seeds
from tiergate.analysis.side import Side
from tiergate.errors import GitError, MissingObjectError, UnreadableError
from tiergate.git.repository import Repository
from tiergate.languages import language_of
from tiergate.model import Progress, Role
from tiergate.store.cache import FactsCache

_FILES_PER_TASK = 24
_FILES_PER_WRITE = 1000
_Entry = tuple[str, str]  # a path and its blob
_Indexed = tuple[str, str, Sequence[int]]  # and its fingerprints


def update_index(side: Side, progress: Progress | None = None) -> int:
    """Index the side's source files that are not yet. Return how many the clone lacks."""
    cache, snapshot = side.blobs.cache, side.snapshot
    scope = f"{crc32(ascii((side.config.roles, side.config.exclude)).encode()):08x}"
    known = cache.indexed_tree(scope, snapshot.tree)
    wanted = [
        (path, blob)
        for path, blob in {**_files_since(side, known), **snapshot.overlay}.items()
        if blob
        and language_of(path)
        and side.roles.of(path) is Role.SOURCE
        and not cache.is_indexed(path, blob)
    ]
    unwritten: list[_Indexed] = []
    done = 0
    for batch in _fingerprinted(side.blobs, wanted):
        unwritten += batch
        done += len(batch)
        # Each write touches pages all over the table, so they must grow rarer as it grows.
        if len(unwritten) >= max(_FILES_PER_WRITE, done // 2):
            cache.index(unwritten)
            unwritten.clear()
        if progress and len(wanted) > _FILES_PER_TASK:
            progress(done, len(wanted))
    if unwritten:
        cache.index(unwritten)
    # A tree under an overlay, or with blobs that a partial clone lacks, was not seen whole.
    if known != snapshot.tree and not snapshot.overlay and done == len(wanted):
        cache.mark_indexed(scope, snapshot.tree)
    return len(wanted) - done


def _files_since(side: Side, known: str | None) -> dict[str, str | None]:
    if known == side.snapshot.tree:
        return {}
    if known:
        with suppress(GitError):  # The tree may have been pruned since.
            changed = side.blobs.repository.changed_between(known, side.snapshot.tree)
            if not any(path.endswith(".gitattributes") for path in changed):
                return changed
    return dict(side.snapshot.files())


def _fingerprinted(blobs: BlobCache, files: list[_Entry]) -> Iterator[list[_Indexed]]:
    """A few files are mostly in the cache already, from being judged. Many are worth all cores."""
    repository = blobs.repository
    if len(files) <= 2 * _FILES_PER_TASK:
        yield _fingerprint(blobs, files)
        return
    from tiergate.workers import map_in_processes

    stored = [entry for entry in files if entry[1] not in repository.unstored]
    starts = range(0, len(stored), _FILES_PER_TASK)
    tasks = [(repository.root, stored[start : start + _FILES_PER_TASK]) for start in starts]
    for indexed, facts in map_in_processes(_fingerprint_apart, tasks):
        blobs.cache.put_all(facts)
        yield indexed
    yield _fingerprint(blobs, [entry for entry in files if entry[1] in repository.unstored])


def _fingerprint_apart(task: tuple[str, list[_Entry]]) -> tuple[list[_Indexed], dict[str, bytes]]:
    """A worker shares neither git nor the database, so it hands its facts back."""
    location, files = task
    with Repository.discover(location) as repository, closing(FactsCache()) as scratch:
        return _fingerprint(BlobCache(repository, scratch), files), scratch.take_unwritten()


def _fingerprint(blobs: BlobCache, files: list[_Entry]) -> list[_Indexed]:
    indexed: list[_Indexed] = []
    for path, blob_id in files:
        language = language_of(path)
        assert language is not None
        blob, prints = Blob(blobs, blob_id, language), array("q")
        try:
            if not blob.is_generated:
                prints.extend(set(seeds(blob.outline).hashes))
                _ = blob.imports  # while the tree is at hand
        except MissingObjectError:
            continue
        except UnreadableError:
            pass
        indexed.append((path, blob_id, prints))
    return indexed
