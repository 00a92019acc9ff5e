"""Judging one change, with the cache or without."""

import sys

from tiergate.analysis.blobs import BlobCache, with_blob_cache
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.index import update_index
from tiergate.analysis.side import Side
from tiergate.config.load import config_for
from tiergate.config.model import CONFIG_FILE, Config
from tiergate.gate.verdict import verdict_on
from tiergate.git.change import Change
from tiergate.git.commits import read_commit
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.limits import MAX_TREE_DEPTH
from tiergate.model import NOTHING_SUPPLIED, Progress, Supplied, Verdict

_FRAMES_PER_TREE_LEVEL = 12


def cached_config_for(change: Change, profile: str | None = None) -> tuple[Config, tuple[str, ...]]:
    """Like `config_for`, but a hook need not read the same YAML at every commit."""
    if not change.before.is_file(CONFIG_FILE):
        return config_for(change, profile=profile)
    return with_blob_cache(
        change.repository, lambda blobs: config_for(change, profile=profile, cache=blobs.cache)
    )


def judge(
    change: Change,
    config: Config,
    supplied: Supplied = NOTHING_SUPPLIED,
    *,
    use_cache: bool = True,
    progress: Progress | None = None,
) -> Verdict:
    return with_blob_cache(
        change.repository,
        lambda blobs: judge_with(blobs, change, config, supplied, progress),
        use_cache=use_cache,
    )


def warm_index(
    repository: Repository, config: Config, progress: Progress | None = None, ref: str = "HEAD"
) -> None:
    """Index a commit now, so that the first change to need it does not wait."""
    if repository.find_commit(ref):
        allow_deep_trees()
        snapshot = Snapshot(repository, read_commit(repository, ref).tree)
        with_blob_cache(
            repository, lambda blobs: update_index(Side(snapshot, config, blobs), progress)
        )


def judge_with(
    blobs: BlobCache,
    change: Change,
    config: Config,
    supplied: Supplied = NOTHING_SUPPLIED,
    progress: Progress | None = None,
) -> Verdict:
    """Judge with a blob cache that the caller holds."""
    allow_deep_trees()
    comparison = Comparison(change, config, blobs, progress)
    comparison.coverage_reports = supplied.coverage_reports
    verdict = verdict_on(comparison, supplied)
    return _with_changed_lines(comparison, verdict) if supplied.coverage_reports else verdict


def _with_changed_lines(comparison: Comparison, verdict: Verdict) -> Verdict:
    from tiergate.analysis.changed_lines import coverage_of_change

    measured = comparison.once(coverage_of_change)
    return verdict._replace(
        changed_lines=measured.counts,
        uncovered_lines=measured.uncovered,
        notes=(*verdict.notes, *measured.notes),
    )


def allow_deep_trees() -> None:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_TREE_DEPTH * _FRAMES_PER_TREE_LEVEL))
