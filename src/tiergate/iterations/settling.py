"""Ends sessions of checks. No hook runs after a commit, so the next command finds it out."""

import os
from collections.abc import Iterator

from tiergate.git.change import Change
from tiergate.git.commits import stream_log
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.iterations.model import MINUTE, Outcome, Session, Watch, storable
from tiergate.iterations.store import Store
from tiergate.iterations.tables import Tables

_COMMITS_SEARCHED = 100


def repository_key(repository: Repository) -> str:
    """Name a repository as seen from its state folder, so that moving both changes nothing."""
    return storable(os.path.relpath(repository.common_dir, repository.state_dir))


def current_ref(repository: Repository) -> str:
    """Name what is checked out here, in a way that git resolves from any worktree."""
    if branch := repository.branch():
        return storable(f"refs/heads/{branch}")
    if os.path.samefile(repository.git_dir, repository.common_dir):
        return "main-worktree/HEAD"
    return storable(f"worktrees/{os.path.basename(repository.git_dir)}/HEAD")


def find_ended(
    store: Store,
    repository: Repository,
    *,
    at: int,
    idle_minutes: int,
    checking: tuple[str, Change] | None = None,
) -> list[Session]:
    """Return the open sessions that are over, with their outcomes. Git runs with no lock held.

    `checking` is the ref and change of a check in progress. A check is in a hurry: it leaves
    other refs' sessions until they are idle, and asks git only if the change cannot tell.
    """
    ended = []
    for watch, session in store.read(lambda tables: tables.watched(repository_key(repository))):
        idle = at - session.updated >= idle_minutes * MINUTE
        change = checking[1] if checking and checking[0] == watch.ref else None
        if checking and not change and not idle:
            continue
        if _was_committed(watch, session, _later_trees(repository, watch, change)):
            ended.append(session._replace(outcome=Outcome.SUCCESS))
        elif idle:
            ended.append(session._replace(outcome=Outcome.ABANDONED))
    return ended


def save_ended(tables: Tables, ended: list[Session]) -> None:
    """Write the outcomes, but not of a session that another process has since added to."""
    for session in ended:
        if tables.session(session.id) == session._replace(outcome=None):
            tables.save(session, unchanged_tries=len(session.tries))


def _was_committed(watch: Watch, session: Session, trees: Iterator[Snapshot]) -> bool:
    if watch.passed_files is None:
        return False
    # People commit part of what passed. After a failure, though, a part proves nothing:
    # the failed try may hold the same files.
    enough = any if watch.passed_files and session.tries[-1].passed else all
    files = watch.passed_files.items()
    return any(enough(tree.blob_id(path) == blob for path, blob in files) for tree in trees)


def _later_trees(repository: Repository, watch: Watch, change: Change | None) -> Iterator[Snapshot]:
    if change:
        if change.base == watch.base:
            return
        yield change.before
    # HEAD too: the branch may have been renamed, or merged and deleted.
    revisions = [watch.ref, "HEAD", *([f"^{watch.base}"] if watch.base else [])]
    log = list(stream_log(repository, ("%T",), "--ignore-missing", "--reverse", *revisions))
    for _, tree in log[:_COMMITS_SEARCHED]:
        yield Snapshot(repository, tree)
