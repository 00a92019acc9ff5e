"""What the gate would have said about past commits."""

import gc
from itertools import chain
from typing import NamedTuple

from tiergate.analysis.blobs import BlobCache, with_blob_cache
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.kept_trees import KeptTrees
from tiergate.authorship import Attribution
from tiergate.config.load import FilePath, config_at, config_for, default_config
from tiergate.config.model import Config
from tiergate.errors import ConfigError, TiergateError, UsageError
from tiergate.gate.judge import allow_deep_trees, warm_index
from tiergate.gate.verdict import verdict_on
from tiergate.git import sources
from tiergate.git.commits import CommitInfo, first_parent_commits
from tiergate.git.repository import Repository
from tiergate.limits import KEPT_IN_A_REPLAY_BYTES
from tiergate.model import NOTHING_SUPPLIED, Progress, Replay, ReplayedCommit
from tiergate.workers import collecting_by_hand, in_background

_COMMITS_PER_TASK = 4  # few, so that one worker is not left with several large commits


def replay(
    repository: Repository,
    ref: str,
    count: int,
    *,
    config_path: FilePath | None = None,
    profile: str | None = None,
    progress: Progress | None = None,
) -> Replay:
    """Judge the last `count` first-parent commits, each by its parent's config or by one file."""
    if count < 1:
        raise UsageError(f"replay takes a number of commits, 1 or more, not {count}.")
    config = config_at(repository, path=config_path, profile=profile) if config_path else None
    commits = first_parent_commits(repository, ref, count)
    if len(commits) > _COMMITS_PER_TASK:  # Index once, rather than in each worker.
        warm_index(repository, config or default_config(), ref=commits[0].sha)
    starts = range(0, len(commits), _COMMITS_PER_TASK)
    tasks = [commits[start : start + _COMMITS_PER_TASK] for start in starts]
    attribution = Attribution(config or _present_config(repository))
    judged: list[ReplayedCommit] = []
    judge = _Judge(repository, config, profile, KeptTrees(KEPT_IN_A_REPLAY_BYTES), len(tasks) > 1)
    repository.close()  # Each worker starts a git of its own.
    with in_background(judge.run, tasks) as batches:
        agents = attribution.of_commits(repository, commits)
        for done, agent in zip(chain.from_iterable(batches), agents, strict=True):
            judged.append(done._replace(agent=agent))
            if progress:
                progress(len(judged), len(commits))
    latest = next((commit.verdict.profile for commit in judged if commit.verdict), "default")
    return Replay(ref, latest, tuple(judged))


def _present_config(repository: Repository) -> Config:
    """The agents that are described today apply to old commits too."""
    try:
        return config_at(repository)
    except ConfigError:  # each commit is judged by its own config, so the replay can go on
        return default_config()


class _Judge(NamedTuple):
    repository: Repository  # A worker keeps it, and so the files that it has searched.
    config: Config | None
    profile: str | None
    kept: KeptTrees
    has_peers: bool  # Other workers judge the neighbouring commits, and the index is built.

    def run(self, commits: list[CommitInfo]) -> list[ReplayedCommit]:
        allow_deep_trees()
        self.repository.trees.clear()  # They would pile up over a long history.
        with collecting_by_hand(), self.repository:
            return with_blob_cache(
                self.repository, lambda blobs: [self._judge(blobs, commit) for commit in commits]
            )

    def _judge(self, blobs: BlobCache, commit: CommitInfo) -> ReplayedCommit:
        about = commit.sha, commit.subject, commit.author, commit.date
        gc.collect(0)  # what is left of the previous commit
        blobs.cache.is_shared = self.has_peers
        try:
            change = sources.commit(self.repository, commit.sha)
            config = self.config or config_for(change, profile=self.profile)[0]
            own = BlobCache(self.repository, blobs.cache, self.kept)
            comparison = Comparison(change, config, own)
            blobs.cache.flush()  # The workers on the neighbouring commits must index these files.
            verdict = verdict_on(comparison, NOTHING_SUPPLIED)
            self._keep_earlier_trees(comparison)
            comparison.discard()
            return ReplayedCommit(*about, verdict)
        except TiergateError as error:
            return ReplayedCommit(*about, None, str(error))

    def _keep_earlier_trees(self, comparison: Comparison) -> None:
        """Older commits come next, and one of them wrote each file as this one found it."""
        for before, after, _ in (*comparison.source, *comparison.tests):
            earlier = before and before.blob.tree_at_hand
            if after:
                self.kept.drop(after.blob.id, after.blob.language)
            if before and earlier:
                self.kept.keep(before.blob.id, before.blob.language, earlier)
