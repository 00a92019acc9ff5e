"""What the gate would have said about past commits."""

from typing import NamedTuple

from tiergate.config.model import Config
from tiergate.errors import TiergateError, UsageError
from tiergate.facts.clones.index import Progress
from tiergate.facts.library import Library, with_library
from tiergate.gate.judge import judge_with, warm_index
from tiergate.git import sources
from tiergate.git.commits import CommitInfo, first_parent_commits
from tiergate.git.repository import Repository
from tiergate.model import Replay, ReplayedCommit
from tiergate.workers import map_in_processes

_COMMITS_PER_TASK = 20  # neighbours share blobs, so a worker takes a run of them


class _Task(NamedTuple):
    location: str
    config: Config
    commits: list[CommitInfo]


def replay(
    repository: Repository, config: Config, ref: str, count: int, progress: Progress | None = None
) -> Replay:
    """Judge each of the last `count` first-parent commits by one config: today's."""
    if count < 1:
        raise UsageError(f"replay takes a number of commits, 1 or more, not {count}.")
    commits = first_parent_commits(repository, ref, count)[::-1]
    if len(commits) > _COMMITS_PER_TASK:
        warm_index(repository, config, ref=commits[0].sha)  # once, rather than in each worker
    tasks = [
        _Task(repository.root, config, commits[start : start + _COMMITS_PER_TASK])
        for start in range(0, len(commits), _COMMITS_PER_TASK)
    ]
    judged: list[ReplayedCommit] = []
    for batch in map_in_processes(_judge_run, tasks):
        judged += batch
        if progress:
            progress(len(judged), len(commits))
    return Replay(ref, config.profile, tuple(reversed(judged)))


def _judge_run(task: _Task) -> list[ReplayedCommit]:
    with Repository.discover(task.location) as repository:
        return with_library(
            repository,
            lambda library: [_judge_one(library, task.config, commit) for commit in task.commits],
        )


def _judge_one(library: Library, config: Config, commit: CommitInfo) -> ReplayedCommit:
    about = commit.sha, commit.subject, commit.author, commit.date
    try:
        change = sources.commit(library.repository, commit.sha)
        return ReplayedCommit(*about, judge_with(library, change, config))
    except TiergateError as error:
        return ReplayedCommit(*about, None, str(error))
