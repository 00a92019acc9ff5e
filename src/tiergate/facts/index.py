"""Keeps the on-disk index of fingerprints in step with a side, and asks it where code stands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from tiergate.config.roles import has_generated_header
from tiergate.errors import GitError, UnreadableError
from tiergate.facts.fingerprints import fingerprints
from tiergate.facts.library import fact_key, packed_imports
from tiergate.facts.scan import scan
from tiergate.facts.side import Side
from tiergate.languages import language_of
from tiergate.languages.parsing import parse
from tiergate.limits import MAX_SOURCE_BYTES
from tiergate.model import Role
from tiergate.store.cache import compress

Progress = Callable[[int, int], None]

_FILES_WORTH_A_POOL = 40
_FILES_PER_TASK = 8
_FILES_PER_WRITE = 400


class _Task(NamedTuple):
    path: str
    blob: str
    raw: bytes


class _Analysed(NamedTuple):
    path: str
    blob: str
    fingerprints: set[int]
    facts: dict[str, bytes]


def update_index(side: Side, progress: Progress | None = None) -> int:
    """Index the side's source files that are not yet, and return how many they were."""
    cache, snapshot = side.library.cache, side.snapshot
    scope = f"{crc32(ascii((side.config.roles, side.config.exclude)).encode()):08x}"
    known = cache.indexed_tree(scope, snapshot.tree)
    files = {**_files_since(side, known), **snapshot.overlay}
    missing = [
        (path, blob)
        for path, blob in files.items()
        if blob
        and language_of(path)
        and side.roles.of(path) is Role.SOURCE
        and not cache.is_indexed(path, blob)
    ]
    done = 0
    for start in range(0, len(missing), _FILES_PER_WRITE):
        batch = []
        for analysed in _analyse_all(side, missing[start : start + _FILES_PER_WRITE]):
            batch.append((analysed.path, analysed.blob, analysed.fingerprints))
            for key, value in analysed.facts.items():
                cache.put(key, value)
            done += 1
            if progress and len(missing) >= _FILES_WORTH_A_POOL:
                progress(done, len(missing))
        cache.index(batch)
    # A tree with an overlay, or with blobs that a partial clone lacks, was not seen whole.
    if known != snapshot.tree and not snapshot.overlay and done == len(missing):
        cache.mark_indexed(scope, snapshot.tree)
    return done


def _files_since(side: Side, known: str | None) -> dict[str, str | None]:
    if known == side.snapshot.tree:
        return {}
    if known:
        with suppress(GitError):  # The tree may have been pruned since.
            changed = side.library.repository.changed_between(known, side.snapshot.tree)
            if not any(path.endswith(".gitattributes") for path in changed):
                return changed
    return dict(side.snapshot.files())


def _analyse_all(side: Side, files: Sequence[tuple[str, str]]) -> Iterable[_Analysed]:
    if len(files) < _FILES_WORTH_A_POOL:
        return [_from_library(side, path, blob) for path, blob in files]
    blobs = side.library.repository.try_blobs([blob for _, blob in files], limit=MAX_SOURCE_BYTES)
    tasks = [
        _Task(path, blob, raw if isinstance(raw, bytes) else b"")
        for (path, blob), raw in zip(files, blobs, strict=True)
    ]
    return _in_parallel(sorted(tasks, key=lambda task: -len(task.raw)))


def _in_parallel(tasks: list[_Task]) -> Iterator[_Analysed]:
    from tiergate.workers import map_in_processes

    return map_in_processes(_analyse, tasks, _FILES_PER_TASK)


def _from_library(side: Side, path: str, blob: str) -> _Analysed:
    """Few files are new to the index, and their outlines were mostly cached as they were judged."""
    file = side.file(path)
    with suppress(UnreadableError):
        if file and not file.blob.is_generated:
            return _Analysed(path, blob, fingerprints(file.outline.shapes), {})
    return _Analysed(path, blob, set(), {})


def _analyse(task: _Task) -> _Analysed:
    language = language_of(task.path)
    with suppress(UnreadableError):
        if language and task.raw and not has_generated_header(task.raw):
            parsed = parse(task.raw, language)
            outline = scan(parsed, language)
            packed = {"outline": outline.pack(), "imports": packed_imports(parsed, language)}
            facts = {fact_key(k, task.blob, language): compress(v) for k, v in packed.items()}
            return _Analysed(task.path, task.blob, fingerprints(outline.shapes), facts)
    return _Analysed(task.path, task.blob, set(), {})
