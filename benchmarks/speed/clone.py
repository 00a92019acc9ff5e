"""A scratch clone, in which changes are staged and caches are cleared."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from benchmarks.speed.changes import Project, distinct_copy
from benchmarks.speed.measure import BenchmarkError
from tiergate.config.load import default_config
from tiergate.config.roles import Roles
from tiergate.git.process import Git
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot
from tiergate.git.throwaway import Throwaway
from tiergate.model import Role

_AMBIENT = ("GIT_", "TIERGATE_", "PRE_COMMIT", "FALLOW_", "JSCPD_", "PYTHONDONTWRITEBYTECODE")
_SETTINGS = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "DO_NOT_TRACK": "1",
    "FALLOW_TELEMETRY_DISABLED": "1",
    "FALLOW_UPDATE_CHECK": "off",
    "NO_COLOR": "1",
}


class Scratch:
    """A clone of `original`, or else an empty repository, that no setting of the user reaches."""

    def __init__(self, folder: Path, original: Path | None = None) -> None:
        self.root, self.temporary = folder / "clone", folder / "temporary"
        self.temporary.mkdir(parents=True)
        self.environ = {k: v for k, v in os.environ.items() if not k.startswith(_AMBIENT)}
        self.environ |= _SETTINGS | {"TMPDIR": str(self.temporary)}
        command = ("clone", "--shared", str(original)) if original else ("init",)
        Git(str(folder), self.environ).run(*command, "-q", "clone")
        self._git = Git(str(self.root), self.environ)
        self.git("config", "user.name", "benchmark")
        self.git("config", "user.email", "benchmark@example.com")
        self.git("config", "gc.auto", "0")

    def git(self, *arguments: str) -> str:
        return self._git.run(*arguments).decode().strip()

    def commit(self, files: Mapping[str, str], parent: str | None = None) -> str:
        """Make a commit that is on no branch, and return its id."""
        with Repository.discover(self.root) as repository:
            writer = Throwaway(repository)
            self.git("update-ref", "-d", "refs/throwaway/1")
            return writer.commit({path: text.encode() for path, text in files.items()}, parent)

    def clear_tiergate_cache(self) -> None:
        shutil.rmtree(self.root / ".git" / "tiergate", ignore_errors=True)


class Clone(Scratch):
    """A clone of a project to which the benchmark knows how to add code."""

    def __init__(self, original: Path, folder: Path, project: Project) -> None:
        super().__init__(folder, original)
        if not (self.root / project.helper_path).is_file():
            raise BenchmarkError(f"{original} is no checkout of {project.name}.")
        self.project = project
        self.base = self.git("rev-parse", "HEAD")

    def typical_files(self, count: int) -> dict[str, str]:
        """Choose source files evenly from the median size to the ninth decile.

        People edit large files more often than small ones.
        """
        with Repository.discover(self.root) as repository:
            snapshot = Snapshot(repository, self.git("rev-parse", f"{self.base}^{{tree}}"))
            roles = Roles(default_config(), snapshot)
            paths = [path for path, _ in snapshot.files() if self.project.may_edit(path)]
            texts = {p: snapshot.read(p) or b"" for p in paths if roles.of(p) is Role.SOURCE}
        by_size = sorted((len(raw), path) for path, raw in texts.items() if raw.strip())
        band = by_size[len(by_size) // 2 : len(by_size) * 9 // 10]
        chosen = (band[(2 * n + 1) * len(band) // (2 * count)][1] for n in range(count))
        return {path: texts[path].decode() for path in chosen}

    def stage(self, files: Mapping[str, str]) -> None:
        """Make this the only change to the base commit."""
        self.git("reset", "-q", "--soft", self.base)
        if staged := self.git("diff-index", "--cached", "--name-only", "HEAD").splitlines():
            self.git("restore", "--staged", "--worktree", "--", *staged)
        for path, text in files.items():
            (self.root / path).write_bytes(text.encode())
        self.git("add", "--", *files)

    def clear_fallow_cache(self) -> None:
        for cache in (self.root / ".fallow", self.temporary):
            shutil.rmtree(cache, ignore_errors=True)
        self.temporary.mkdir()

    def multiply(self, times: int) -> None:
        """Commit distinct copies of all the files. They enter the index, but not the work tree."""
        with Repository.discover(self.root) as repository:
            blobs = dict(Snapshot(repository, self.git("rev-parse", "HEAD^{tree}")).files())
            files = list(zip(blobs, repository.read_blobs(blobs.values()), strict=True))
            writer = Throwaway(repository)
            for number in range(1, times):
                copy = dict(distinct_copy(path, raw, number) for path, raw in files)
                self.base = writer.commit(copy, self.base)
        self.git("reset", "-q", "--no-refresh", self.base)
