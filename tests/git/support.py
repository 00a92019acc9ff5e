"""What the tests of git/ share."""

import subprocess

from tests.scratch import ScratchRepository


def numbered(count, start=1, name="value"):
    return "".join(f"{name}_{number} = {number}\n" for number in range(start, start + count))


def summary(change):
    """Map each changed path to its removed and added line numbers."""
    return {
        file.path: (
            [line for hunk in file.hunks for line in hunk.removed],
            [line for hunk in file.hunks for line in hunk.added],
        )
        for file in change.files
    }


def output(repo, *command):
    """Return a program's exact output, whatever its exit status."""
    return subprocess.run(command, cwd=repo.path, capture_output=True).stdout


def clone(repo, *flags, name="clone"):
    path = repo.path.parent / name
    repo.git("clone", "-q", "--template=", *flags, repo.path.as_uri(), str(path))
    copy = ScratchRepository(path)
    copy.git("config", "user.name", "author")
    copy.git("config", "user.email", "author@example.com")
    return copy


def state_of(folder):
    """Return the content and time of every file, the git directory's too."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}
