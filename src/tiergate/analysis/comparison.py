"""A change as the checks see it: its source and test files, read on both sides."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeVar

from tiergate.analysis.blobs import BlobCache
from tiergate.analysis.identity import Functions, Sides, pair_off
from tiergate.analysis.side import Side, SourceFile
from tiergate.analysis.touched import edited_statements, touched_nodes
from tiergate.config.model import Config
from tiergate.errors import UnreadableError
from tiergate.git.change import Change, FileChange, Hunk
from tiergate.model import Progress, Role, Skipped
from tiergate.syntax.tree import Node

_Result = TypeVar("_Result")


class ChangedFile(NamedTuple):
    before: SourceFile | None
    after: SourceFile | None
    hunks: tuple[Hunk, ...]

    @property
    def added(self) -> list[range]:
        return [hunk.added for hunk in self.hunks if hunk.added]

    @property
    def removed(self) -> list[range]:
        return [hunk.removed for hunk in self.hunks if hunk.removed]


def overlaps(ranges: list[range], first: int, last: int) -> bool:
    return any(lines.start <= last and first < lines.stop for lines in ranges)


class Comparison:
    def __init__(
        self, change: Change, config: Config, blobs: BlobCache, progress: Progress | None = None
    ) -> None:
        self.change = change
        self.config = config
        self.progress = progress
        self.before = Side(change.before, config, blobs)
        self.after = Side(change.after, config, blobs)
        self.roles: dict[FileChange, Role] = {}
        self.source: list[ChangedFile] = []
        self.tests: list[ChangedFile] = []
        self.unread: list[Skipped] = []  # source; any at all sends the change to review
        self.unread_tests: list[Skipped] = []
        self.notes: list[str] = []
        self.coverage_reports: tuple[str, ...] = ()  # paths; see changed_lines.py
        self._shared: dict[Callable[[Comparison], object], object] = {}
        for file in change.files:
            self._read(file)

    def once(self, analysis: Callable[[Comparison], _Result]) -> _Result:
        """Run an analysis that several rules need, or return what it gave the first time."""
        if analysis not in self._shared:
            self._shared[analysis] = analysis(self)
        return self._shared[analysis]  # type: ignore[return-value]

    def without(self, paths: frozenset[str]) -> Comparison:
        """Return the change less some of its source. Its tests stay: they may run the rest."""
        part = object.__new__(Comparison)
        vars(part).update(vars(self), _shared={})
        vars(part).pop("touched_code", None)
        kept = (
            file
            for file in self.source
            if (now := file.after or file.before) and now.path not in paths
        )
        part.source = list(kept)
        return part

    @cached_property
    def functions(self) -> Functions:
        return Functions([Sides(file.before, file.after) for file in self.source], self._moves)

    @cached_property
    def renames(self) -> dict[str, str]:
        """Old paths and their new ones, including those too much edited for git to see."""
        followed = {
            old.file.path: new.file.path
            for old, new in sorted(self.functions.pairs, key=lambda pair: pair[0].function.lines)
            if not self.change.after.is_file(old.file.path)
            and not self.change.before.is_file(new.file.path)
        }
        return self._lookalikes(followed) | followed | self._moves

    def _lookalikes(self, followed: dict[str, str]) -> dict[str, str]:
        """Files too short to be followed by their code are told by their names or outline."""
        taken = set(followed.values())
        gone = [c.before for c in self.source if c.before and not c.after]
        new = [c.after for c in self.source if c.after and not c.before]
        pairs, *_ = pair_off(
            [file for file in gone if file.path not in followed],
            [file for file in new if file.path not in taken],
            lambda file: (file.path.rpartition("/")[2], _function_names(file)),
            lambda file: _function_names(file) or None,
            lambda file: file.outline.shapes.tobytes() or None,
        )
        return {old.path: now.path for old, now in pairs}

    @cached_property
    def _moves(self) -> dict[str, str]:
        files = self.change.files
        return {
            f.old_path: f.new_path
            for f in files
            if f.old_path and f.new_path != f.old_path and f.new_path
        }

    @cached_property
    def touched_code(self) -> Sides[list[tuple[SourceFile, list[Node]]]]:
        """The nodes of the touched functions, and of the edited statements outside any."""
        sides: Sides[list[tuple[SourceFile, list[Node]]]] = Sides([], [])
        for changed in self.source:
            files = Sides(changed.before, changed.after)
            for file, statements, found in zip(files, edited_statements(files), sides, strict=True):
                if file and (statements or changed.hunks):
                    found.append((file, list(touched_nodes(file, statements, self.functions))))
        return sides

    def _read(self, file: FileChange) -> None:
        side = self.after if file.new_path else self.before
        role = self.roles[file] = side.roles.of(file.path)
        before = self.before.file(file.old_path) if file.old_path else None
        after = self.after.file(file.new_path) if file.new_path else None
        current = after or before
        if current is None:
            return
        try:
            if role in (Role.SOURCE, Role.TEST) and current.blob.is_generated:
                role = self.roles[file] = Role.GENERATED
            if role is Role.SOURCE:
                self._read_source(file, before, after)
            elif role is Role.TEST and (after is None or after.blob.parsed):
                before = (
                    self.before.readable_file(before.path) if _removes(file) and before else before
                )
                self.tests.append(ChangedFile(before, after, file.hunks))
            elif before and after and self._was_source(before):
                self.notes.append(f"{file.path} now counts as {role}, so it is no longer judged.")
        except UnreadableError as error:
            if after:
                unread = self.unread if role is Role.SOURCE else self.unread_tests
                unread.append(Skipped(file.path, str(error)))

    def _read_source(
        self, file: FileChange, before: SourceFile | None, after: SourceFile | None
    ) -> None:
        if after:
            _ = after.blob.parsed
        try:
            _ = before and before.blob.parsed
        except UnreadableError as error:
            raise UnreadableError(f"its earlier version could not be read: {error}") from None
        self.source.append(ChangedFile(before, after, file.hunks))

    def _was_source(self, file: SourceFile) -> bool:
        return self.before.roles.of(file.path) is Role.SOURCE and not file.blob.is_generated


def _function_names(file: SourceFile) -> tuple[str, ...]:
    return tuple(f.name.rpartition(".")[2] for f in file.outline.functions if f.name)


def _removes(file: FileChange) -> bool:
    return any(hunk.removed for hunk in file.hunks)
