"""Reading HEAD's reflog, to tell commits that were written here from those that only arrived."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tiergate.git.commits import stream_log
from tiergate.git.process import decode_path
from tiergate.git.repository import Repository

_ENTRIES_READ = 2000
_ENTRIES_IN_A_MARK = 3  # one entry can recur within a second, as when switching to and fro
_AUTHORSHIP = "%at %ae %s"
_WRITES = re.compile(r"(commit( \((initial|merge)\))?|revert|am)")
_AMENDS = "commit (amend)"
_COPIES = re.compile(r"cherry-pick|.*\((cherry-pick|pick|reword|edit|continue|squash|fixup)\)")


class ReflogEntry(NamedTuple):
    sha: str
    previous: str  # where HEAD stood before; empty if that is not known
    time: int  # seconds since the epoch
    action: str  # "commit (amend)", "pull", "checkout"
    authorship: str  # the commit's author, date and subject, which a rebase keeps


class OwnCommit(NamedTuple):
    """A commit that holds work of the session."""

    authorship: str
    amended: str = ""  # the older commit that it amends; only the difference is the session's


def read_reflog(repository: Repository) -> list[ReflogEntry]:
    """Return the latest moves of this work tree's HEAD, newest first."""
    if not repository.find_commit("HEAD"):
        return []
    listing = repository.run(
        *("log", "--walk-reflogs", "--no-show-signature", "--date=unix", f"-n{_ENTRIES_READ}"),
        *(f"--format=%H%x00%gd%x00%gs%x00{_AUTHORSHIP}", "--encoding=UTF-8", "HEAD", "--"),
    )
    rows = [line.split("\0") for line in decode_path(listing).split("\n") if line]
    earlier = [*(row[0] for row in rows[1:]), ""]
    return [
        ReflogEntry(sha, previous, int(when.strip("HEAD@{}")), message.partition(": ")[0], author)
        for (sha, when, message, author), previous in zip(rows, earlier, strict=False)
    ]


def mark_of(entries: Sequence[ReflogEntry]) -> str:
    """Name the present end of a reflog, so that what is added later can be found."""
    return " ".join(
        f"{each.sha}@{each.time}:{each.action}" for each in entries[:_ENTRIES_IN_A_MARK]
    )


def entries_after(entries: list[ReflogEntry], mark: str) -> list[ReflogEntry] | None:
    """Return the entries that are newer than a mark, or None if the reflog has lost it."""
    for count in range(len(entries) + 1):
        if mark_of(entries[count : count + _ENTRIES_IN_A_MARK]) == mark:
            return entries[:count]
    return None


def with_commits_made(
    own: Mapping[str, OwnCommit], entries: Iterable[ReflogEntry], *, by_session: bool = True
) -> dict[str, OwnCommit]:
    """Add the commits that these entries, oldest first, wrote, and new copies of own commits.

    If someone else made the entries, only the copies are added.
    """
    found = dict(own)
    for entry in entries:
        if entry.sha in found:
            continue
        rewrites = entry.action == _AMENDS or entry.action.endswith(("(squash)", "(fixup)"))
        if rewrites and entry.previous in found:
            found[entry.sha] = found[entry.previous]._replace(authorship=entry.authorship)
        elif rewrites and by_session and (found or entry.action == _AMENDS):
            found[entry.sha] = OwnCommit(entry.authorship, entry.previous)
        elif _is_written(entry, by_session) or _is_copy(entry, found):
            found[entry.sha] = OwnCommit(entry.authorship)
    return found


def unpublished_commits(repository: Repository, since: str = "") -> dict[str, OwnCommit]:
    """Return what HEAD has gained since a commit and no remote has, oldest first."""
    revisions = ("HEAD", "--not", "--remotes", *filter(None, [since]))
    flags = ("--ignore-missing", "--no-merges", "--topo-order", "--reverse", f"-n{_ENTRIES_READ}")
    rows = stream_log(repository, (_AUTHORSHIP,), *flags, *revisions)
    return {sha: OwnCommit(authorship) for sha, authorship in rows}


def _is_written(entry: ReflogEntry, by_session: bool) -> bool:
    return by_session and _WRITES.fullmatch(entry.action) is not None


def _is_copy(entry: ReflogEntry, own: Mapping[str, OwnCommit]) -> bool:
    if not _COPIES.fullmatch(entry.action):
        return False
    if entry.action.endswith("(reword)") and entry.previous in own:
        return _without_subject(own[entry.previous].authorship) == _without_subject(
            entry.authorship
        )
    return any(commit.authorship == entry.authorship for commit in own.values())


def _without_subject(authorship: str) -> list[str]:
    return authorship.split(" ")[:2]
