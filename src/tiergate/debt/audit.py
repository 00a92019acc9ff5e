"""An audit: the survey of a commit, ranked and summed, and the trend that led to it."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from tiergate.config.load import FilePath, config_for
from tiergate.config.model import Config
from tiergate.debt.model import Audit, Debt, FileDebt, FolderDebt, StandingWaiver, TrendPoint
from tiergate.debt.ranking import points_of, ranked
from tiergate.debt.survey import TreeSurvey, survey
from tiergate.errors import UsageError
from tiergate.git.activity import commits_per_file, first_parent_dates, line_dates
from tiergate.git.change import Change, ChangeKind
from tiergate.git.commits import StoredCommit, read_commit
from tiergate.git.repository import FETCH_MORE, Repository
from tiergate.git.snapshot import Snapshot
from tiergate.model import Effect, Finding, Progress

LARGE_FILE_LINES = 1000  # of code
_SHALLOW = (
    "This clone is shallow, so the ranks, the ages of waivers and the trend rest on part of the "
    f"history. {FETCH_MORE}"
)


def audit(
    repository: Repository,
    ref: str,
    *,
    config_path: FilePath | None = None,
    profile: str | None = None,
    trend: int | None = None,
    progress_for: Callable[[str], Progress | None] = lambda _: None,
) -> Audit:
    """Audit a commit. `progress_for` is given the label of each stage."""
    if trend is not None and trend < 1:
        raise UsageError(f"the trend takes a number of points, 1 or more, not {trend}.")
    commit = read_commit(repository, ref)
    config, notes = _config(repository, commit, config_path, profile)
    now = survey(
        repository, commit.tree, config, None, progress_for("Auditing"), progress_for("Indexing")
    )
    commits = commits_per_file(repository, commit.sha)
    debts = ranked(config, now.findings, commits)
    files = _files(now, debts, commits)
    large = (file for file in files if file.lines > LARGE_FILE_LINES)
    not_judged = tuple(each for file in now.files.values() for each in file.not_judged)
    skipped = tuple(each for file in now.files.values() for each in file.skipped)
    notes += tuple(dict.fromkeys(note for file in now.files.values() for note in file.notes))
    dates = _spread(first_parent_dates(repository, commit.sha), trend) if trend else []
    return Audit(
        ref,
        commit.sha,
        config.profile,
        tuple(debts),
        _totals(now.findings),
        titles={
            code: config.rules[code].title
            for code, rule in config.registry.items()
            if rule.has_debt and config.is_enabled_anywhere(code)
        },
        files=files,
        folders=_folders(files),
        large_files=tuple(sorted(large, key=lambda file: -file.lines)),
        waivers=_waivers(repository, commit.sha, now),
        judged_files=sum(not (file.skipped or file.not_judged) for file in now.files.values()),
        skipped=skipped,
        not_judged=not_judged,
        trend=tuple(_trend(repository, config, now, dates, progress_for))[::-1],
        notes=(*notes, _SHALLOW) if repository.is_shallow else notes,
    )


def _config(
    repository: Repository, commit: StoredCommit, path: FilePath | None, profile: str | None
) -> tuple[Config, tuple[str, ...]]:
    """The config that would judge the next change after the commit."""
    tree, head = Snapshot(repository, commit.tree), repository.find_commit("HEAD")
    kind: ChangeKind = "staged" if head and head.id == commit.sha else "commit"
    return config_for(Change(repository, kind, "audit", tree, tree, ()), path=path, profile=profile)


def _totals(findings: Iterable[Finding]) -> dict[str, int]:
    codes = Counter(found.code for found in findings if found.effect is Effect.VIOLATED)
    return dict(sorted(codes.items(), key=lambda item: (-item[1], item[0])))


def _files(
    now: TreeSurvey, debts: Sequence[Debt], commits: Mapping[str, int]
) -> tuple[FileDebt, ...]:
    held: dict[str, list[Debt]] = {path: [] for path, file in now.files.items() if file.lines}
    for debt in debts:
        held.setdefault(debt.finding.path, []).append(debt)
    files = (
        FileDebt(
            path,
            now.files[path].lines,
            commits.get(path, 0),
            sum(debt.score for debt in own),
            _totals(debt.finding for debt in own),
        )
        for path, own in held.items()
    )
    return tuple(sorted(files, key=lambda file: (-file.score, file.path)))


def _folders(files: Sequence[FileDebt]) -> tuple[FolderDebt, ...]:
    inside: dict[str, list[FileDebt]] = {}
    for file in files:
        inside.setdefault(posixpath.dirname(file.path) or ".", []).append(file)
    folders = (
        FolderDebt(
            path,
            sum(file.lines for file in own),
            sum(file.score for file in own),
            dict(sum((Counter(file.totals) for file in own), Counter()).most_common()),
        )
        for path, own in inside.items()
    )
    return tuple(sorted((f for f in folders if f.totals), key=lambda f: (-f.score, f.path)))


def _waivers(repository: Repository, sha: str, now: TreeSurvey) -> tuple[StandingWaiver, ...]:
    standing, today = [], datetime.now(UTC)
    for file in (file for file in now.files.values() if file.waivers):
        written = line_dates(repository, sha, file.path)
        for waiver in file.waivers:
            since = written.get(waiver.line) or max(written.values())
            standing.append(
                StandingWaiver(
                    file.path,
                    waiver.line,
                    tuple(sorted(waiver.codes)),
                    waiver.reason,
                    since.isoformat(),
                    max(0, (today - since).days),
                    now.waivers[waiver],
                )
            )
    return tuple(sorted(standing, key=lambda waiver: waiver.since))


def _spread(commits: list[tuple[str, str]], count: int) -> list[tuple[str, str]]:
    """Choose evenly from the newest commit to the first."""
    steps = min(count, len(commits)) - 1
    return [commits[step * (len(commits) - 1) // max(1, steps)] for step in range(steps + 1)]


def _trend(
    repository: Repository,
    config: Config,
    latest: TreeSurvey,
    dates: Sequence[tuple[str, str]],
    progress_for: Callable[[str], Progress | None],
) -> Iterator[TrendPoint]:
    """Go back in time, so that the audited commit owes nothing to reuse."""
    for number, (sha, date) in enumerate(dates):
        if number:
            progress = progress_for(f"Trend, point {number + 1} of {len(dates)}")
            latest = survey(repository, read_commit(repository, sha).tree, config, latest, progress)
        yield TrendPoint(
            sha,
            date,
            _totals(latest.findings),
            sum(points_of(config, found) for found in latest.findings),
            sum(file.lines for file in latest.files.values()),
            sum(bool(file.skipped) for file in latest.files.values()),
        )
