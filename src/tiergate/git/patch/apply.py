"""Applying patches with `git apply --cached`.

Git runs in an empty temporary repository that holds only the files that a patch names. With the
user's objects as an alternate it would touch their times, and it would obey their settings.
"""

import os
import re
from bisect import bisect_left
from dataclasses import replace

from tiergate.errors import GitError, InputError, UnreadableError
from tiergate.git.edits import Edit
from tiergate.git.objects import SUBMODULE_MODE, TreeEntry, object_id
from tiergate.git.patch import paths
from tiergate.git.patch.model import (
    FilePatch,
    PatchDocument,
    damaged_binary,
    does_not_apply,
    malformed,
)
from tiergate.git.patch.writer import git_patch, line_hint
from tiergate.git.process import decode_path, encode_path
from tiergate.git.repository import Repository
from tiergate.git.scratch import ScratchStore
from tiergate.git.snapshot import Snapshot
from tiergate.git.throwaway import throwaway


def apply_series(head: Snapshot, series: list[PatchDocument]) -> dict[str, Edit]:
    with throwaway(object_format=head.repository.object_format) as scratch:
        tree = _PatchedTree(head, scratch.repository)
        for patch in series:
            if patch.files:
                tree.apply(patch)
    tree.check_folders()
    return {path: Edit(head.stored_leaf(path), entry) for path, entry in tree.changed.items()}


class _PatchedTree:
    def __init__(self, head: Snapshot, scratch: Repository) -> None:
        self._head = head
        self._repository = head.repository
        self._scratch = scratch
        self._store = ScratchStore(scratch, os.path.join(scratch.git_dir, "objects"))
        self.changed: dict[str, TreeEntry | None] = {}

    def apply(self, patch: PatchDocument) -> None:
        prefixes = self._prefixes(patch)
        files = [f if f.exact_paths else self._with_exact_paths(f, prefixes) for f in patch.files]
        for file in files:
            self._check(file)
        named = {path for file in files for path in (file.old_path, file.new_path) if path}
        contents = self._fill_index(named, files)
        sections = [
            git_patch(file, self._entry(file.old_path), contents.get(file.old_path or "", b""))
            for file in files
        ]
        self._run_git_apply(files, sections)
        self.changed |= dict.fromkeys(named) | self._read_index()
        for file in files:
            if file.is_binary and not file.binary_lines and (new := self._entry(file.new_path)):
                self.changed[file.path] = new._replace(id=self._omitted_blob(file))

    def _check(self, file: FilePatch) -> None:
        """Refuse what git would not notice, or would not explain."""
        for path in filter(None, (file.old_path, file.new_path)):
            if not paths.is_inside_repository(path):
                raise does_not_apply(
                    f"{path} (line {file.patch_line}) is no path of the repository"
                )
        old = self._entry(file.old_path)
        if file.is_binary and old and not old.id.startswith(file.old_id):
            raise does_not_apply(f"{file.path} is not the binary file that the patch was made from")
        if not (file.old_path or file.hunks or file.is_binary or file.mode == SUBMODULE_MODE):
            empty = object_id(self._repository.object_format, "blob", b"")
            if not empty.startswith(file.new_id):
                raise malformed(file.patch_line, f"the header of {file.path} has no hunk under it")

    def _fill_index(self, named: set[str], files: list[FilePatch]) -> dict[str, bytes]:
        """Make the scratch index hold these paths as they are now, and return their contents."""
        # A patch may delete a file without quoting it, and git then wants it to be empty.
        unquoted = {f.old_path for f in files if not (f.new_path or f.hunks or f.binary_lines)}
        contents, rows = {}, []
        for path in sorted(named):
            if entry := self._entry(path):
                blob = entry.id
                if entry.mode != SUBMODULE_MODE:
                    contents[path] = b"" if path in unquoted else self._content(path, blob)
                    blob = self._store.write("blob", contents[path])
                rows.append(f"{entry.mode} {blob}\t{path}\0")
        if self.changed:
            self._scratch.run("read-tree", "--empty")
        self._scratch.run("update-index", "-z", "--index-info", stdin=encode_path("".join(rows)))
        return contents

    def _run_git_apply(self, files: list[FilePatch], sections: list[bytes]) -> None:
        flags = (
            "--cached",
            "--whitespace=nowarn",
            *(["--unidiff-zero"] if _lacks_context(files) else []),
        )

        def complaint(count: int, *more: str) -> str:
            try:
                if patch := b"".join(sections[:count]):
                    self._scratch.run("apply", *flags, *more, stdin=patch)
            except GitError as error:
                return str(error)
            return ""

        if everything := complaint(len(files)):
            # Git names files ambiguously, so look for the first one that makes it fail.
            counts = range(1, len(files))
            at = bisect_left(counts, True, key=lambda count: bool(complaint(count, "--check")))
            raise _refusal(files[at], complaint(at + 1, "--check") or everything)

    def _read_index(self) -> dict[str, TreeEntry]:
        entries = {}
        for row in decode_path(self._scratch.run("ls-files", "-z", "--stage")).split("\0")[:-1]:
            details, _, path = row.partition("\t")
            mode, blob, _ = details.split()
            entries[path] = TreeEntry(mode, blob)
            if mode != SUBMODULE_MODE:
                self._repository.unstored.add(self._content(path, blob, self._scratch))
        return entries

    def _content(self, path: str, blob: str, source: Repository | None = None) -> bytes:
        try:
            return (source or self._repository).read_blob(blob)
        except UnreadableError as error:
            raise does_not_apply(f"{path} cannot be read ({error})") from error

    def _omitted_blob(self, file: FilePatch) -> str:
        """Find binary content that the patch leaves out, or make a binary placeholder for it."""
        known = file.new_id and self._repository.find_object(f"{file.new_id}^{{blob}}")
        if known:
            return known.id
        return self._repository.unstored.add(b"\0" * 8 + encode_path(file.path))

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

    def _prefixes(self, patch: PatchDocument) -> set[str]:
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


def _only_adds(file: FilePatch) -> bool:
    """Say whether the old side is empty, which is all that `diff -N` shows of a new file."""
    return file.old_path is None or any(
        hunk.start == 0 and len(file.hunks) == 1 and not hunk.old_length for hunk in file.hunks
    )


def _lacks_context(files: list[FilePatch]) -> bool:
    """Say whether this is a `-U0` patch. Otherwise, missing context marks an end of the file."""
    hunks = [hunk for file in files for hunk in file.hunks]
    bare = [hunk for hunk in hunks if all(line[0] != " " for line in hunk.lines)]
    return len(bare) == len(hunks) or any(hunk.start > 0 for hunk in bare)


def _refusal(file: FilePatch, complaint: str) -> InputError:
    """Restate git's complaint about a file, with the place in the patch."""
    if failed := re.search(r"patch failed: .*?:(\d+) error: ", complaint):
        for number, hunk in enumerate(file.hunks, 1):
            if line_hint(hunk) == int(failed[1]):
                return does_not_apply(
                    f"hunk {number} of {file.path} ({hunk.header}, line {hunk.patch_line} of the "
                    "patch) does not match the file"
                )
    if "corrupt binary patch" in complaint:
        return damaged_binary(file)
    problems = {
        "does not exist in index": f"{file.old_path} is not there",
        "already exists in index": f"{file.new_path} is already there",
        "leaves file contents": f"{file.path} holds more than is deleted",
        "as both a file and": f"{file.path} needs one name to be both a file and a folder",
    }
    problem = next((ours for gits, ours in problems.items() if gits in complaint), complaint)
    first_hunk = f"hunk 1 ({file.hunks[0].header}) at " if file.hunks else ""
    return does_not_apply(f"for {first_hunk}line {file.patch_line} of the patch, {problem}")
