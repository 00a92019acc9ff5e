"""Blobs that the object store does not hold: those of a patch, a merge or the work tree."""

import os
from typing import NamedTuple

from tiergate.errors import UnreadableError
from tiergate.git.objects import object_id, too_large
from tiergate.limits import MAX_INPUT_BYTES, MAX_SOURCE_BYTES


class _OnDisk(NamedTuple):
    path: bytes
    size: int


class UnstoredBlobs:
    """Text stays in memory. Large and binary files are read again if someone asks for them."""

    def __init__(self, object_format: str) -> None:
        self._format = object_format
        self._blobs: dict[str, bytes | _OnDisk] = {}

    def __contains__(self, blob: str) -> bool:
        return blob in self._blobs

    def add(self, content: bytes) -> str:
        blob = object_id(self._format, "blob", content)
        self._blobs[blob] = content
        return blob

    def add_file(self, path: bytes) -> str:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > MAX_INPUT_BYTES:  # nothing will read it, so any unique id will do
                blob = object_id(self._format, "unread", path)
            elif size > MAX_SOURCE_BYTES:
                import hashlib

                start = hashlib.new(self._format, b"blob %d\0" % size, usedforsecurity=False)
                blob = hashlib.file_digest(file, lambda: start).hexdigest()
            elif b"\0" in (content := file.read()):
                blob = object_id(self._format, "blob", content)
            else:
                return self.add(content)
        self._blobs.setdefault(blob, _OnDisk(path, size))
        return blob

    def size(self, blob: str) -> int:
        found = self._blobs[blob]
        return found.size if isinstance(found, _OnDisk) else len(found)

    def read(self, blob: str, limit: int) -> bytes | UnreadableError:
        if self.size(blob) > limit:
            return too_large(self.size(blob), limit)
        found = self._blobs[blob]
        if not isinstance(found, _OnDisk):
            return found
        try:
            with open(found.path, "rb") as file:
                content = file.read(found.size + 1)
        except OSError as error:
            return UnreadableError(f"it could not be read: {error.strerror}")
        if object_id(self._format, "blob", content) != blob:
            return UnreadableError("it changed while it was being judged: run again")
        return content
