"""Changes of great size: which are refused, and which are read on all cores."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import accumulate

from tiergate import limits
from tiergate.analysis.blobs import Blob, BlobCache
from tiergate.analysis.side import Side, SourceFile
from tiergate.errors import InputError, UnreadableError
from tiergate.git.change import Change, FileChange
from tiergate.languages.parsing import parse_source
from tiergate.memory import is_memory_limited
from tiergate.model import Role
from tiergate.store.cache import FactsCache

_FILES_PER_TASK = 24
_BYTES_WORTH_A_THREAD = 200_000


def refuse_if_too_large(change: Change, before: Side, after: Side) -> None:
    """This parses nothing, and stops reading at the limit."""
    edited = (file for file in change.files if file.old_blob != file.new_blob)
    files = [one for f in edited for one in (*_code(before, f.old_path), *_code(after, f.new_path))]
    if _hold_more_than(files, limits.MAX_CHANGE_BYTES):
        raise InputError(
            f"the changed source and tests hold more than {limits.MAX_CHANGE_BYTES:,} bytes, "
            "counting both versions of each file, so nothing was judged. Split the change. "
            "If the code is not yours, first commit a config that excludes it."
        )


def bulk_additions(change: Change, before: Side, after: Side) -> list[SourceFile]:
    """Return the new source and tests, if there is much and none can have moved from elsewhere."""
    new = [found for f in change.files if not f.old_path for found in _code(after, f.new_path)]
    if not _hold_more_than(new, limits.BATCHED_FROM_BYTES - 1):
        return []
    return [] if any(_removes_code(before, file) for file in change.files) else new


def read_facts(side: Side, files: list[SourceFile], unparsed: set[SourceFile]) -> dict[str, bytes]:
    """Find and cache their facts in other processes."""
    from tiergate.workers import map_in_processes

    wanted = [(file.blob, _is_source(file), file not in unparsed) for file in files if _size(file)]
    tasks = range(0, len(wanted), _FILES_PER_TASK)
    _keep_trees(side.blobs, [blob for blob, is_source, _ in wanted if is_source])
    facts: dict[str, bytes] = {}
    for found in map_in_processes(partial(_read_apart, side.blobs, wanted), tasks):
        facts |= found
    side.blobs.cache.borrow(facts)  # They are written while the batches run.
    return facts


def certain_tests(files: list[SourceFile]) -> set[SourceFile]:
    """No import can make them source, so nothing need parse them before their batch does."""
    return {f for f in files if not _is_source(f) and not f.side.roles.guess(f.path)}


def source_to_search(side: Side) -> dict[str, bytes] | None:
    """Read all the source once, for the many searches of a large job. None if there is too much."""
    roles, contents, size = side.roles, {}, 0
    blobs = {
        path: blob
        for path, blob in side.snapshot.files()
        if roles.language_of(path) and roles.of(path) is Role.SOURCE
    }
    read = side.snapshot.repository.try_blobs(blobs.values(), limit=limits.MAX_SOURCE_BYTES)
    for path, raw in zip(blobs, read, strict=True):
        if isinstance(raw, bytes):
            contents[path] = raw
            if (size := size + len(raw)) > limits.MAX_SEARCHED_BYTES:
                return None
    return contents


def parse_ahead(change: Change, before: Side, after: Side) -> None:
    """Outline each source file while a thread parses the next: tree-sitter releases the GIL."""
    edited = (file for file in change.files if file.old_blob != file.new_blob)
    code = (one for f in edited for one in (*_code(after, f.new_path), *_code(before, f.old_path)))
    files = [file for file in code if _size(file) and not file.blob.is_generated]
    # Reading the sources here keeps the thread from talking to git.
    if len(files) < 2 or sum(len(file.blob.source) for file in files) < _BYTES_WORTH_A_THREAD:
        return
    if is_memory_limited():  # A thread reserves a heap of its own, and crawls without one.
        return
    from concurrent.futures import ThreadPoolExecutor

    files.sort(key=lambda file: not _is_source(file))
    thread = ThreadPoolExecutor(1)
    try:
        parses = [thread.submit(getattr, file.blob, "parsed") for file in files]
        for file, parse in zip(files, parses, strict=True):
            with suppress(UnreadableError):  # The comparison meets it too, and reports it.
                parse.result()
                _ = _is_source(file) and file.outline, file.blob.imports
    finally:
        thread.shutdown(cancel_futures=True)


def _is_source(file: SourceFile) -> bool:
    return file.side.roles.of(file.path) is Role.SOURCE


def _keep_trees(blobs: BlobCache, source: list[Blob]) -> None:
    """Parse in threads, so that the workers and the search for copies all share one tree."""
    if is_memory_limited():
        return
    from concurrent.futures import ThreadPoolExecutor

    from tiergate.workers import worker_count

    blobs.kept.room = room = limits.KEPT_FOR_BATCHES_BYTES
    threads, parses = ThreadPoolExecutor(worker_count()), {}
    try:
        for blob in (blob for blob in source if not blob.is_generated):
            if (room := room - len(blob.source)) < 0:
                break
            parses[blob] = threads.submit(parse_source, blob.source, blob.language)
        for blob, parse in parses.items():
            with suppress(UnreadableError):  # The comparison meets it too, and reports it.
                blobs.kept.keep(blob.id, blob.language, parse.result())
    finally:
        threads.shutdown(cancel_futures=True)


def _read_apart(
    parent: BlobCache, wanted: list[tuple[Blob, bool, bool]], start: int
) -> dict[str, bytes]:
    """The blobs are read already, so a worker does not talk to its parent's git."""
    with closing(FactsCache()) as scratch:
        blobs = BlobCache(parent.repository, scratch, parent.kept)
        for known, is_source, is_parsed in wanted[start : start + _FILES_PER_TASK]:
            blob = Blob(blobs, known.id, known.language)
            blob.hold(known.raw)
            with suppress(UnreadableError):  # The comparison meets it too, and reports it.
                if not blob.is_generated and blob.vocabulary.declarations:
                    _ = blob.declared_names
                if not blob.is_generated and is_parsed:
                    _ = blob.syntax_errors, blob.imports
                    _ = blob.seeds if is_source else blob.function_names
            blob.dismantle_trees()
        return scratch.take_unwritten()


def _removes_code(before: Side, file: FileChange) -> bool:
    if not (file.old_path and before.file(file.old_path)):
        return False
    return file.new_path != file.old_path or any(hunk.removed for hunk in file.hunks)


def _code(side: Side, path: str | None) -> Iterator[SourceFile]:
    if path and side.roles.of(path) in (Role.SOURCE, Role.TEST) and (file := side.file(path)):
        yield file


def _hold_more_than(files: list[SourceFile], limit: int) -> bool:
    """Generated code does not count. To tell it takes decoding, so first try the plain sum."""
    written = (file for file in files if not file.blob.is_generated)
    return all(
        any(size > limit for size in accumulate(map(_size, some)))
        for some in (read_in_a_row(files), written)
    )


def read_in_a_row(files: list[SourceFile]) -> Iterator[SourceFile]:
    """Yield each file once it is read. Git gives many quicker than it gives them one by one."""
    if not files:
        return
    is_read = [file.blob.is_read for file in files]
    unread = (file.blob.id for file, known in zip(files, is_read, strict=True) if not known)
    repository = files[0].side.blobs.repository
    contents = repository.try_blobs(unread, limit=limits.MAX_SOURCE_BYTES)
    for file, known in zip(files, is_read, strict=True):
        if not known and isinstance(raw := next(contents), bytes):
            file.blob.hold(raw)
        yield file


def _size(file: SourceFile) -> int:
    try:
        return len(file.blob.raw)
    except UnreadableError:  # The comparison meets it too, and reports it.
        return 0
