"""Ends sessions of checks. No hook runs after a commit, so the next command finds it out."""

import os
from collections.abc import Iterator

from tiergate.errors import TiergateError
from tiergate.git import sources
from tiergate.git.change import Change
from tiergate.git.commits import stream_log
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.iterations.model import MINUTE, Outcome, Session, Watch, storable
from tiergate.iterations.store import Store
from tiergate.iterations.tables import Tables
from tiergate.model import Decision

_COMMITS_SEARCHED = 100
_COMMITS_JUDGED = 3


def repository_key(repository: Repository) -> str:
    """Name a repository as seen from its state folder, so that moving both changes nothing."""
    try:
        return storable(os.path.relpath(repository.common_dir, repository.state_dir))
    except ValueError:  # They are on different Windows drives.
        return storable(repository.common_dir)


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
        if outcome := _outcome(repository, watch, session, change):
            ended.append(session._replace(outcome=outcome))
        elif idle:
            ended.append(session._replace(outcome=Outcome.ABANDONED))
    return ended


def save_ended(tables: Tables, ended: list[Session]) -> None:
    """Write the outcomes, but not of a session that another process has since added to."""
    for session in ended:
        if tables.session(session.id) == session._replace(outcome=None):
            tables.save(session, unchanged_tries=len(session.tries))


def _outcome(
    repository: Repository, watch: Watch, session: Session, change: Change | None
) -> Outcome | None:
    if _was_bypassed(repository, watch, session, change):
        return Outcome.BYPASSED
    if watch.passed_files is None:
        return None
    # People commit part of what passed. After a failure, though, a part proves nothing:
    # the failed try may hold the same files.
    enough = any if watch.passed_files and session.tries[-1].passed else all
    files = watch.passed_files.items()
    for _, tree in _later_commits(repository, watch.ref, watch.base, change):
        if enough(tree.blob_id(path) == blob for path, blob in files):
            return Outcome.SUCCESS
    return None


def _was_bypassed(
    repository: Repository, watch: Watch, session: Session, change: Change | None
) -> bool:
    """Whether the rejected try was committed: as it was, or altered but with the same fault."""
    # An agent's hook judges the session's commits too, so its next try still shows their faults.
    if not watch.rejected_files or (change and change.messages):
        return False
    paths, rejected = list(watch.rejected_files), list(watch.rejected_files.values())
    versions: dict[tuple[str | None, ...], str] = {}  # each with the first commit that holds it
    for sha, tree in _later_commits(repository, watch.ref, watch.rejected_base, change):
        blobs = [tree.blob_id(path) for path in paths]
        if blobs == rejected:
            return True
        if sha:
            versions.setdefault(tuple(blobs), sha)
    codes = set(session.tries[-1].violated)
    suspects = list(versions.values())[:_COMMITS_JUDGED]
    return any(_has_fault(repository, sha, paths, codes) for sha in suspects)


def _has_fault(repository: Repository, sha: str, paths: list[str], codes: set[str]) -> bool:
    """Whether the gate rejects this commit of these files for one of these rules."""
    from tiergate.config.load import config_for
    from tiergate.gate.judge import judge

    try:
        change = sources.commit(repository, sha)
        if not any(file.path in paths for file in change.files):
            return False
        verdict = judge(change, config_for(change)[0])
    except TiergateError:  # a commit that cannot be judged proves nothing
        return False
    return verdict.decision is Decision.REJECT and not codes.isdisjoint(verdict.reason_codes)


def _later_commits(
    repository: Repository, ref: str, base: str | None, change: Change | None
) -> Iterator[tuple[str, Snapshot]]:
    """Yield the commits since `base`, oldest first, after the likeliest tree with no commit id."""
    if change:
        if change.base == base:
            return
        yield "", change.before
    # HEAD too: the branch may have been renamed, or merged and deleted.
    revisions = [ref, "HEAD", *([f"^{base}"] if base else [])]
    log = list(stream_log(repository, ("%T",), "--ignore-missing", "--reverse", *revisions))
    for sha, tree in log[:_COMMITS_SEARCHED]:
        yield sha, Snapshot(repository, tree)
