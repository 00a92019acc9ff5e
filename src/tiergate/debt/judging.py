"""Runs the rules on files that stand, each as if it were new.

Each file is a change of its own. So it has the rules' work budgets to itself, and its findings do
not depend on which other files are in its batch.
"""

import gc
from collections.abc import Iterator
from typing import NamedTuple

from tiergate.analysis.blobs import BlobCache, with_blob_cache
from tiergate.analysis.bulk import read_in_a_row
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.index import update_index
from tiergate.analysis.side import Side
from tiergate.config.model import Config
from tiergate.errors import UnreadableError
from tiergate.gate.checks import run_checks
from tiergate.gate.judge import allow_deep_trees
from tiergate.gate.listing import listed
from tiergate.gate.not_judged import not_judged
from tiergate.gate.syntax_errors import set_misread_aside, unread_tests
from tiergate.gate.waiver_sources import Waiver, in_comments
from tiergate.gate.waivers import apply_waivers, fault_of
from tiergate.git.change import Change, FileChange, Hunk
from tiergate.git.objects import TreeEntry
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.model import Effect, Finding, Role, Skipped
from tiergate.workers import collecting_by_hand

_HELD_BYTES = 110 * 1024 * 1024  # of trees, which neighbours share
_READ_BY_A_RULE = (Role.SOURCE, Role.TEST, Role.EXAMPLE, Role.MIGRATION)


class StandingTree(NamedTuple):
    """All that another process needs to judge files of a tree."""

    location: str
    id: str
    config: Config
    folders: dict[str, dict[str, TreeEntry]]
    roles: dict[str, Role]
    adopted: frozenset[str]  # what is source because source imports it
    searched: dict[str, bytes] | None  # see `source_to_search`


class JudgedFile(NamedTuple):
    """All that is kept of a file once its trees are freed."""

    path: str
    lines: int  # of source code
    findings: tuple[Finding, ...]
    waivers: tuple[Waiver, ...]
    skipped: tuple[Skipped, ...]
    not_judged: tuple[Skipped, ...]
    notes: tuple[str, ...]  # in which a rule says what it could not read


class StandingSide(Side):
    """A commit's tree, which can let go of the files that were read from it."""

    def forget_files(self) -> None:
        self.forget_trees()
        self._files.clear()
        self._searches.clear()
        self.blobs.blob.cache_clear()
        gc.collect(0)  # Syntax trees hold cycles. See `collecting_by_hand`.


class StandingFile(Comparison):
    """One file of a tree, compared with nothing."""

    is_audit = True

    def __init__(self, side: Side, path: str, blob: str) -> None:
        self._side = side
        added = FileChange(None, path, None, blob, _all_lines(side, path))
        super().__init__(as_added(side.snapshot, [added]), side.config, side.blobs)

    def _read_files(self) -> None:
        self.after = self._side  # Its roles are settled, and its neighbours share what it has read.
        for file in self.change.files:
            self._read(file, is_imported=False)
        self.notes.clear()  # So far they only say which code is new.


def as_added(snapshot: Snapshot, files: list[FileChange]) -> Change:
    repository = snapshot.repository
    nothing = Snapshot(repository, repository.empty_tree)
    return Change(repository, "range", "audit", nothing, snapshot, tuple(files))


def judge_batch(tree: StandingTree, files: list[tuple[str, str]]) -> list[JudgedFile]:
    """A worker process shares neither git nor the cache's connection, so this opens its own."""
    allow_deep_trees()
    with collecting_by_hand(), Repository.discover(tree.location) as repository:
        repository.trees = tree.folders
        return with_blob_cache(repository, lambda blobs: list(_judged(blobs, tree, files)))


def _judged(
    blobs: BlobCache, tree: StandingTree, files: list[tuple[str, str]]
) -> Iterator[JudgedFile]:
    side = StandingSide(Snapshot(blobs.repository, tree.id), tree.config, blobs)
    side.roles.known = tree.roles
    side.roles.adopted |= tree.adopted
    side.snapshot.searched = tree.searched
    update_index(side)  # It is up to date, unless there is no cache on disk.
    tests = {path: side.file(path) for path, _ in files if side.roles.of(path) is Role.TEST}
    read = read_in_a_row([*filter(None, tests.values())])  # Source is at hand already.
    for path, blob in files:
        if tests.get(path):
            next(read)
        comparison = StandingFile(side, path, blob)
        yield _judge(comparison, path)
        vars(comparison).clear()  # Its cycles would keep the nodes that it holds.
        if blobs.held.size > _HELD_BYTES:
            side.forget_trees()
            gc.collect(0)
            blobs.held.size = 0
    side.forget_files()


def _judge(comparison: Comparison, path: str) -> JudgedFile:
    found, skipped = set_misread_aside(comparison, run_checks(comparison))
    found, _ = apply_waivers(comparison, found)
    debts = [f for f in found if f.effect in (Effect.VIOLATED, Effect.WAIVED) or f.severity]
    skipped += unread_tests(comparison)
    read = [changed.after for changed in (*comparison.source, *comparison.tests) if changed.after]
    file = comparison.after.readable_file(path) if read or debts else None
    waivers = in_comments(file) if file else ()
    return JudgedFile(
        path,
        len(file.outline.code_lines) if file and comparison.source else 0,
        listed(comparison, debts),
        tuple(waiver for waiver in waivers if not fault_of(comparison.config, waiver)),
        tuple(skipped),
        tuple(each for each in not_judged(comparison) if each not in skipped),
        tuple(comparison.notes),
    )


def _all_lines(side: Side, path: str) -> tuple[Hunk, ...]:
    file = side.file(path) if side.roles.of(path) in _READ_BY_A_RULE else None
    try:
        source = file.blob.source if file else b""
    except UnreadableError:  # The comparison meets this error too, and reports it.
        return ()
    lines = source.count(b"\n") + (not source.endswith(b"\n"))
    return (Hunk(range(1, 1), range(1, lines + 1)),) if source else ()
