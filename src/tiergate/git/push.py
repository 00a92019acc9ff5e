"""What a push brings, seen from CI or from the pre-push hook."""

from typing import NamedTuple

from tiergate.errors import GitError, InputError
from tiergate.git import commits, sources
from tiergate.git.change import Change
from tiergate.git.hooks import hooks_folder, is_runnable
from tiergate.git.repository import FETCH_MORE, Repository

_USUAL_DEFAULT_BRANCHES = ("main", "master")


class Push(NamedTuple):
    """A push as a CI platform tells it. What it does not tell is empty."""

    before: str
    head: str
    branch: str
    default_branch: str
    first_commit: str = ""

    @property
    def is_new_branch(self) -> bool:
        return not self.before.strip("0")


def pushed_change(repository: Repository, push: Push) -> Change:
    head = repository.resolve_commit(push.head)
    base = _base_of(repository, push, head)
    if base == head:
        note = "The push brought no new commit, so the one that it points at was judged."
        return sources.commit(repository, head)._replace(notes=(note,))
    default_branches = _default_branch_tip(repository, push) if push.branch else []
    return _own_work(repository, base, head, default_branches)


def parse_updates(repository: Repository, updates: str) -> list[tuple[str, str, str]]:
    """Return the new tip, the old tip and the remote name of each ref, if it is a commit."""
    tips = []
    for line in filter(str.strip, updates.split("\n")):
        try:
            _, local, name, remote = line.rsplit(" ", 3)
        except ValueError:
            raise InputError(
                "--pre-push reads `<local ref> <id> <remote ref> <id>` lines from stdin, as git "
                "writes them. To judge a branch by hand, use --base REF."
            ) from None
        is_deletion = not local.strip("0")
        is_tagged_file = repository.find_object(local) and not repository.find_commit(local)
        if not (is_deletion or is_tagged_file):
            tips.append((local, remote, name))
    return list(dict.fromkeys(tips))


def unpushed(
    repository: Repository, ref: str, remote_tip: str | None = None, remote_ref: str = ""
) -> Change:
    """What pushing `ref` adds to the remote's tip, or else to all that the remotes have."""
    head = repository.resolve_commit(ref)
    tip = repository.find_commit(remote_tip) if remote_tip else None
    default_branches = _default_branches_of_remotes(repository, remote_ref)
    if tip and commits.merge_base(repository, head, tip.id) == tip.id:
        return _own_work(repository, tip.id, head, default_branches)
    listed = commits.walk(repository, "rev-list", "--boundary", head, "--not", "--remotes").split()
    known = [sha[1:] for sha in listed if sha.startswith("-")] if listed else [head]
    if known:
        base = commits.merge_base(repository, head, *known)
        return _own_work(repository, base, head, default_branches)
    if repository.is_shallow:
        raise GitError(f"this shallow clone does not show where the push starts. {FETCH_MORE}")
    return sources.between(repository, None, head)


def _own_work(
    repository: Repository, base: str | None, head: str, default_branches: list[str]
) -> Change:
    """Leave out what was merged from the default branch, which was judged when it landed there."""
    merged = commits.merge_base(repository, head, *default_branches) if default_branches else None
    shared = commits.merge_base(repository, base, merged) if base and merged else None
    if not base or not merged or shared == merged:
        return sources.between(repository, base, head)
    if shared == base:
        change = sources.between(repository, merged, head)
    else:
        change = sources.between_without(repository, base, head, merged)
    note = f"What the push merged from the default branch, up to {merged[:7]}, is left out."
    return change._replace(notes=(*change.notes, note))


def _default_branches_of_remotes(repository: Repository, pushed_to: str) -> list[str]:
    """Return their tips, or none if the push is to one of them: then all of it is landing."""
    patterns = (f"refs/remotes/*/{name}" for name in ("HEAD", *_USUAL_DEFAULT_BRANCHES))
    listing = commits.walk(
        repository, "for-each-ref", "--format=%(objectname) %(refname) %(symref)", *patterns
    )
    rows = [line.split() for line in listing.splitlines()]
    names = {row[-1].split("/", 3)[-1] for row in rows}
    return [] if pushed_to.removeprefix("refs/heads/") in names else [row[0] for row in rows]


def has_unpushed_commits(repository: Repository, *, beyond: str | None = None) -> bool:
    """Say whether a branch or HEAD has a commit that no remote has, and `beyond` lacks too."""
    known = ["--remotes", *filter(None, [beyond])]
    listing = ("-1", "--ignore-missing", "--branches", "HEAD", "--not", *known, "--")
    return bool(repository.run("rev-list", *listing))


def with_first_ref_note(repository: Repository, change: Change, ref: str) -> Change:
    """pre-commit and prek name only a push's first ref. Say so, if another could hold new work."""
    # `tiergate init --push` writes a plain hook beside theirs, which is told of every ref.
    for hook in (hooks_folder(repository) / name for name in ("pre-push", "pre-push.legacy")):
        if is_runnable(hook) and b"tiergate check --pre-push" in hook.read_bytes():
            return change
    if not has_unpushed_commits(repository, beyond=repository.resolve_commit(ref)):
        return change
    note = (
        "pre-commit and prek name only the first ref of a push, so any other was not judged. "
        "`tiergate init --push` adds a hook that judges them all."
    )
    return change._replace(notes=(*change.notes, note))


def _base_of(repository: Repository, push: Push, head: str) -> str | None:
    before = None if push.is_new_branch else repository.find_commit(push.before)
    if before and commits.merge_base(repository, head, before.id) == before.id:
        return before.id
    if repository.is_shallow and not (before or push.is_new_branch):
        raise GitError(f"this clone lacks {push.before}, where the push starts. {FETCH_MORE}")
    # A new branch or a forced push starts where it leaves what was there already.
    known = [before.id] if before else []
    known += _default_branch_tip(repository, push)
    if known and (fork := commits.merge_base(repository, head, *known)):
        return fork
    if repository.find_commit(push.first_commit):
        parent = commits.first_parent(
            repository, commits.read_commit(repository, push.first_commit)
        )
        return parent.sha if parent else None
    if repository.is_shallow and commits.read_commit(repository, head).parents:
        raise GitError(f"this shallow clone does not show where the push starts. {FETCH_MORE}")
    is_first_push = push.is_new_branch and push.branch == push.default_branch
    if known or is_first_push or not commits.read_commit(repository, head).parents:
        return None
    on_default_branch = push.branch == push.default_branch
    missing = push.before if on_default_branch else push.default_branch or "main"
    raise GitError(
        f"this clone lacks {missing}, so it does not show where the push starts. "
        f"Add `git fetch origin {missing}` before this step, or name a base with --base REF."
    )


def _default_branch_tip(repository: Repository, push: Push) -> list[str]:
    names = (push.default_branch,) if push.default_branch else _USUAL_DEFAULT_BRANCHES
    if push.branch in names:
        return []
    refs = (f"refs/{place}/{name}" for place in ("remotes/origin", "heads") for name in names)
    return [found.id for ref in refs if (found := repository.find_commit(ref))][:1]
