"""A throw-away object store, so that git can compare content that the repository does not hold."""

import contextlib
import os
import tempfile
import zlib
from collections.abc import Iterator, Mapping

from tiergate.git import objects
from tiergate.git.objects import FOLDER_MODE, TreeEntry
from tiergate.git.process import Git, encode_path
from tiergate.git.repository import Repository
from tiergate.limits import MAX_SOURCE_BYTES


class ScratchStore:
    """Its `git` sees the repository's objects and those written here."""

    def __init__(self, repository: Repository, folder: str) -> None:
        self._repository = repository
        self._folder = folder
        self.git = _also_reading(repository.git, folder)

    @property
    def writing_git(self) -> Git:
        """A git that puts the objects which it makes here, and none in the repository."""
        git = self._repository.git
        own = git.environ.get("GIT_OBJECT_DIRECTORY")
        own = own or os.path.join(self._repository.common_dir, "objects")
        return _also_reading(git, own).with_variables(GIT_OBJECT_DIRECTORY=self._folder)

    def holds(self, name: str) -> bool:
        return os.path.exists(os.path.join(self._folder, name[:2], name[2:]))

    def write(self, kind: str, content: bytes) -> str:
        name = objects.object_id(self._repository.object_format, kind, content)
        folder = os.path.join(self._folder, name[:2])
        os.makedirs(folder, exist_ok=True)
        with open(os.path.join(folder, name[2:]), "wb") as file:
            file.write(zlib.compress(objects.serialise(kind, content), level=0))
        return name

    def write_unstored(self, blob: str) -> None:
        if self._repository.unstored.size(blob) <= MAX_SOURCE_BYTES:
            self.write("blob", self._repository.read_blob(blob))

    def write_tree(self, entries: Mapping[str, TreeEntry]) -> str:
        """Write the trees for these paths, and their unstored blobs unless too large to compare."""
        here: dict[bytes, TreeEntry] = {}
        below: dict[str, dict[str, TreeEntry]] = {}
        for path, entry in entries.items():
            name, _, rest = path.partition("/")
            if rest:
                below.setdefault(name, {})[rest] = entry
                continue
            here[encode_path(name)] = entry
            if entry.id in self._repository.unstored:
                self.write_unstored(entry.id)
        for name, inner in below.items():
            # Git sorts a folder as if its name ended in a slash.
            here[encode_path(name) + b"/"] = TreeEntry(FOLDER_MODE, self.write_tree(inner))
        lines = (
            b"%s %s\0%s" % (entry.mode.encode(), key.rstrip(b"/"), bytes.fromhex(entry.id))
            for key, entry in sorted(here.items())
        )
        return self.write("tree", b"".join(lines))


def _also_reading(git: Git, store: str) -> Git:
    others = git.environ.get("GIT_ALTERNATE_OBJECT_DIRECTORIES")
    quoted = '"{}"'.format(store.replace("\\", "\\\\").replace('"', '\\"'))
    stores = f"{quoted}{os.pathsep}{others}" if others else quoted
    return git.with_variables(GIT_ALTERNATE_OBJECT_DIRECTORIES=stores)


@contextlib.contextmanager
def scratch_store(repository: Repository) -> Iterator[ScratchStore]:
    with tempfile.TemporaryDirectory(prefix="tiergate-") as folder:
        yield ScratchStore(repository, folder)
