"""Which commits are looked at: no merges, and none by housekeeping bots."""

import re
import time
from collections.abc import Iterable, Iterator
from functools import cache

from tiergate.authorship import NO_AGENT, Attribution
from tiergate.config.history import HistorySettings
from tiergate.config.model import Config
from tiergate.git.commits import stream_log
from tiergate.git.repository import Repository
from tiergate.git.settings import next_author
from tiergate.history.model import Commit
from tiergate.history.subjects import parse_subject

DEFAULT_COUNT = 1000

_FIELDS = ("%P", "%aN", "%aE", "%at", "%aI", "%s", "%b")
_REVERTS = r"This reverts commit ([0-9a-f]{7,64})"


def read_log(
    repository: Repository, config: Config, *revisions: str, count: int | None
) -> Iterator[Commit]:
    """Yield non-merge commits, newest first. Names and emails are those of `.mailmap`."""
    limit = () if count is None else (f"--max-count={min(count, 2**31 - 1)}",)
    attribution = Attribution(config)
    rows = stream_log(repository, _FIELDS, "--no-merges", *limit, *revisions)
    return (_commit(fields, attribution) for fields in rows)


def _commit(fields: list[str], attribution: Attribution) -> Commit:
    sha, parents, name, email, seconds, date, subject, body = fields
    return Commit(
        sha=sha,
        author=name,
        email=email,
        time=int(seconds or 0),
        date=date if seconds else "",
        subject=parse_subject(subject),
        parents=tuple(parents.split()),
        reverts=tuple(re.findall(_REVERTS, body)) if "reverts" in body else (),
        agent=attribution.of(f"{name} <{email}>", f"{subject}\n\n{body}"),
    )


def pending_commit(repository: Repository, parent: str | None) -> Commit:
    """Describe the commit that is about to be made. Its subject is not known yet."""
    name, email, seconds = next_author(repository)
    date = time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime(seconds))
    parents = (parent,) if parent else ()
    return Commit("", name, email, seconds, date, parse_subject(""), parents)


def without_bots(newest_first: Iterable[Commit], settings: HistorySettings) -> list[Commit]:
    """Order by author date, and within a second as git does. A coding agent is never left out."""

    @cache
    def is_bot(name: str, email: str) -> bool:
        return any(re.search(bot, f"{name} <{email}>", re.IGNORECASE) for bot in settings.bots)

    kept = [c for c in newest_first if c.agent != NO_AGENT or not is_bot(c.author, c.email)]
    kept.reverse()
    return sorted(kept, key=lambda commit: commit.time)
