"""Judging one change, with the cache or without."""

import sys

from tiergate.config.model import Config
from tiergate.facts.clones.index import Progress, update_index
from tiergate.facts.comparison import Comparison
from tiergate.facts.library import Library, with_library
from tiergate.facts.side import Side
from tiergate.gate.verdict import verdict_on
from tiergate.git.change import Change
from tiergate.git.commits import read_commit
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.limits import MAX_TREE_DEPTH
from tiergate.model import NOTHING_SUPPLIED, Supplied, Verdict

_FRAMES_PER_TREE_LEVEL = 12


def judge(
    change: Change,
    config: Config,
    supplied: Supplied = NOTHING_SUPPLIED,
    *,
    use_cache: bool = True,
    progress: Progress | None = None,
) -> Verdict:
    return with_library(
        change.repository,
        lambda library: judge_with(library, change, config, supplied, progress),
        use_cache=use_cache,
    )


def warm_index(
    repository: Repository, config: Config, progress: Progress | None = None, ref: str = "HEAD"
) -> None:
    """Index a commit now, so that the first change to need it does not wait."""
    if repository.find_commit(ref):
        _allow_deep_trees()
        snapshot = Snapshot(repository, read_commit(repository, ref).tree)
        with_library(
            repository, lambda library: update_index(Side(snapshot, config, library), progress)
        )


def judge_with(
    library: Library,
    change: Change,
    config: Config,
    supplied: Supplied = NOTHING_SUPPLIED,
    progress: Progress | None = None,
) -> Verdict:
    """Judge with a library that the caller holds, and can use again for the next commit."""
    _allow_deep_trees()
    comparison = Comparison(change, config, library, progress)
    return verdict_on(comparison, supplied)


def _allow_deep_trees() -> None:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_TREE_DEPTH * _FRAMES_PER_TREE_LEVEL))
