"""Applying patches to a snapshot, in memory."""

from dataclasses import replace

from tiergate.errors import UnreadableError
from tiergate.git.edits import Edit
from tiergate.git.objects import FILE_MODE, SUBMODULE_MODE, TreeEntry
from tiergate.git.patch import binary, paths
from tiergate.git.patch.hunks import apply_hunks, does_not_apply
from tiergate.git.patch.model import FilePatch, Patch, malformed
from tiergate.git.process import encode_path
from tiergate.git.snapshot import Snapshot


def apply_series(head: Snapshot, series: list[Patch]) -> dict[str, Edit]:
    tree = _PatchedTree(head)
    for patch in series:
        tree.apply(patch)
    tree.check_folders()
    return {path: Edit(head.stored_leaf(path), entry) for path, entry in tree.changed.items()}


class _PatchedTree:
    def __init__(self, head: Snapshot) -> None:
        self._head = head
        self._repository = head.repository
        self.changed: dict[str, TreeEntry | None] = {}

    def apply(self, patch: Patch) -> None:
        # A copy is of its source as it stood before this patch, which may edit that too.
        originals = {f.old_path: self._entry(f.old_path) for f in patch.files if f.is_copy}
        prefixes = self._prefixes(patch)
        for named in patch.files:
            file = named if named.exact_paths else self._with_exact_paths(named, prefixes)
            self._check_paths(file)
            old = originals.get(file.old_path) if file.is_copy else None
            old = old or self._entry(file.old_path)
            if file.old_path and not old:
                raise does_not_apply(f"{_first_hunk(file)}{file.old_path} is not there")
            if file.new_path != file.old_path and self._entry(file.new_path):
                raise does_not_apply(f"{_first_hunk(file)}{file.new_path} is already there")
            new = self._patched(old, file)
            if file.old_path and not file.is_copy:
                self.changed[file.old_path] = None
            if file.new_path:
                self.changed[file.new_path] = new

    def check_folders(self) -> None:
        overlay = {path: entry.id if entry else None for path, entry in self.changed.items()}
        result = Snapshot(self._repository, self._head.tree, overlay)
        for path in filter(overlay.get, overlay):
            folders = (path[:end] for end, character in enumerate(path) if character == "/")
            if result.entries(path) or any(map(self._entry, folders)):
                raise does_not_apply(f"{path} needs one name to be both a file and a folder")

    def _entry(self, path: str | None) -> TreeEntry | None:
        if path is None:
            return None
        return self.changed[path] if path in self.changed else self._head.stored_leaf(path)

    def _existing_path(self, file: FilePatch) -> str | None:
        return paths.existing_path(file.old_path, file.new_path, lambda p: bool(self._entry(p)))

    def _prefixes(self, patch: Patch) -> set[str]:
        """Learn from the files that exist what stands before the repository's own paths."""
        return {
            file.new_path.removesuffix(path)
            for file in patch.files
            if not file.exact_paths and file.new_path and not _only_adds(file)
            if (path := self._existing_path(file)) and file.new_path.endswith(f"/{path}")
        }

    def _with_exact_paths(self, file: FilePatch, prefixes: set[str]) -> FilePatch:
        if file.new_path and (_only_adds(file) or file.is_binary):
            path = paths.created_path(file.old_path, file.new_path, prefixes)
            is_new = file.old_path is None or not self._entry(path)
            return replace(file, old_path=None if is_new else path, new_path=path)
        path = self._existing_path(file) or file.path
        return replace(file, old_path=path, new_path=file.new_path and path)

    @staticmethod
    def _check_paths(file: FilePatch) -> None:
        for path in filter(None, (file.old_path, file.new_path)):
            if not paths.is_inside_repository(path):
                raise does_not_apply(
                    f"{path} (line {file.patch_line}) is no path of the repository"
                )

    def _patched(self, old: TreeEntry | None, file: FilePatch) -> TreeEntry:
        mode = file.mode or (old.mode if old else FILE_MODE)
        if mode == SUBMODULE_MODE:  # its commit matters to no rule
            return TreeEntry(mode, self._stand_in(file))
        if file.is_binary:
            return TreeEntry(mode, self._binary_blob(old, file))
        if old and not file.hunks:
            return TreeEntry(mode, old.id)
        content = apply_hunks(self._content(old, file), file)
        if content and not file.new_path:
            raise does_not_apply(f"{_first_hunk(file)}{file.path} holds more than is deleted")
        blob = self._repository.unstored.add(content)
        if not file.hunks and not blob.startswith(file.new_id):
            raise malformed(file.patch_line, f"the header of {file.path} has no hunk under it")
        return TreeEntry(mode, blob)

    def _binary_blob(self, old: TreeEntry | None, file: FilePatch) -> str:
        if old and not old.id.startswith(file.old_id):
            raise does_not_apply(f"{file.path} is not the binary file that the patch was made from")
        if file.binary_data is None:
            known = file.new_id and self._repository.find_object(f"{file.new_id}^{{blob}}")
            return known.id if known else self._stand_in(file)
        is_delta, data = file.binary_data
        content = binary.apply_delta(self._content(old, file), data) if is_delta else data
        if content is None:
            raise does_not_apply(f"the binary delta of {file.path} does not match the file")
        return self._repository.unstored.add(content)

    def _stand_in(self, file: FilePatch) -> str:
        """Stand for content that the patch leaves out with a blob that nothing takes for text."""
        return self._repository.unstored.add(b"\0\0\xff" + encode_path(file.path))

    def _content(self, entry: TreeEntry | None, file: FilePatch) -> bytes:
        try:
            return self._repository.read_blob(entry.id) if entry else b""
        except UnreadableError as error:
            raise does_not_apply(f"{file.path} cannot be read ({error})") from error


def _only_adds(file: FilePatch) -> bool:
    """Say whether the old side is empty, which is all that `diff -N` shows of a new file."""
    return file.old_path is None or any(
        hunk.start == 0 and len(file.hunks) == 1 and all(line.sign == "+" for line in hunk.lines)
        for hunk in file.hunks
    )


def _first_hunk(file: FilePatch) -> str:
    hunk = f"hunk 1 ({file.hunks[0].header}) at " if file.hunks else ""
    return f"for {hunk}line {file.patch_line} of the patch, "
