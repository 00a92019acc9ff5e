"""Judges a great many new files, as in a first commit, a batch at a time and on all cores.

Only one batch is lowered at once. The rules that compare files with one another still see the whole
change, since they read little but cached facts.
"""

import gc
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from tiergate import limits
from tiergate.analysis.blobs import BlobCache
from tiergate.analysis.bulk import source_to_search
from tiergate.analysis.comparison import BatchTotals, Comparison
from tiergate.analysis.kept_trees import KeptTrees
from tiergate.analysis.lines import code_lines_in
from tiergate.config.model import Config
from tiergate.gate.checks import compares_files, measured, run_checks
from tiergate.gate.surface import exports
from tiergate.git.change import Change, FileChange
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.git.unstored import UnstoredBlobs
from tiergate.model import Finding, Role, Skipped
from tiergate.store.cache import FactsCache
from tiergate.workers import collecting_by_hand, in_background


class _SharedState(NamedTuple):
    """All that another process needs to see the change as this one does."""

    location: str
    unstored: UnstoredBlobs
    facts: dict[str, bytes]
    config: Config
    snapshots: list[tuple[str, dict[str, str | None]]]  # each side's tree and overlay
    adopted: frozenset[str]
    searched: dict[str, bytes] | None
    contents: dict[str, bytes]  # of the batched files, by path
    kept: KeptTrees


class _BatchResult(NamedTuple):
    findings: list[Finding]
    unread: list[Skipped]
    unread_tests: list[Skipped]
    facts: dict[str, bytes]
    notes: list[str]
    measures: dict[str, float]
    totals: BatchTotals


class _Batch(Comparison):
    def __init__(self, blobs: BlobCache, state: _SharedState, files: list[FileChange]) -> None:
        self._state = state
        before, after = (Snapshot(blobs.repository, *side) for side in state.snapshots)
        after.searched = state.searched
        change = Change(blobs.repository, "range", "batch", before, after, tuple(files))
        super().__init__(change, state.config, blobs)

    def _read_files(self) -> None:
        self.after.roles.adopted |= self._state.adopted
        for file in self.change.files:
            if new := self.after.file(file.path):
                new.blob.hold(self._state.contents[file.path])
            self._read(file, is_imported=False)
        self.notes.clear()  # The whole change has them already.


def check_in_batches(comparison: Comparison) -> list[Finding]:
    """Run all the rules, and record in `comparison` what the batches measure."""
    change = comparison.change
    state = _SharedState(
        change.repository.root,
        change.repository.unstored,
        comparison.shared_facts,
        comparison.config,
        [(side.tree, dict(side.overlay)) for side in (change.before, change.after)],
        frozenset(comparison.after.roles.adopted),
        source_to_search(comparison.after),
        {path: new.blob.raw for path in comparison.batched if (new := comparison.after.file(path))},
        comparison.after.blobs.kept,
    )
    with in_background(partial(_check, state), list(_batches(comparison))) as pending:
        with collecting_by_hand():
            of_the_whole = run_checks(comparison)
            gc.collect(0)  # while the workers are busy, and not after them
        results = list(pending)
    for result in results:
        comparison.after.blobs.cache.put_all(result.facts)
        comparison.unread += result.unread
        comparison.unread_tests += result.unread_tests
        comparison.notes += [note for note in result.notes if note not in comparison.notes]
        for code, value in result.measures.items():
            comparison.batch_measures[code] = comparison.batch_measures.get(code, 0) + value
    unread = {test.path for test in comparison.unread_tests}
    comparison.tests = [c for c in comparison.tests if not (c.after and c.after.path in unread)]
    totals = zip(*(result.totals for result in results), strict=True)
    comparison.batch_totals = BatchTotals(*map(sum, totals))
    return [finding for result in results for finding in result.findings] + of_the_whole


def _batches(comparison: Comparison) -> Iterator[list[FileChange]]:
    """Neighbours stay together, since they read the same helpers. Tests take less memory."""
    for role, limit in (
        (Role.TEST, 3 * limits.BYTES_PER_BATCH),
        (Role.SOURCE, limits.BYTES_PER_BATCH),
    ):
        batch: list[FileChange] = []
        size = 0
        for file in (file for file, its_role in comparison.roles.items() if its_role is role):
            if file.path in comparison.batched and (new := comparison.after.file(file.path)):
                if batch and size + len(new.blob.raw) > limit:
                    yield batch
                    batch, size = [], 0
                batch.append(file)
                size += len(new.blob.raw)
        if batch:
            yield batch


def _check(state: _SharedState, files: list[FileChange]) -> _BatchResult:
    with collecting_by_hand():
        result = _judged(state, files)
        gc.collect(0)
    return result


def _judged(state: _SharedState, files: list[FileChange]) -> _BatchResult:
    with Repository.discover(state.location) as repository, closing(FactsCache()) as scratch:
        repository.unstored = state.unstored
        scratch.borrow(state.facts)
        batch = _Batch(BlobCache(repository, scratch, state.kept), state, files)
        rules = [rule for rule in batch.config.registry.values() if not compares_files(rule)]
        findings = run_checks(batch, rules)
        measures = {rule.code: measured(batch, rule, ()) or 0 for rule in rules if rule.evidence}
        test_lines = sum(code_lines_in(changed.after, changed.added) for changed in batch.tests)
        totals = BatchTotals(exports(batch), test_lines)
        facts = {k: fact for k, fact in scratch.take_unwritten().items() if k not in state.facts}
        state.facts.update(facts)  # for the later batches of this process
        result = _BatchResult(
            findings, batch.unread, batch.unread_tests, facts, batch.notes, measures, totals
        )
        batch.discard()
        return result
