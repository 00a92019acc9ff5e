"""Finds and reads the manifests and lock files on one side of a change."""

import posixpath
from collections.abc import Callable, Set
from typing import NamedTuple, TypeVar

from tiergate.errors import UnreadableError
from tiergate.languages.modules import Files
from tiergate.limits import MAX_INPUT_BYTES, MAX_SOURCE_BYTES
from tiergate.readers.ecosystems import Ecosystem, ecosystem_of_manifest
from tiergate.readers.packages import Lock, Manifest, PackageFile
from tiergate.text import decode

_Parsed = TypeVar("_Parsed")


class Project(NamedTuple):
    """The manifests of one ecosystem in one folder, which declare dependencies together."""

    ecosystem: Ecosystem
    folder: str


class DependencyFiles:
    def __init__(self, files: Files, changed: Set[str], unread: dict[str, str]) -> None:
        self.files = files
        self.changed = changed
        self._unread = unread  # the reason, by path
        self._manifests: dict[Project, dict[str, Manifest]] = {}
        self._locks: dict[str, Lock | None] = {}

    def manifests(self, project: Project) -> dict[str, Manifest]:
        if project not in self._manifests:
            paths = [
                posixpath.join(project.folder, name)
                for name, is_folder in sorted(self.files.entries(project.folder).items())
                if not is_folder
            ]
            self._manifests[project] = {
                path: self._manifest(path, project.ecosystem)
                for path in paths
                if ecosystem_of_manifest(path) == project.ecosystem
            }
        return self._manifests[project]

    def declared(self, project: Project) -> set[str]:
        """Return every name that a project declares, for whatever purpose."""
        manifests = self.manifests(project).values()
        return {name for each in manifests for name in (*each.run_time, *each.others)}

    def lock_in(self, folder: str, manifest: str, ecosystem: Ecosystem) -> str | None:
        """Name the folder's lock file for a manifest: of several, the one that changed."""
        paths = [posixpath.join(folder, name) for name in ecosystem.locks_for(manifest)]
        present = [path for path in paths if self._is_lock(path, Project(ecosystem, folder))]
        return min(present, key=lambda path: path not in self.changed, default=None)

    def lock(self, path: str, ecosystem: Ecosystem) -> Lock | None:
        if path not in self._locks:
            try:
                self._locks[path] = self._parse(path, ecosystem.reader().read_lock, MAX_INPUT_BYTES)
            except UnreadableError as error:
                self._unread[path] = str(error)
                self._locks[path] = None
        return self._locks[path]

    def text(self, path: str) -> str:
        return decode(self.files.read(path) or b"")

    def _is_lock(self, path: str, project: Project) -> bool:
        if not self.files.is_file(path):
            return False
        return ecosystem_of_manifest(path) is None or self.manifests(project)[path].is_lock

    def _manifest(self, path: str, ecosystem: Ecosystem) -> Manifest:
        try:
            return self._parse(path, ecosystem.reader().read_manifest, MAX_SOURCE_BYTES)
        except UnreadableError as error:
            if path not in self.changed:
                return Manifest()
            self._unread[path] = str(error)
            return Manifest(is_computed=True)

    def _parse(self, path: str, read: Callable[[PackageFile], _Parsed], limit: int) -> _Parsed:
        text = self.text(path)
        if len(text) > limit:
            raise UnreadableError(f"over the limit of {limit:,} bytes")
        if "\0" in text:
            raise UnreadableError("not a text file")
        if "\n<<<<<<< " in f"\n{text}":
            raise UnreadableError("it holds an unresolved merge conflict")
        if text.startswith("version https://git-lfs"):
            raise UnreadableError("it is stored in Git LFS")
        return read(PackageFile(path, text.replace("\r", "\n"), self.files, self.changed))
