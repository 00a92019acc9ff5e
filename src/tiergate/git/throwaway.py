"""Temporary repositories, which the user's git settings and GIT_* variables do not reach."""

import contextlib
import os
import tempfile
from collections.abc import Iterator, Mapping
from itertools import count

from tiergate.git.process import Git, quote_path
from tiergate.git.repository import Repository

_COMMITTER = b"committer tiergate <tiergate@example.com> 0 +0000\n"


class Throwaway:
    """A bare repository that takes commits from memory."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self._numbers = count(1)

    def commit(
        self, files: Mapping[str, bytes | None], parent: str | None = None, message: str = "change"
    ) -> str:
        """Commit these files on top of `parent` and return the commit's id. None deletes a file."""
        stream = [b"commit refs/throwaway/%d\nmark :1\n" % next(self._numbers), _COMMITTER]
        stream.append(_data(message.encode()))
        if parent:
            stream.append(b"from %s\n" % parent.encode())
        # Deletions go first, since a folder may take the place of a file.
        stream += [
            b"D %s\n" % quote_path(path).encode()
            for path, content in files.items()
            if content is None
        ]
        for path, content in files.items():
            if content is not None:
                stream += [b"M 100644 inline %s\n" % quote_path(path).encode(), _data(content)]
        stream.append(b"\nget-mark :1\n")
        return (
            self.repository.run("fast-import", "--quiet", stdin=b"".join(stream)).decode().strip()
        )


@contextlib.contextmanager
def throwaway(
    clone_of: Repository | None = None, *, object_format: str = "sha1"
) -> Iterator[Throwaway]:
    """Make an empty repository, or one that borrows the objects of another and only reads them."""
    with tempfile.TemporaryDirectory(prefix="tiergate-") as temporary:
        home = os.path.realpath(temporary)
        folder = os.path.join(home, "repository.git")
        environ = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        environ |= {"HOME": home, "XDG_CONFIG_HOME": home}
        environ |= {"GIT_CONFIG_NOSYSTEM": "1", "GIT_ATTR_NOSYSTEM": "1"}
        if clone_of is None:
            command = ["init", f"--object-format={object_format}"]
        else:
            object_format = clone_of.object_format
            command = ["clone", "--shared", clone_of.common_dir]
        Git(home, environ).run(*command, "--quiet", "--bare", "--template=", folder)
        with Repository(Git(folder, environ), folder, folder, object_format, False) as repository:
            repository.state_dir = os.path.join(folder, "tiergate")
            yield Throwaway(repository)


@contextlib.contextmanager
def checkout(repository: Repository, sha: str) -> Iterator[Git]:
    """Clone, rather than add a worktree, so that nothing is written to the user's repository."""
    pointing_here = repository.run("rev-parse", "--local-env-vars").decode().split()
    environ = {name: value for name, value in os.environ.items() if name not in pointing_here}
    with tempfile.TemporaryDirectory(prefix="tiergate-", ignore_cleanup_errors=True) as folder:
        git = Git(folder, environ)
        no_hooks = ("--template=", "--config", f"core.hooksPath={os.devnull}")
        git.run("clone", "-q", "--shared", "--no-checkout", *no_hooks, repository.common_dir, ".")
        git.run("checkout", "-q", "--detach", sha)
        yield git


def _data(content: bytes) -> bytes:
    return b"data %d\n%s\n" % (len(content), content)
