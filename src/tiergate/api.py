"""The gate from Python."""

import os
from dataclasses import replace

from tiergate.config.load import config_at, config_for
from tiergate.config.model import Profile
from tiergate.errors import NothingToJudgeError
from tiergate.gate.evidence import Supplied
from tiergate.gate.judge import judge
from tiergate.git.repository import Repository
from tiergate.git.select import select
from tiergate.model import Replay, Verdict

_Path = str | os.PathLike[str]


def check(
    repo: _Path = ".",
    *,
    base: str | None = None,
    head: str | None = None,
    commit: str | None = None,
    patch: bytes | str | None = None,
    worktree: bool = False,
    profile: Profile | None = None,
    config: _Path | None = None,
    evidence: Supplied | None = None,
    use_cache: bool = True,
) -> Verdict:
    """Judge what is staged, or the one change that the arguments name.

    Raises a `TiergateError` if the gate cannot do its job, as when the change is empty.
    """
    raw_patch = patch.encode(errors="surrogateescape") if isinstance(patch, str) else patch
    with Repository.discover(repo) as repository:
        change = select(
            repository,
            base=base,
            head=head,
            commit=commit,
            patch=raw_patch,
            worktree=worktree,
            environ={},
        )
        if change.is_empty:
            raise NothingToJudgeError(f"nothing to judge: no change in {change.label}.")
        settings, notes = config_for(
            change, path=os.fspath(config) if config else None, profile=profile
        )
        verdict = judge(change, settings, evidence or Supplied(), use_cache=use_cache)
    return replace(verdict, notes=(*notes, *verdict.notes))


def replay(
    repo: _Path = ".",
    *,
    count: int = 100,
    ref: str = "HEAD",
    profile: Profile | None = None,
    config: _Path | None = None,
) -> Replay:
    """Judge each of the last `count` first-parent commits."""
    from tiergate.gate.replay import replay as replay_commits

    with Repository.discover(repo) as repository:
        settings = config_at(
            repository, path=os.fspath(config) if config else None, profile=profile
        )
        return replay_commits(repository, settings, ref, count)
