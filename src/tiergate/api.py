"""The gate from Python."""

import math
import os
from collections.abc import Iterable

from tiergate.config.load import config_for
from tiergate.config.model import Profile
from tiergate.debt.model import Audit
from tiergate.errors import InputError, NothingToJudgeError
from tiergate.gate.judge import judge
from tiergate.git.repository import Repository
from tiergate.git.select import select
from tiergate.model import NOTHING_SUPPLIED, Replay, Supplied, Verdict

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
    coverage: _Path | Iterable[_Path] = (),
) -> Verdict:
    """Judge what is staged, or the one change that the arguments name.

    Raises a `TiergateError` if the gate cannot do its job, as when the change is empty.
    """
    evidence = evidence or NOTHING_SUPPLIED
    _validate(evidence)
    reports = [coverage] if isinstance(coverage, str | os.PathLike) else coverage
    paths = (*evidence.coverage_reports, *(os.fspath(report) for report in reports))
    evidence = evidence._replace(coverage_reports=paths)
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
        settings, notes = config_for(change, path=config, profile=profile)
        verdict = judge(change, settings, evidence, use_cache=use_cache)
    return verdict._replace(notes=(*notes, *verdict.notes))


def _validate(evidence: Supplied) -> None:
    """NaN is neither better nor worse than anything, so it would pass for no change."""
    if not all(0 <= percent <= 100 for percent in evidence.coverage or ()):
        raise InputError(f"coverage must be two percentages, not {evidence.coverage}.")
    # No run can be more than 100 percent shorter.
    if not -100 <= (evidence.run_time_change or 0) < math.inf:
        raise InputError(f"run time cannot change by {evidence.run_time_change} percent.")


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
        return replay_commits(repository, ref, count, config_path=config, profile=profile)


def audit(
    repo: _Path = ".",
    *,
    ref: str = "HEAD",
    trend: int | None = None,
    profile: Profile | None = None,
    config: _Path | None = None,
) -> Audit:
    """Find the debt that stands at a commit, and count it at `trend` points of history."""
    from tiergate.debt.audit import audit as audit_commit

    with Repository.discover(repo) as repository:
        return audit_commit(repository, ref, config_path=config, profile=profile, trend=trend)
