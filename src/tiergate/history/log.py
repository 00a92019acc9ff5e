"""Which commits are looked at: no merges, no bots, and a cherry-picked twin only once."""

import re
import time
from collections.abc import Iterable, Iterator
from functools import cache

from tiergate.config.history import HistorySettings
from tiergate.git.process import decode_path, encode_path
from tiergate.git.repository import Repository
from tiergate.history.model import Commit
from tiergate.history.subjects import parse_subject

DEFAULT_COUNT = 1000

_FIELDS = ("%H", "%P", "%aN", "%aE", "%at", "%aI", "%s", "%b")
_REVERTS = r"This reverts commit ([0-9a-f]{7,64})"


def read_log(repository: Repository, *revisions: str, count: int | None) -> Iterator[Commit]:
    """Yield non-merge commits, newest first. Names and emails are those of `.mailmap`."""
    layout = "".join(f"%x00{field}" for field in _FIELDS) + "%x00"
    limit = () if count is None else (f"--max-count={min(count, 2**31 - 1)}",)
    flags = ("--no-merges", "--encoding=UTF-8", f"--format={layout}", *limit)
    fields: list[bytes] = [b""]
    width = len(_FIELDS) + 1  # rev-list puts a line of its own before each commit
    for chunk in repository.git.stream("rev-list", *flags, *revisions, "--"):
        fields += (fields.pop() + chunk).split(b"\0")
        whole = (len(fields) - 1) // width * width
        yield from (_commit(fields[at + 1 : at + width]) for at in range(0, whole, width))
        del fields[:whole]


def _commit(fields: list[bytes]) -> Commit:
    sha, parents, name, email, seconds, date, subject, body = map(decode_path, fields)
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
    ident = decode_path(repository.git.run("var", "GIT_AUTHOR_IDENT", ok=(0, 128)))
    person, found, when = ident.rpartition("> ")
    seconds = int(when.split()[0]) if found else int(time.time())
    if found:
        mapped = repository.run("check-mailmap", "--stdin", stdin=encode_path(f"{person}>\n"))
        person = decode_path(mapped).rstrip(">\n")
    name, _, email = person.rpartition("<")
    date = time.strftime("%Y-%m-%dT%H:%M:%S+00:00", time.gmtime(seconds))
    parents = (parent,) if parent else ()
    return Commit("", name.strip(), email, seconds, date, parse_subject(""), parents)


def by_people(newest_first: Iterable[Commit], settings: HistorySettings) -> list[Commit]:
    """Leave out bots, and order by author date. Commits of one second keep git's order."""

    @cache
    def is_bot(name: str, email: str) -> bool:
        return any(re.search(bot, f"{name} <{email}>", re.IGNORECASE) for bot in settings.bots)

    people = [commit for commit in newest_first if not is_bot(commit.author, commit.email)]
    people.reverse()
    return sorted(people, key=lambda commit: commit.time)
