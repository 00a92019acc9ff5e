"""What a push brings, seen from CI or from the pre-push hook."""

from typing import NamedTuple

from tiergate.errors import GitError, InputError
from tiergate.git import commits, sources
from tiergate.git.change import Change
from tiergate.git.repository import FETCH_MORE, Repository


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
    return sources.between(repository, base, head)


def parse_updates(repository: Repository, updates: str) -> list[tuple[str, str]]:
    """Return the new and the old tip of each ref that is pushed, if the new one is a commit."""
    tips = []
    for line in filter(str.strip, updates.split("\n")):
        try:
            _, local, _, remote = line.rsplit(" ", 3)
        except ValueError:
            raise InputError(
                "--pre-push reads `<local ref> <id> <remote ref> <id>` lines from stdin, as git "
                "writes them. To judge a branch by hand, use --base REF."
            ) from None
        is_deletion = not local.strip("0")
        is_tagged_file = repository.find_object(local) and not repository.find_commit(local)
        if not (is_deletion or is_tagged_file):
            tips.append((local, remote))
    return list(dict.fromkeys(tips))


def unpushed(repository: Repository, ref: str, remote_tip: str | None = None) -> Change:
    """What pushing `ref` adds to the remote's tip, or else to all that the remotes have."""
    head = repository.resolve_commit(ref)
    tip = repository.find_commit(remote_tip) if remote_tip else None
    if tip and commits.merge_base(repository, head, tip.id) == tip.id:
        return sources.between(repository, tip.id, head)
    listed = commits.walk(repository, "rev-list", "--boundary", head, "--not", "--remotes").split()
    known = [sha[1:] for sha in listed if sha.startswith("-")] if listed else [head]
    if known:
        return sources.between(repository, commits.merge_base(repository, head, *known), head)
    if repository.is_shallow:
        raise GitError(f"this shallow clone does not show where the push starts. {FETCH_MORE}")
    return sources.between(repository, None, head)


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
    names = (push.default_branch,) if push.default_branch else ("main", "master")
    if push.branch in names:
        return []
    refs = (f"refs/{place}/{name}" for place in ("remotes/origin", "heads") for name in names)
    return [found.id for ref in refs if (found := repository.find_commit(ref))][:1]
