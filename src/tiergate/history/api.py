"""Analyse a repository's history from Python."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice

from tiergate.authorship import NO_AGENT, marks_by_agent
from tiergate.config.load import config_at
from tiergate.config.model import Config
from tiergate.errors import UsageError
from tiergate.git.commits import head_commit
from tiergate.git.repository import FETCH_MORE, Repository
from tiergate.git.snapshot import Snapshot
from tiergate.history.assembly import assemble
from tiergate.history.cherry_picks import without_cherry_picks
from tiergate.history.context import Context
from tiergate.history.dates import seconds_of
from tiergate.history.detection import detect, enabled_detectors, open_context
from tiergate.history.log import DEFAULT_COUNT, read_log, without_bots
from tiergate.history.model import Commit, HistoryReport
from tiergate.history.scope import scope_of

FilePath = str | os.PathLike[str]


def analyse_history(
    repo: FilePath = ".",
    ref: str = "HEAD",
    *,
    count: int | None = None,
    since: str | datetime | None = None,
    until: str | datetime | None = None,
    author: str | None = None,
    scope: Sequence[str] = (),
    messages_only: bool = False,
    verify: bool = False,
    config: Config | FilePath | None = None,
    progress: Callable[[int, int], None] | None = None,
    agent: str | None = None,
) -> HistoryReport:
    """Run the four detectors and the five metrics on the commits of `ref`, or of `A..B`.

    The arguments are the flags of `tiergate history`. `verify` runs the config's commands, and
    reports on them to `progress(done, total)`. Bad input raises a `TiergateError`.
    """
    if count is not None and count < 1:
        raise UsageError(f"cannot look at {count} commits. Ask for 1 or more.")
    with Repository.discover(repo) as repository:
        config = config if isinstance(config, Config) else config_at(repository, path=config)
        settings, detectors = config.history, enabled_detectors(config.history)
        if verify:
            from tiergate.history.verify import require_commands, with_verification

            require_commands(settings)
        given = scope_of(repository, scope, os.fspath(repo)) if scope else None
        revisions = _revisions(repository, ref)
        listed, is_cut = _select(
            repository, config, revisions, count, since, until, _written_by(config, author, agent)
        )
        kept = without_bots(listed, settings)
        newest = Snapshot(repository, revisions[0] if revisions else repository.empty_tree)
        with open_context(
            config, newest, kept, scope=given, messages_only=messages_only
        ) as context:
            commits = without_cherry_picks(kept, context)
            findings = detect(commits, context, detectors)
        if verify and "tests_passing_lie" in detectors:
            findings = with_verification(findings, commits, repository, settings, progress)
        notes = (
            *_selection_notes(len(listed), len(kept), len(commits), is_cut),
            *_reading_notes(context, messages_only),
        )
    whose = (author and f"by {author}", agent and f"with agent {agent}")
    return assemble(" ".join(filter(None, (ref, *whose))), commits, findings, settings, notes)


def _written_by(
    config: Config, author: str | None, agent: str | None
) -> Callable[[Commit], bool] | None:
    """Return the test for the commits of this author and agent; None if neither is named."""
    names = {name.casefold(): name for name in (*marks_by_agent(config), NO_AGENT)}
    if agent is not None and agent.casefold() not in names:
        raise UsageError(
            f"no agent is called {agent!r}. Use one of {', '.join(names.values())}, "
            "or describe it under `agents` in the config."
        )

    def is_wanted(commit: Commit) -> bool:
        if agent and commit.agent != names[agent.casefold()]:
            return False
        return (author or "").casefold() in f"{commit.author} <{commit.email}>".casefold()

    return is_wanted if author or agent else None


def _revisions(repository: Repository, ref: str) -> tuple[str, ...]:
    """Resolve a ref or a range to commit ids, the tip first. Empty before the first commit."""
    if ref == "HEAD" and head_commit(repository) is None:
        return ()
    base, dots, tip = ref.replace("...", "..").partition("..")
    if not dots:
        return (repository.resolve_commit(ref),)
    return repository.resolve_commit(tip or "HEAD"), f"^{repository.resolve_commit(base or 'HEAD')}"


def _select(
    repository: Repository,
    config: Config,
    revisions: tuple[str, ...],
    count: int | None,
    since: str | datetime | None,
    until: str | datetime | None,
    is_wanted: Callable[[Commit], bool] | None,
) -> tuple[list[Commit], bool]:
    """Return the commits asked for, newest first, and whether the default count cut them short."""
    start = None if since is None else seconds_of(repository, since, is_end=False)
    end = None if until is None else seconds_of(repository, until, is_end=True)
    if start is not None and end is not None and start > end:
        raise UsageError(f"--since {since} is later than --until {until}. Swap them.")
    if not revisions:
        return [], False
    # Git's own filters go by the committer's date, and stop at the first commit out of order.
    is_filtered = (start, end, is_wanted) != (None, None, None)
    is_default = count is None and start is None and len(revisions) == 1
    wanted = DEFAULT_COUNT + 1 if is_default else count
    log = read_log(repository, config, *revisions, count=None if is_filtered else wanted)
    listed = list(islice(filter(is_wanted, _within(log, start, end)), wanted))
    is_cut = is_default and len(listed) > DEFAULT_COUNT
    return listed[:-1] if is_cut else listed, is_cut


def _within(commits: Iterable[Commit], start: int | None, end: int | None) -> Iterator[Commit]:
    for commit in commits:
        if (start is None or commit.time >= start) and (end is None or commit.time <= end):
            yield commit


def _selection_notes(listed: int, kept: int, distinct: int, is_cut: bool) -> Iterator[str]:
    if not distinct:
        yield "Insufficient data: no commits to look at."
    if is_cut:
        yield f"Only the last {DEFAULT_COUNT:,} commits were read; -n or --since reads more."
    if listed > kept:
        yield f"Commits by bots, left out: {listed - kept:,}."
    if kept > distinct:
        yield f"Cherry-picked twins, counted once: {kept - distinct:,}."


def _reading_notes(context: Context, messages_only: bool) -> Iterator[str]:
    if context.repository.is_shallow:
        yield f"This clone is shallow, so older commits are missing. {FETCH_MORE}"
    if messages_only:
        yield (
            "Only messages were read: logging is inferred from subjects, and drift and "
            "reimplementation were not looked for."
        )
    elif unread := len(context.diffs.without_lines):
        yield (
            f"Commits whose lines could not be read (not in this clone, or too large): {unread:,}. "
            "For those, logging is inferred from subjects and reimplementation is not looked for."
        )
    if context.scope:
        yield f"Declared scope: {', '.join(context.scope.paths)}"
