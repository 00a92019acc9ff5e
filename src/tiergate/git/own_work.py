"""The work of a session as one change: what stands now, against that without its own commits.

Taking the commits out, rather than comparing with where the session began, leaves whatever a pull,
a merge or a switch of branch brought on both sides of the change.
"""

import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence

from tiergate.errors import GitError, UnreadableError
from tiergate.git.change import Change
from tiergate.git.commits import StoredCommit, latest_common_ancestor, read_commit, stream_log
from tiergate.git.edits import Edit, diff_edits
from tiergate.git.files import changed_files
from tiergate.git.merge import without_conflicts
from tiergate.git.objects import FILE_MODE, TreeEntry
from tiergate.git.process import decode_path
from tiergate.git.reflog import OwnCommit
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.limits import MAX_SOURCE_BYTES

_BlobEdit = tuple[str, str | None, str | None]  # a path, with its blob before and after
_MOST_CONFLICTS = 127  # `git merge-file` exits with the number of conflicts, up to this


def with_own_commits(uncommitted: Change, own: Mapping[str, OwnCommit]) -> Change:
    """Widen the uncommitted work to the session's commits that are in HEAD."""
    commits = _own_commits_in(uncommitted.repository, "HEAD", own)
    if not commits:
        return uncommitted
    return _taking_out(uncommitted, commits, own)._replace(label=_label("the session", commits))


def left_on_other_branches(repository: Repository, own: Mapping[str, OwnCommit]) -> list[Change]:
    """Return the session's work on each branch that holds commits of it which HEAD does not."""
    here = {commit.sha for commit in _own_commits_in(repository, "HEAD", own)}
    elsewhere = [f"--contains={sha}" for sha in own.keys() - here if repository.find_commit(sha)]
    if not elsewhere:
        return []
    listing = repository.run("for-each-ref", "--format=%(refname)", *elsewhere, "refs/heads")
    changes = []
    for ref in filter(None, decode_path(listing).split("\n")):
        tip = read_commit(repository, ref)
        commits = _own_commits_in(repository, tip.sha, own)
        label = _label(f"branch {ref.removeprefix('refs/heads/')}", commits)
        files = Snapshot(repository, tip.tree)
        nothing = Change(repository, "range", label, files, files, (), head=tip.sha)
        changes.append(_taking_out(nothing, commits, own))
    return changes


def _label(what: str, commits: Sequence[StoredCommit]) -> str:
    return f"{what}, with {len(commits)} {'commit' if len(commits) == 1 else 'commits'}"


def _own_commits_in(
    repository: Repository, tip: str, own: Mapping[str, OwnCommit]
) -> list[StoredCommit]:
    """List them newest first. None can be older than the first that the session made."""
    if not own or not repository.find_commit(tip):
        return []
    older = f"^{next(iter(own))}^"
    rows = stream_log(repository, ("%P",), "--ignore-missing", "--topo-order", tip, older)
    return [read_commit(repository, sha) for sha, _ in rows if sha in own]


def _taking_out(
    change: Change, commits: Sequence[StoredCommit], own: Mapping[str, OwnCommit]
) -> Change:
    repository = change.repository
    undone: dict[str, str | None] = {}
    paths = {path for file in change.files for path in (file.old_path, file.new_path) if path}
    for commit in commits:
        for path, old, new in _edits_made(repository, commit, own[commit.sha].amended):
            now = undone[path] if path in undone else change.before.blob_id(path)
            undone[path] = _undone(repository, now, old, new)
    before = Snapshot(repository, change.before.tree, {**change.before.overlay, **undone})
    edits = {
        path: Edit(_entry(before.blob_id(path)), _entry(change.after.blob_id(path)))
        for path in sorted({*paths, *undone})
    }
    oldest = commits[-1]
    return change._replace(
        before=before,
        files=changed_files(repository, diff_edits(repository, edits)),
        base=own[oldest.sha].amended or next(iter(oldest.parents), None),
        messages=tuple(commit.message for commit in commits),
    )


def _edits_made(repository: Repository, commit: StoredCommit, amended: str) -> Iterator[_BlobEdit]:
    """Yield what a commit did. Of a merge, that is what git would not have done by itself."""
    parents = [amended] if amended and repository.find_commit(amended) else commit.parents
    trees = [read_commit(repository, sha).tree for sha in parents] or [repository.empty_tree]
    records = repository.records_between(trees[0], commit.tree)
    edits = [(r.new_path, r.old_blob, r.new_blob) for r in records if r.old_blob != r.new_blob]
    if len(parents) <= 1:
        yield from edits
        return
    fork = latest_common_ancestor(repository, parents[0], parents[1:])
    base = Snapshot(repository, read_commit(repository, fork).tree if fork else trees[0])
    others = [Snapshot(repository, tree) for tree in trees[1:]]
    for path, ours, result in edits:
        if all(other.blob_id(path) != result for other in others):
            merged = _entry(_merged(repository, ours, base.blob_id(path), others[0].blob_id(path)))
            yield path, merged and without_conflicts(repository, merged, _entry(result)).id, result


def _undone(
    repository: Repository, now: str | None, old: str | None, new: str | None
) -> str | None:
    """Take an edit out of a file. Lines that others have since edited again go back too."""
    return _merged(repository, now, new, old, "--theirs")


def _merged(
    repository: Repository, ours: str | None, base: str | None, theirs: str | None, *flags: str
) -> str | None:
    """Merge three versions of a file. Where lines cannot be merged, theirs is taken."""
    if base == theirs:
        return ours
    if ours in (base, theirs) or theirs is None:
        return theirs
    if ours is None:
        return None
    try:
        with tempfile.TemporaryDirectory(prefix="tiergate-") as folder:
            names = [os.path.join(folder, name) for name in ("ours", "base", "theirs")]
            for name, blob in zip(names, (ours, base, theirs), strict=True):
                with open(name, "wb") as file:
                    file.write(repository.read_blob(blob, limit=MAX_SOURCE_BYTES) if blob else b"")
            statuses = tuple(range(_MOST_CONFLICTS + 1))
            content = repository.git.run("merge-file", "--stdout", *flags, *names, ok=statuses)
    except (UnreadableError, GitError):  # the file is too large, or binary
        return theirs
    return repository.unstored.add(content)


def _entry(blob: str | None) -> TreeEntry | None:
    return TreeEntry(FILE_MODE, blob) if blob else None
