"""Finding the change that a CI job was started for, from its platform's variables."""

import json
from collections.abc import Mapping
from typing import Any

from tiergate.errors import GitError, InputError, UsageError
from tiergate.git import commits, sources
from tiergate.git.change import Change
from tiergate.git.push import Push, pushed_change
from tiergate.git.repository import FETCH_MORE, Repository

_NAME_A_BASE = "Name a range with --base REF, or one commit with --commit REF."


def range_from_environment(repository: Repository, environ: Mapping[str, str]) -> Change | None:
    """Return None outside GitHub Actions and GitLab CI. Nothing is ever fetched."""
    if environ.get("GITHUB_EVENT_NAME"):
        return _github(repository, environ)
    if environ.get("CI_COMMIT_SHA"):
        return _gitlab(repository, environ)
    return None


def _github(repository: Repository, environ: Mapping[str, str]) -> Change:
    event, head = environ["GITHUB_EVENT_NAME"], environ.get("GITHUB_SHA") or "HEAD"
    if event.startswith("pull_request"):
        return _pull_request(repository, environ, head, github_payload(environ))
    if event == "merge_group":
        payload = github_payload(environ)
        base = _text(payload, "merge_group", "base_sha")
        if not base:
            raise InputError(f"the event's payload has no merge_group.base_sha. {_NAME_A_BASE}")
        head = _text(payload, "merge_group", "head_sha") or head
        return _since(repository, base, head, "merge queue")
    if event == "push":
        payload = github_payload(environ)
        ref = _text(payload, "ref") or environ.get("GITHUB_REF", "")
        push = Push(
            before=_text(payload, "before"),
            head=head,
            branch=ref.removeprefix("refs/heads/"),
            default_branch=_text(payload, "repository", "default_branch"),
            first_commit=_text(payload, "commits", 0, "id"),
        )
        return pushed_change(repository, push)
    raise UsageError(f"GitHub's `{event}` event names no change to judge. {_NAME_A_BASE}")


def _pull_request(
    repository: Repository, environ: Mapping[str, str], checked_out: str, payload: object
) -> Change:
    tip = _text(payload, "pull_request", "head", "sha")
    # For pull_request_target GITHUB_SHA is the base branch, which may be a merge of its own.
    if environ["GITHUB_EVENT_NAME"] != "pull_request_target" and repository.find_commit(
        checked_out
    ):
        merge = commits.read_commit(repository, checked_out)
        if len(merge.parents) > 1 and merge.sha != tip:
            change = _since(repository, merge.parents[0], merge.sha, "pull request")
            return change._replace(notes=_unseen_messages(repository, merge))
    # The payload's base.sha can be stale, so the branch is asked too.
    branch = _text(payload, "pull_request", "base", "ref") or environ.get("GITHUB_BASE_REF")
    bases = (f"refs/remotes/origin/{branch}", _text(payload, "pull_request", "base", "sha"))
    known = [found.id for base in bases if (found := repository.find_commit(base))]
    if tip and not repository.find_commit(tip):
        # Fetching is enough. Under pull_request_target a checkout would put a fork's code where
        # later steps run it with the repository's secrets, so actions/checkout refuses.
        raise GitError(
            f"this clone lacks the pull request's commit {tip}. Add `fetch-depth: 0` under "
            f"`with:` of actions/checkout, and run `git fetch origin {tip}` before this step. "
            "The gate reads that commit without checking it out."
        )
    head = repository.resolve_commit(tip or checked_out)
    fork = commits.merge_base(repository, head, *known) if known else None
    if fork is None:
        raise GitError(f"this clone lacks the base of the pull request. {FETCH_MORE}")
    return sources.between(repository, fork, head, "pull request")


def _unseen_messages(repository: Repository, merge: commits.StoredCommit) -> tuple[str, ...]:
    if not repository.is_shallow:
        return ()
    base, tip = merge.parents[:2]
    if commits.merge_base(repository, tip, base) or (
        commits.read_commit(repository, tip).parents == (base,)
    ):
        return ()
    return (
        "This clone is shallow: all the code was judged, but Gate-Waive trailers of older commits "
        "may be unseen. Add `fetch-depth: 0` to actions/checkout.",
    )


def _gitlab(repository: Repository, environ: Mapping[str, str]) -> Change:
    head = environ["CI_COMMIT_SHA"]
    target = environ.get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA")
    if base := target or environ.get("CI_MERGE_REQUEST_DIFF_BASE_SHA"):
        return _since(repository, base, head, "merge request")
    push = Push(
        before=environ.get("CI_COMMIT_BEFORE_SHA", ""),
        head=head,
        branch=environ.get("CI_COMMIT_BRANCH") or environ.get("CI_COMMIT_REF_NAME", ""),
        default_branch=environ.get("CI_DEFAULT_BRANCH", ""),
    )
    source = environ.get("CI_PIPELINE_SOURCE", "push")
    if source != "push" and push.is_new_branch and push.branch == push.default_branch:
        raise UsageError(f"GitLab's `{source}` pipeline names no change to judge. {_NAME_A_BASE}")
    return pushed_change(repository, push)


def _since(repository: Repository, base: str, head: str, label: str) -> Change:
    """The platform vouches for the base, so a shallow clone need not hold the commits between."""
    if not repository.find_commit(base):
        raise GitError(f"this clone lacks {base}, the base of the {label}. {FETCH_MORE}")
    base, head = repository.resolve_commit(base), repository.resolve_commit(head)
    return sources.between(
        repository, commits.merge_base(repository, head, base) or base, head, label
    )


def github_payload(environ: Mapping[str, str]) -> object:
    path = environ.get("GITHUB_EVENT_PATH", "")
    try:
        with open(path, "rb") as file:
            return json.load(file)
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(
            f"cannot read the event's payload at GITHUB_EVENT_PATH ({error}). {_NAME_A_BASE}"
        ) from error


def _text(payload: Any, *keys: str | int) -> str:
    """Return the string that the keys lead to; empty if there is none."""
    try:
        for key in keys:
            payload = payload[key]
    except (LookupError, TypeError):
        return ""
    return payload if isinstance(payload, str) else ""
