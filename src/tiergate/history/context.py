"""What the detectors share."""

import re
from collections.abc import Container
from functools import cache, cached_property

from tiergate.config.globs import matches
from tiergate.config.model import Config
from tiergate.config.roles import Roles
from tiergate.git.change import FileChange
from tiergate.git.commit_diffs import CommitDiffs
from tiergate.git.snapshot import Snapshot
from tiergate.history.area import Area
from tiergate.history.model import Commit
from tiergate.history.scope import Scope
from tiergate.model import Role
from tiergate.readers.dependencies import is_dependency_file

_BOOKKEEPING = re.compile(
    r"""(?ix) (^|/) (
        (tsconfig|jsconfig) (\.[\w-]+)* \.json | \.gitignore | \.env\.example | \.tiergate\.yaml
      | [^/]+ \.lockb?
      | (change[-_]?log|changes|history|news|release[-_]?notes) ([-_][^/]*)? \.(md|rst|txt|adoc)
      | (?-i:CHANGELOG|CHANGES|HISTORY|NEWS)
      | (\.changeset|changelog\.d|newsfragments) / [^/]+
    ) $"""
)
# Rows of data and captured output, which programs write.
_RECORDS = (".jsonl", ".ndjson", ".csv", ".tsv", ".log", ".snap", ".db", ".sqlite", ".sqlite3")


class Context:
    """`newest` is the repository after the newest commit; its attributes give files their roles."""

    def __init__(
        self,
        config: Config,
        newest: Snapshot,
        diffs: CommitDiffs,
        scope: Scope | None = None,
        governed: Container[str] | None = None,
    ) -> None:
        self.settings = config.history
        self.repository = newest.repository
        self._newest = newest
        self.diffs = diffs
        self.scope = scope
        self.role_of = cache(Roles(config, newest).of)
        self.is_bookkeeping = cache(self._is_bookkeeping)
        self._ignored = config.exclude
        self._governed = governed

    @cached_property
    def declared_area(self) -> Area:
        if self.scope is None:
            return Area(())
        present = (path for path, _ in self._newest.files())
        return Area([*self.scope.paths, *filter(self.scope.holds, present)])

    def is_governed(self, commit: Commit) -> bool:
        """Say whether the scope applies: a stored one does not reach back before its branch."""
        return self._governed is None or not commit.sha or commit.sha in self._governed

    def own_work(self, commit: Commit) -> list[FileChange]:
        """Return the files that a commit changed, except lock files, changelogs and the like."""
        return [
            file for file in self.diffs.files(commit) or () if not self.is_bookkeeping(file.path)
        ]

    def is_written(self, path: str) -> bool:
        """Say whether someone writes this file as part of a task, rather than a tool."""
        return not (
            self.is_bookkeeping(path)
            or path.endswith(_RECORDS)
            or self.role_of(path) in (Role.GENERATED, Role.VENDORED)
        )

    def _is_bookkeeping(self, path: str) -> bool:
        return bool(
            _BOOKKEEPING.search(path)
            or is_dependency_file(path)
            or self.role_of(path) is Role.MANIFEST
            or (self._ignored and matches(path, self._ignored))
        )
