"""Judges the whole tree of a commit, and reuses what was found in the tree before it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from tiergate.analysis.blobs import BlobCache, with_blob_cache
from tiergate.analysis.bulk import source_to_search
from tiergate.analysis.importers import adopt_imported_code
from tiergate.analysis.index import update_index
from tiergate.analysis.side import Side
from tiergate.config.model import Config
from tiergate.debt.families import grouped
from tiergate.debt.judging import (
    JudgedFile,
    StandingFile,
    StandingSide,
    StandingTree,
    as_added,
    judge_batch,
)
from tiergate.gate.judge import allow_deep_trees
from tiergate.gate.listing import listed
from tiergate.gate.severity import graded
from tiergate.gate.waiver_sources import Waiver
from tiergate.gate.waivers import stands_at
from tiergate.git.change import FileChange
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.model import Effect, Finding, Place, Progress, Role
from tiergate.registry import Covers
from tiergate.workers import collecting_by_hand, map_in_processes, worker_count

_FILES_PER_BATCH = 384
_LEAST_FILES_PER_BATCH = 16
_FILES_HELD_FOR_IMPORTS = 500


class CodeFile(NamedTuple):
    blob: str
    role: Role


class TreeSurvey(NamedTuple):
    code: Mapping[str, CodeFile]
    files: Mapping[str, JudgedFile]
    findings: list[Finding]  # a family of copies is one; none is waived
    waivers: Counter[Waiver]  # each, with the number of findings that it sets aside


def survey(
    repository: Repository,
    tree: str,
    config: Config,
    earlier: TreeSurvey | None = None,
    progress: Progress | None = None,
    indexing: Progress | None = None,
) -> TreeSurvey:
    """Judge every code file, except those whose findings in `earlier` still hold."""
    allow_deep_trees()
    registry = {code: rule for code, rule in config.registry.items() if rule.has_debt}
    config, snapshot = config._replace(registry=registry), Snapshot(repository, tree)
    code, standing = with_blob_cache(
        repository, lambda blobs: _code_files(StandingSide(snapshot, config, blobs), indexing)
    )
    files = dict(_still_true(earlier, code)) if earlier else {}
    waiting = [(path, file.blob) for path, file in code.items() if path not in files]
    for judged in map_in_processes(partial(judge_batch, standing), list(_batches(waiting))):
        files.update((file.path, file) for file in judged)
        if progress:
            progress(len(files), len(code))
    files = dict(sorted(files.items()))
    waivers = _Waivers(files)
    findings = list(_of_files(config, files, waivers))
    source = {path: code[path].blob for path, file in files.items() if file.lines}

    def of_tree(blobs: BlobCache) -> list[Finding]:
        side = Side(snapshot, config, blobs)
        side.roles.adopted |= standing.adopted
        return list(_of_tree(side, source, waivers))

    return TreeSurvey(code, files, findings + with_blob_cache(repository, of_tree), waivers.uses)


class _Waivers:
    def __init__(self, files: Mapping[str, JudgedFile]) -> None:
        self._files = files
        self.uses = Counter({waiver: 0 for file in files.values() for waiver in file.waivers})

    def set_aside(self, code: str, place: Place) -> bool:
        """Say whether a waiver stands at a violation, and count that as a use of it."""
        file = self._files.get(place.path)
        for waiver in file.waivers if file else ():
            if code in waiver.codes and stands_at(waiver, place):
                self.uses[waiver] += 1
                return True
        return False


def _code_files(
    side: StandingSide, progress: Progress | None
) -> tuple[dict[str, CodeFile], StandingTree]:
    """Index the tree. Return its code files, and what the workers need to know of it."""
    roles = side.roles
    update_index(side, progress)
    blobs = {
        path: blob
        for path, blob in side.snapshot.files()
        if roles.is_code(path) and roles.of(path) is not Role.MANIFEST
    }
    importers = [
        FileChange(None, path, None, blob, ())
        for path, blob in blobs.items()
        if roles.of(path) is Role.SOURCE or ((guess := roles.guess(path)) and guess.is_loaded)
    ]
    for at in range(0, len(importers), _FILES_HELD_FOR_IMPORTS):
        change = as_added(side.snapshot, importers[at : at + _FILES_HELD_FOR_IMPORTS])
        with collecting_by_hand():
            adopt_imported_code(change, Side(change.before, side.config, side.blobs), side)
            side.forget_files()
    update_index(side)
    code = {path: CodeFile(blob, roles.of(path)) for path, blob in blobs.items()}
    repository, tree = side.snapshot.repository, side.snapshot.tree
    return code, StandingTree(
        repository.root,
        tree,
        side.config,
        repository.trees,
        roles.known,
        frozenset(roles.adopted),
        source_to_search(side),
    )


def _batches(files: list[tuple[str, str]]) -> Iterator[list[tuple[str, str]]]:
    """They grow smaller, so that the workers end together."""
    while files:
        size = min(
            _FILES_PER_BATCH, max(_LEAST_FILES_PER_BATCH, len(files) // (2 * worker_count()))
        )
        yield files[:size]
        files = files[size:]


def _still_true(
    earlier: TreeSurvey, code: Mapping[str, CodeFile]
) -> Iterator[tuple[str, JudgedFile]]:
    """A file's findings hold while it, and every file that they point to, is the same."""
    for path, file in earlier.files.items():
        named = {path, *(place.path for found in file.findings for place in found.related)}
        if all(code.get(each) == earlier.code.get(each) for each in named):
            yield path, file


def _of_files(
    config: Config, files: Mapping[str, JudgedFile], waivers: _Waivers
) -> Iterator[Finding]:
    copies: dict[str, list[Finding]] = {}
    for found in (found for file in files.values() for found in file.findings):
        if config.registry[found.code].covers is Covers.COPY:
            copies.setdefault(found.code, []).append(found)
        elif found.effect is not Effect.WAIVED:
            yield found
        else:
            places = (Place(found.path, found.line, found.end_line), *found.related)
            any(waivers.set_aside(found.code, p) for p in places if p.path == found.path)
    for pairs in copies.values():
        yield from grouped(pairs, waivers.set_aside)


def _of_tree(side: Side, source: Mapping[str, str], waivers: _Waivers) -> Iterator[Finding]:
    """Ask the rules for what belongs to no one file, such as an import cycle."""
    config = side.config
    for code, rule in config.registry.items():
        if rule.checks_tree and config.is_enabled_anywhere(code):
            check = rule.module("standing").check
            for found in check(side, list(source), config.rules[code], waivers.set_aside):
                ranked = graded(found, config.rule_at(code, found.path).severity)
                [named] = listed(StandingFile(side, found.path, source[found.path]), [ranked])
                # The rule may have another finding on this line, from the file's own check.
                yield named._replace(fingerprint=f"{named.fingerprint}-tree")
