"""One side of a change: every regular file of the repository, read on demand."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from tiergate.git.objects import TreeEntry
from tiergate.git.repository import Repository
from tiergate.git.search import holders


class Snapshot:
    """A git tree, and an overlay that maps a path to another blob, or to None if it is gone."""

    def __init__(
        self, repository: Repository, tree: str, overlay: Mapping[str, str | None] | None = None
    ) -> None:
        self.repository = repository
        self.tree = tree
        self.overlay: Mapping[str, str | None] = overlay or {}
        # If it is set, `paths_with_words` looks only in these contents, and need not run git.
        self.searched: Mapping[str, bytes] | None = None
        self._stored: dict[str, Mapping[str, TreeEntry]] = {}
        self._listed: dict[str, Mapping[str, bool]] = {}

    def blob_id(self, path: str) -> str | None:
        if path in self.overlay:
            return self.overlay[path]
        entry = self.stored_leaf(path)
        return entry.id if entry and entry.is_file else None

    def is_file(self, path: str) -> bool:
        return self.blob_id(path) is not None

    def read(self, path: str) -> bytes | None:
        """Return None if there is no such file; raise UnreadableError if git cannot give it."""
        blob = self.blob_id(path)
        return self.repository.read_blob(blob) if blob else None

    def entries(self, folder: str) -> Mapping[str, bool]:
        """Map each name in a folder to whether it is a folder. Empty if there is no such folder."""
        if folder not in self._listed:
            self._listed[folder] = self._list(folder)
        return self._listed[folder]

    def files(self) -> Iterator[tuple[str, str]]:
        """Yield the path and blob id of every file."""
        stored = self.repository.files_of(self.tree)
        yield from ((path, blob) for path, blob in stored if path not in self.overlay)
        yield from ((path, blob) for path, blob in self.overlay.items() if blob)

    def paths_with_words(self, words: Iterable[str], endings: Iterable[str]) -> list[str]:
        """Search the files with these endings. The overlay's are all listed, unsearched."""
        words, endings = list(words), tuple(endings)
        if self.searched is None:
            found = self.repository.search.paths(self.tree, words, endings).union(self.overlay)
        else:
            found = holders(self.searched, words)
        return sorted(path for path in found if path.endswith(endings))

    def stored_leaf(self, path: str) -> TreeEntry | None:
        """Return what the tree itself holds at a path, links and submodules too, but no folder."""
        folder, _, name = path.rpartition("/")
        entry = self._stored_folder(folder).get(name)
        return None if entry and entry.is_folder else entry

    def _stored_folder(self, folder: str) -> Mapping[str, TreeEntry]:
        if folder not in self._stored:
            entries = self.repository.read_tree(self.tree)
            for name in folder.split("/") if folder else ():
                entry = entries.get(name)
                entries = self.repository.read_tree(entry.id) if entry and entry.is_folder else {}
            self._stored[folder] = entries
        return self._stored[folder]

    def _list(self, folder: str) -> dict[str, bool]:
        names = {
            name: entry.is_folder
            for name, entry in self._stored_folder(folder).items()
            if entry.is_file or entry.is_folder
        }
        for name in self._overlaid_names.get(folder, ()):
            path = f"{folder}/{name}" if folder else name
            if self.is_file(path):
                names[name] = False
            elif self.entries(path):
                names[name] = True
            else:
                names.pop(name, None)
        return dict(sorted(names.items()))

    @cached_property
    def _overlaid_names(self) -> dict[str, set[str]]:
        """For each folder, the names in it that lead to a path of the overlay."""
        names: dict[str, set[str]] = {}
        for path in self.overlay:
            while path:
                path, _, name = path.rpartition("/")
                names.setdefault(path, set()).add(name)
        return names
