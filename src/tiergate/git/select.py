"""Choosing the change to judge, from what was asked for and where the gate runs."""

import os
from collections.abc import Callable, Mapping

from tiergate.errors import UsageError
from tiergate.git import sources
from tiergate.git.change import Change
from tiergate.git.repository import Repository


def select(
    repository: Repository,
    *,
    base: str | None = None,
    head: str | None = None,
    commit: str | None = None,
    patch: bytes | None = None,
    worktree: bool = False,
    ci: bool = False,
    environ: Mapping[str, str] = os.environ,
) -> Change:
    """Return the one change named. With none: pre-commit's range, the staged, the CI job's."""
    named = [base is not None, commit is not None, patch is not None, worktree, ci]
    if sum(named) > 1:
        raise UsageError("name one change: --base, --commit, --patch, --worktree or --ci.")
    if head is not None and base is None:
        raise UsageError("--head needs --base. To judge one commit, use --commit.")
    if base is not None:
        return sources.commit_range(repository, base, "HEAD" if head is None else head)
    if commit is not None:
        return sources.commit(repository, commit)
    if patch is not None:
        return sources.patch(repository, patch)
    if worktree:
        return sources.worktree(repository)
    if not ci:
        return _unnamed(repository, environ)
    if change := _of_ci_job(repository, environ):
        return change
    raise UsageError(
        "--ci found no variables of GitHub Actions or GitLab CI. Name a range with --base REF."
    )


def select_pushed(
    repository: Repository, read_updates: Callable[[], str], environ: Mapping[str, str] = os.environ
) -> list[Change]:
    """Return a change for each ref being pushed. Git lists them on the hook's stdin."""
    from tiergate.git.push import has_unpushed_commits, parse_updates, unpushed

    if pushed := _pushed_under_pre_commit(repository, environ):
        return [pushed]
    if updates := read_updates().strip():
        return [unpushed(repository, *update) for update in parse_updates(repository, updates)]
    if job := _of_ci_job(repository, environ):  # as under `pre-commit run --all-files`
        return [job]
    # Git lists no refs when the remote is up to date, which looks the same as a lost stdin.
    if has_unpushed_commits(repository):
        raise UsageError(
            "--pre-push found no refs on stdin, so it cannot tell what is being pushed. "
            "`tiergate init --push` writes a hook that passes them on; lefthook needs "
            "`use_stdin: true`. To judge a branch by hand, use --base REF."
        )
    return []


def is_ci(environ: Mapping[str, str] = os.environ) -> bool:
    flags = (environ.get(name, "") for name in ("CI", "GITHUB_ACTIONS", "GITLAB_CI"))
    return any(flag.lower() not in ("", "0", "false") for flag in flags)


def _unnamed(repository: Repository, environ: Mapping[str, str]) -> Change:
    is_push = "PRE_COMMIT_REMOTE_BRANCH" in environ
    if not is_push and (base := environ.get("PRE_COMMIT_FROM_REF")):
        return sources.commit_range(repository, base, environ.get("PRE_COMMIT_TO_REF") or "HEAD")
    if pushed := _pushed_under_pre_commit(repository, environ):
        return pushed
    staged = sources.staged(repository)
    return (staged.is_empty and _of_ci_job(repository, environ)) or staged


def _pushed_under_pre_commit(repository: Repository, environ: Mapping[str, str]) -> Change | None:
    # When the push holds a root commit, pre-commit names the branch and no range.
    ref = environ.get("PRE_COMMIT_TO_REF") or environ.get("PRE_COMMIT_LOCAL_BRANCH")
    if not ref:
        return None
    from tiergate.git.push import unpushed, with_first_ref_note

    remote_ref = environ.get("PRE_COMMIT_REMOTE_BRANCH", "")
    change = unpushed(repository, ref, environ.get("PRE_COMMIT_FROM_REF"), remote_ref)
    is_push = "PRE_COMMIT_LOCAL_BRANCH" in environ
    return with_first_ref_note(repository, change, ref) if is_push else change


def _of_ci_job(repository: Repository, environ: Mapping[str, str]) -> Change | None:
    from tiergate.git.ci import range_from_environment

    return range_from_environment(repository, environ)
