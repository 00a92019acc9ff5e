"""Keeps the on-disk index of fingerprints in step with a side, and asks it where code stands."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from zlib import crc32

from tiergate.analysis.blobs import Blob, BlobCache
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.side import Side
from tiergate.errors import GitError, MissingObjectError, UnreadableError
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.languages import Language
from tiergate.languages.classifier import is_named_like_a_suite, sways_neighbours
from tiergate.model import Progress, Role
from tiergate.store.cache import FactsCache

_FILES_PER_TASK = 24
_FILES_PER_WRITE = 1000
_Files = dict[str, str | None]  # the blob at each path, or None where it is gone
_Entry = tuple[str, str, Language]  # a path, its blob and its language
_Indexed = tuple[str, str, Sequence[int]]  # a path, its blob and its fingerprints


def update_index(side: Side, progress: Progress | None = None) -> int:
    """Index the side's source files that are not yet. Return how many the clone lacks."""
    cache, snapshot = side.blobs.cache, side.snapshot
    scope = f"{crc32(ascii((side.config.roles, side.config.exclude)).encode()):08x}"
    known = cache.indexed_tree(scope, snapshot.tree)
    lacking = _index(side, _files_since(side, known), progress)
    # A tree under an overlay, or with blobs that a partial clone lacks, was not seen whole.
    if known != snapshot.tree and not snapshot.overlay and not lacking:
        cache.mark_indexed(scope, snapshot.tree)
    return lacking


def update_index_for(comparison: Comparison) -> int:
    """Index what is source before a change, and the untouched files that it makes source."""
    if comparison.is_audit:  # The whole tree was indexed first.
        return 0
    changed: _Files = {file.old_path: None for file in comparison.change.files if file.old_path}
    changed |= {file.new_path: file.new_blob for file in comparison.change.files if file.new_path}
    lacking = update_index(comparison.before, comparison.progress)
    swayed = _swayed(comparison.after, changed, comparison.change.before)
    untouched = {path: blob for path, blob in swayed.items() if path not in changed}
    return max(lacking, _index(comparison.after, untouched, comparison.progress))


def _index(side: Side, files: _Files, progress: Progress | None) -> int:
    cache = side.blobs.cache
    wanted = [
        (path, blob, language)
        for path, blob in files.items()
        if blob
        and (language := side.roles.language_of(path))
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
    return len(wanted) - done


def _files_since(side: Side, known: str | None) -> _Files:
    """List the files that may be source on this side, and were not when `known` was indexed."""
    snapshot = side.snapshot
    if known:
        with suppress(GitError):  # The tree may have been pruned since.
            changed = snapshot.repository.changed_between(known, snapshot.tree)
            changed |= snapshot.overlay
            return changed | _swayed(side, changed, Snapshot(snapshot.repository, known))
    return dict(snapshot.files())


def _swayed(side: Side, changed: _Files, earlier: Snapshot) -> _Files:
    """List the files whose role may have changed with their neighbours or their importers."""
    folders = tuple(
        path[: path.rfind("/") + 1]
        for path, blob in changed.items()
        if _sways_roles(path, blob, earlier)
    )
    neighbours = side.snapshot.files() if folders else ()
    adopted = {path: side.snapshot.blob_id(path) for path in side.roles.adopted}
    return adopted | {path: blob for path, blob in neighbours if path.startswith(folders)}


def _sways_roles(path: str, blob: str | None, earlier: Snapshot) -> bool:
    """Say whether a changed file can make source of others in or below its folder."""
    folder, _, name = path.rpartition("/")
    if name == ".gitattributes":
        return True
    if blob and earlier.is_file(path):
        return False
    return (not blob and is_named_like_a_suite(folder)) or sways_neighbours(name)


def _fingerprinted(blobs: BlobCache, files: list[_Entry]) -> Iterator[list[_Indexed]]:
    """Files that were judged are in the cache already. Many others are worth all cores."""
    if blobs.cache.is_shared:  # Another worker judges these in order, so the two meet halfway.
        yield _fingerprint(blobs, files[::-1])
        return
    repository = blobs.repository
    stored = [
        (path, blob, language)
        for path, blob, language in files
        if blob not in repository.unstored and not Blob(blobs, blob, language).is_outlined
    ]
    if len(stored) <= 2 * _FILES_PER_TASK:
        yield _fingerprint(blobs, files)
        return
    from tiergate.workers import map_in_processes

    starts = range(0, len(stored), _FILES_PER_TASK)
    tasks = [(repository.root, stored[start : start + _FILES_PER_TASK]) for start in starts]
    for indexed, facts in map_in_processes(_fingerprint_apart, tasks):
        blobs.cache.put_all(facts)
        yield indexed
    done = {path for path, _, _ in stored}
    yield _fingerprint(blobs, [entry for entry in files if entry[0] not in done])


def _fingerprint_apart(task: tuple[str, list[_Entry]]) -> tuple[list[_Indexed], dict[str, bytes]]:
    """A worker shares neither git nor the database, so it hands its facts back."""
    location, files = task
    with Repository.discover(location) as repository, closing(FactsCache()) as scratch:
        return _fingerprint(BlobCache(repository, scratch), files), scratch.take_unwritten()


def _fingerprint(blobs: BlobCache, files: list[_Entry]) -> list[_Indexed]:
    indexed: list[_Indexed] = []
    for path, blob_id, language in files:
        blob, prints = Blob(blobs, blob_id, language), array("q")
        try:
            if not blob.is_generated:
                prints.extend(set(blob.seeds.hashes))
                _ = blob.imports, blob.syntax_errors  # while the tree is at hand
        except MissingObjectError:
            continue
        except UnreadableError:
            pass
        indexed.append((path, blob_id, prints))
    return indexed
