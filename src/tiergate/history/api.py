"""Analyse a repository's history from Python."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice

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
from tiergate.history.log import DEFAULT_COUNT, by_people, read_log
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
        listed, is_cut = _select(repository, revisions, count, since, until, author)
        people = by_people(listed, settings)
        newest = Snapshot(repository, revisions[0] if revisions else repository.empty_tree)
        with open_context(
            config, newest, people, scope=given, messages_only=messages_only
        ) as context:
            commits = without_cherry_picks(people, context)
            findings = detect(commits, context, detectors)
        if verify and "tests_passing_lie" in detectors:
            findings = with_verification(findings, commits, repository, settings, progress)
        notes = (
            *_selection_notes(len(listed), len(people), len(commits), is_cut),
            *_reading_notes(context, messages_only),
        )
    return assemble(f"{ref} by {author}" if author else ref, commits, findings, settings, notes)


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
    revisions: tuple[str, ...],
    count: int | None,
    since: str | datetime | None,
    until: str | datetime | None,
    author: str | None,
) -> tuple[list[Commit], bool]:
    """Return the commits asked for, newest first, and whether the default count cut them short."""
    start = None if since is None else seconds_of(repository, since, is_end=False)
    end = None if until is None else seconds_of(repository, until, is_end=True)
    if start is not None and end is not None and start > end:
        raise UsageError(f"--since {since} is later than --until {until}. Swap them.")
    if not revisions:
        return [], False
    # Git's own filters go by the committer's date, and stop at the first commit out of order.
    is_filtered = (start, end, author) != (None, None, None)
    is_default = count is None and start is None and len(revisions) == 1
    wanted = DEFAULT_COUNT + 1 if is_default else count
    log = read_log(repository, *revisions, count=None if is_filtered else wanted)
    listed = list(islice(_matching(log, start, end, author or ""), wanted))
    is_cut = is_default and len(listed) > DEFAULT_COUNT
    return listed[:-1] if is_cut else listed, is_cut


def _matching(
    commits: Iterable[Commit], start: int | None, end: int | None, author: str
) -> Iterator[Commit]:
    for commit in commits:
        if (
            (start is None or commit.time >= start)
            and (end is None or commit.time <= end)
            and author.casefold() in f"{commit.author} <{commit.email}>".casefold()
        ):
            yield commit


def _selection_notes(listed: int, by_humans: int, distinct: int, is_cut: bool) -> Iterator[str]:
    if not distinct:
        yield "Insufficient data: no commits to look at."
    if is_cut:
        yield f"Only the last {DEFAULT_COUNT:,} commits were read; -n or --since reads more."
    if listed > by_humans:
        yield f"Commits by bots, left out: {listed - by_humans:,}."
    if by_humans > distinct:
        yield f"Cherry-picked twins, counted once: {by_humans - distinct:,}."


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
