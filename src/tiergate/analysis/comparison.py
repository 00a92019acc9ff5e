"""A change as the checks see it: its source and test files, read on both sides."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeVar

from tiergate.analysis import bulk
from tiergate.analysis.blobs import BlobCache
from tiergate.analysis.identity import Functions, Sides, pair_off
from tiergate.analysis.importers import adopt_imported_code
from tiergate.analysis.side import Side, SourceFile
from tiergate.analysis.touched import TouchedCode, edited_statements
from tiergate.config.model import Config
from tiergate.errors import UnreadableError
from tiergate.git.change import Change, FileChange, Hunk
from tiergate.model import Progress, Role, Skipped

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


class BatchTotals(NamedTuple):
    """What the metrics need from the trees of the batched files."""

    exports: int = 0
    test_lines: int = 0


def overlaps(ranges: list[range], first: int, last: int) -> bool:
    for lines in ranges:  # noqa: SIM110 - It is asked for each node, and a generator costs more.
        if lines.start <= last and first < lines.stop:
            return True
    return False


class Comparison:
    is_audit = False  # In an audit all code counts as new, and each file is judged in its turn.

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
        self.generated: list[ChangedFile] = []  # by their own word alone; see `with_generated`
        self.exempted: list[str] = []  # hand-written code that gains a generator's header
        # Source that cannot be read, or on which a rule's work budget ran out. Any means review.
        self.unread: list[Skipped] = []
        self.unread_tests: list[Skipped] = []
        self.notes: list[str] = []
        self.coverage_reports: tuple[str, ...] = ()  # paths; see changed_lines.py
        # New files too many to hold as trees, and their facts. See gate/batches.py.
        self.batched: set[str] = set()
        self.shared_facts: dict[str, bytes] = {}
        self.batch_totals = BatchTotals()
        self.batch_measures: dict[str, float] = {}  # by the rule's code
        self._unparsed: set[SourceFile] = set()  # Their batch tells whether they can be read.
        self._shared: dict[Callable[[Comparison], object], object] = {}
        self._read_files()

    def once(self, analysis: Callable[[Comparison], _Result]) -> _Result:
        """Run an analysis that several rules need, or return what it gave the first time."""
        if analysis not in self._shared:
            self._shared[analysis] = analysis(self)
        return self._shared[analysis]  # type: ignore[return-value]

    def without(self, paths: frozenset[str]) -> Comparison:
        """Return the change less some of its source. Its tests stay: they may run the rest."""
        part = self._copy("touched_code")
        kept = (
            file
            for file in self.source
            if (now := file.after or file.before) and now.path not in paths
        )
        part.source = list(kept)
        return part

    @cached_property
    def unbatched(self) -> Comparison:
        """The change without its batched files."""
        if not self.batched:
            return self
        rest = self._copy("touched_code", "functions", "renames")
        rest.source, rest.tests = (
            [c for c in files if not (c.after and c.after.path in self.batched)]
            for files in (self.source, self.tests)
        )
        rest.roles = {f: role for f, role in self.roles.items() if f.path not in self.batched}
        rest.change, rest.batched = self.change._replace(files=tuple(rest.roles)), set()
        return rest

    @cached_property
    def with_generated(self) -> Comparison:
        """The change as it would be if the code in `generated` were source."""
        if not self.generated:
            return self
        whole = self._copy("touched_code", "functions", "renames")
        paths = {file.after.path for file in self.generated if file.after}
        whole.source, whole.generated = [*self.source, *self.generated], []
        whole.roles = {f: Role.SOURCE if f.path in paths else r for f, r in self.roles.items()}
        return whole

    def discard(self) -> None:
        """Free its trees now. It cannot be used afterwards."""
        sides = self.before, self.after
        vars(self).clear()
        for side in sides:
            side.forget_trees()

    def _copy(self, *stale: str) -> Comparison:
        copy = object.__new__(Comparison)
        vars(copy).update(vars(self), _shared={})
        for name in (*stale, "with_generated", "unbatched"):
            vars(copy).pop(name, None)
        return copy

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
    def touched_code(self) -> Sides[list[tuple[SourceFile, TouchedCode]]]:
        """The nodes of the touched functions, and of the edited statements outside any.

        Batched files are left out.
        """
        sides: Sides[list[tuple[SourceFile, TouchedCode]]] = Sides([], [])
        for changed in self.unbatched.source:
            files = Sides(changed.before, changed.after)
            for file, statements, found in zip(files, edited_statements(files), sides, strict=True):
                if file and (statements or changed.hunks):
                    found.append((file, TouchedCode(file, statements, self.functions)))
        return sides

    def _read_files(self) -> None:
        bulk.refuse_if_too_large(self.change, self.before, self.after)
        self._pair_versions()
        new = bulk.bulk_additions(self.change, self.before, self.after)
        if new:
            self._unparsed = bulk.certain_tests(new)
            self.shared_facts = bulk.read_facts(self.after, new, self._unparsed)
        else:
            bulk.parse_ahead(self.change, self.before, self.after)
        imported = adopt_imported_code(self.change, self.before, self.after)
        for file in self.change.files:
            self._read(file, file.path in imported)
        untouched = self.after.roles.adopted - {file.path for file in self.change.files}
        for path in sorted(untouched):
            now = self.after.file(path)
            was_source = self.before.roles.of(path) is Role.SOURCE
            if now and not now.blob.is_generated and not was_source:
                self._read_code(path, Role.SOURCE, ChangedFile(None, now, ()))
        read = {changed.after for changed in (*self.source, *self.tests)}
        self.batched = {file.path for file in new if file in read}

    def _pair_versions(self) -> None:
        for file in self.change.files:
            if file.old_path and file.new_path and file.hunks:
                before, after = self.before.file(file.old_path), self.after.file(file.new_path)
                if before and after:
                    before.blob.pair_with(after.blob, file.hunks)

    def _read(self, file: FileChange, is_imported: bool) -> None:
        side = self.after if file.new_path else self.before
        role = self.roles[file] = side.roles.of(file.path)
        before = self.before.file(file.old_path) if file.old_path else None
        after = self.after.file(file.new_path) if file.new_path else None
        current = after or before
        if current is None:
            return
        changed = ChangedFile(before, after, file.hunks)
        # Code that was no source was never judged, so it has no earlier version.
        as_source = changed if self._had_role(before, Role.SOURCE) else ChangedFile(None, after, ())
        if role in (Role.SOURCE, Role.TEST) and current.blob.is_generated:
            self.roles[file] = Role.GENERATED
            if after and self._had_role(before, role):
                self.exempted.append(after.path)
            # Minified code is left alone, and so is the next output of a generator.
            is_claim = after and role is Role.SOURCE and after.blob.has_generator_header
            if is_claim and not (before and self._was_generated(before)):
                self._read_generated(as_source)
        elif role is Role.SOURCE:
            self._read_code(file.path, role, as_source)
        elif role is Role.TEST:
            self._read_code(file.path, role, changed)
        elif after and as_source.before:
            self.notes.append(f"{file.path} now counts as {role}, so it is no longer judged.")
        if role is Role.GENERATED and is_imported and after and not after.blob.is_generated:
            self._read_generated(changed)

    def _read_code(self, path: str, role: Role, changed: ChangedFile) -> None:
        before, after, hunks = changed
        try:
            _ = after and (after.blob.raw if after in self._unparsed else after.blob.syntax_errors)
            if role is Role.SOURCE:
                self._read_source(changed)
            else:
                if before and any(hunk.removed for hunk in hunks):
                    before = self.before.readable_file(before.path)
                self.tests.append(ChangedFile(before, after, hunks))
        except UnreadableError as error:
            if after:
                unread = self.unread if role is Role.SOURCE else self.unread_tests
                unread.append(Skipped(path, str(error)))

    def _read_source(self, changed: ChangedFile) -> None:
        before, after = changed.before, changed.after
        try:
            _ = before and before.blob.syntax_errors
        except UnreadableError as error:
            raise UnreadableError(f"its earlier version could not be read: {error}") from None
        if after and not before and after.path in self.after.roles.adopted:
            self.notes.append(f"{after.path} is judged as new source, because source uses it.")
        self.source.append(changed if before or not after else _as_new(after))

    def _read_generated(self, changed: ChangedFile) -> None:
        files = filter(None, (changed.before, changed.after))
        if changed.after and all(file.side.readable_file(file.path) for file in files):
            self.generated.append(changed if changed.before else _as_new(changed.after))

    def _had_role(self, file: SourceFile | None, role: Role) -> bool:
        return bool(file and self.before.roles.of(file.path) is role and not file.blob.is_generated)

    def _was_generated(self, file: SourceFile) -> bool:
        role = self.before.roles.of(file.path)
        return role is Role.GENERATED or (role is Role.SOURCE and file.blob.is_generated)


def _as_new(file: SourceFile) -> ChangedFile:
    """Code that becomes source was never judged, however little of it the change edits."""
    lines = file.blob.lines
    added = range(1, len(lines) + bool(lines[-1]))
    return ChangedFile(None, file, (Hunk(range(1, 1), added),) if added else ())


def _function_names(file: SourceFile) -> tuple[str, ...]:
    return tuple(f.name.rpartition(".")[2] for f in file.outline.functions if f.name)
