"""Which commits are looked at: no merges, no bots, and a cherry-picked commit only once."""

import re
import time
from collections.abc import Iterable, Iterator
from functools import cache

from tiergate.config.history import HistorySettings
from tiergate.git.commits import stream_log
from tiergate.git.repository import Repository
from tiergate.git.settings import next_author
from tiergate.history.model import Commit
from tiergate.history.subjects import parse_subject

DEFAULT_COUNT = 1000

_FIELDS = ("%P", "%aN", "%aE", "%at", "%aI", "%s", "%b")
_REVERTS = r"This reverts commit ([0-9a-f]{7,64})"


def read_log(repository: Repository, *revisions: str, count: int | None) -> Iterator[Commit]:
    """Yield non-merge commits, newest first. Names and emails are those of `.mailmap`."""
    limit = () if count is None else (f"--max-count={min(count, 2**31 - 1)}",)
    return map(_commit, stream_log(repository, _FIELDS, "--no-merges", *limit, *revisions))


def _commit(fields: list[str]) -> Commit:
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
    )


def pending_commit(repository: Repository, parent: str | None) -> Commit:
    """Describe the commit that is about to be made. Its subject is not known yet."""
    name, email, seconds = next_author(repository)
    date = time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime(seconds))
    parents = (parent,) if parent else ()
    return Commit("", name, email, seconds, date, parse_subject(""), parents)


def by_people(newest_first: Iterable[Commit], settings: HistorySettings) -> list[Commit]:
    """Leave out bots, and order by author date. Commits of one second keep git's order."""

    @cache
    def is_bot(name: str, email: str) -> bool:
        return any(re.search(bot, f"{name} <{email}>", re.IGNORECASE) for bot in settings.bots)

    people = [commit for commit in newest_first if not is_bot(commit.author, commit.email)]
    people.reverse()
    return sorted(people, key=lambda commit: commit.time)
