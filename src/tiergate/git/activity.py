"""When, and how often, files were changed."""

import re
from collections import Counter
from datetime import UTC, datetime

from tiergate.errors import GitError
from tiergate.git.commits import stream_log
from tiergate.git.process import decode_path
from tiergate.git.repository import Repository

RECENT_COMMITS = 1000
_RECENT_SECONDS = 365 * 24 * 60 * 60


def first_parent_dates(repository: Repository, sha: str) -> list[tuple[str, str]]:
    """List each first-parent commit and when it was committed, newest first."""
    rows = stream_log(repository, ("%cI",), "--first-parent", sha)
    return [(commit, date) for commit, date in rows]


def commits_per_file(repository: Repository, sha: str) -> Counter[str]:
    """Count the commits of the year up to a commit, by each file's path at that commit."""
    [(_, newest)] = stream_log(repository, ("%ct",), "-n1", sha)
    since = f"--max-age={max(0, int(newest) - _RECENT_SECONDS)}"
    recent = repository.run(
        "rev-list", "--no-merges", "--topo-order", f"-n{RECENT_COMMITS}", since, sha, "--"
    )
    command = ("diff-tree", "--stdin", "--root", "--no-commit-id", "-r", "-z", "--name-status")
    try:
        listing = repository.run(*command, "-M", stdin=recent)
    except GitError:  # The clone lacks old contents, and only exact renames need none.
        listing = repository.run(*command, "-M100%", stdin=recent)
    fields = iter(decode_path(listing).split("\0")[:-1])
    counts: Counter[str] = Counter()
    later_path: dict[str, str] = {}
    for status in fields:
        old = next(fields)
        new = next(fields) if status.startswith("R") else old
        later_path[old] = later_path.get(new, new)
        counts[later_path[old]] += 1
    return counts


def line_dates(repository: Repository, sha: str, path: str) -> dict[int, datetime]:
    """Say when each line of a file was last written, other than in its white space.

    If the clone lacks its earlier versions, give only the file's last change, as line 0.
    """
    flags = ("--line-porcelain", "-w", "--no-textconv", "--no-ignore-revs-file")
    try:
        blame = repository.run("blame", *flags, sha, "--", path)
    except GitError:
        last = repository.run("rev-list", "--timestamp", "-n1", sha, "--", f":(literal){path}")
        return {0: datetime.fromtimestamp(int(last.split()[0]), UTC)}
    times = re.findall(rb"(?m)^author-time (\d+)$", blame)
    return {line: datetime.fromtimestamp(int(time), UTC) for line, time in enumerate(times, 1)}
