"""Instruction drift: work that strays from what was asked, or from what the session began with."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from tiergate.config.globs import matches
from tiergate.git.change import FileChange
from tiergate.git.file_diffs import only_changes_layout
from tiergate.history.area import Area
from tiergate.history.context import Context
from tiergate.history.model import Commit, HistoryFinding, Session
from tiergate.history.subjects import declared_tidying
from tiergate.model import Role

_SHORTEST_FOR_A_MEAN = 3
_NAMED_FILES = 3


def detect(session: Session, context: Context) -> Iterator[HistoryFinding]:
    drift = _Drift(session, context)
    for position in range(len(session)):
        yield from drift.of(position)


def detect_last(session: Session, context: Context) -> list[HistoryFinding]:
    return list(_Drift(session, context).of(len(session) - 1))


class _Drift:
    """What a session's commits are compared with is worked out only if one is large enough."""

    def __init__(self, session: Session, context: Context) -> None:
        self._session = session
        self._context = context
        self._settings = context.settings
        wanted = self._settings.working_set_commits
        self._opening = session[: wanted if len(session) > wanted else 1]

    def of(self, position: int) -> Iterator[HistoryFinding]:
        commit = self._session[position]
        if not commit.parents:  # a root commit has nothing to drift from
            return
        yield from islice(self._ways_it_drifts(commit, position), 1)

    def _ways_it_drifts(self, commit: Commit, position: int) -> Iterator[HistoryFinding]:
        """The most telling comes first, since a commit is reported once."""
        yield from self._scope_creep(commit)
        if position >= len(self._opening):
            yield from self._unrequested(commit)
        if len(self._session) >= _SHORTEST_FOR_A_MEAN:
            yield from self._explosion(commit)

    def _scope_creep(self, commit: Commit) -> Iterator[HistoryFinding]:
        scope = self._context.scope
        if scope is None or not self._context.is_governed(commit):
            return
        paths = dict.fromkeys(_paths(self._not_exempt(commit)))
        inside = Area(filter(scope.holds, paths))
        outside = [p for p in paths if not scope.holds(p) and not self._is_test_of(p, inside)]
        if outside:
            task = f' of "{scope.task}"' if scope.task else ""
            yield _finding(
                "scope_creep",
                commit,
                f"{_count(outside)} outside the declared scope{task}: {_listed(outside)}",
                "Split that off, or widen the scope with `tiergate scope set`.",
                outside,
            )

    def _unrequested(self, commit: Commit) -> Iterator[HistoryFinding]:
        files = self._counted(commit)
        if len(files) <= self._settings.drift_files:
            return
        outside = [file for file in files if not self._belongs(file)]
        if len(outside) <= self._settings.drift_files:
            return
        kind = declared_tidying(commit.subject, self._settings)
        if kind is None and self._only_changes_layout(commit, outside):
            kind = "style change"
        if kind:
            paths = [file.path for file in outside]
            yield _finding(
                f"unrequested_{kind.split()[0]}",
                commit,
                f"{kind} of {_count(paths)} outside the working set: {_listed(paths)}",
                f"Finish the task first, and offer the {kind} as a change of its own.",
                paths,
            )

    def _explosion(self, commit: Commit) -> Iterator[HistoryFinding]:
        most = self._settings.explosion_files
        if len(self._counted(commit)) <= most:
            return
        paths = self._without_tests(commit)
        others, their_files = len(self._sizes) - 1, sum(self._sizes) - len(paths)
        stands_out = len(paths) * others > self._settings.explosion_factor * their_files
        if stands_out and len(paths) > most:
            yield _finding(
                "scope_explosion",
                commit,
                f"{_count(paths)}, where the session's other commits average "
                f"{their_files / others:.1f}",
                "Check that all of it was asked for, and split it up so that it can be reviewed.",
                paths,
            )

    def _only_changes_layout(self, commit: Commit, files: list[FileChange]) -> bool:
        is_readable = not commit.sha or self._context.diffs.patches(commit) is not None
        return is_readable and all(only_changes_layout(self._context.repository, f) for f in files)

    @cached_property
    def _working_set(self) -> Area:
        return Area(_paths(file for commit in self._opening for file in self._counted(commit)))

    @cached_property
    def _sizes(self) -> list[int]:
        readable = (c for c in self._session if self._context.diffs.files(c) is not None)
        return [len(self._without_tests(commit)) for commit in readable]

    def _counted(self, commit: Commit) -> list[FileChange]:
        return [file for file in self._not_exempt(commit) if self._context.is_written(file.path)]

    def _not_exempt(self, commit: Commit) -> list[FileChange]:
        files, exempt = self._context.own_work(commit), self._settings.drift_exempt
        return [file for file in files if not matches(file.path, exempt)] if exempt else files

    def _without_tests(self, commit: Commit) -> list[str]:
        paths = (file.path for file in self._counted(commit))
        return [path for path in paths if not self._is_test_of(path, self._working_set)]

    def _belongs(self, file: FileChange) -> bool:
        return (
            not self._working_set.paths.isdisjoint(_paths([file]))
            or self._is_test_of(file.path, self._working_set)
            or bool(self._context.scope and self._context.scope.holds(file.path))
        )

    def _is_test_of(self, path: str, area: Area) -> bool:
        """Say whether a file tests one of the area, or of the declared scope."""
        return self._context.role_of(path) is Role.TEST and (
            area.is_tested_by(path) or self._context.declared_area.is_tested_by(path)
        )


def _paths(files: Iterable[FileChange]) -> Iterator[str]:
    """A file that moves touches both of its paths."""
    return (path for file in files for path in (file.new_path, file.old_path) if path)


def _count(paths: list[str]) -> str:
    return f"{len(paths)} file{'' if len(paths) == 1 else 's'}"


def _listed(paths: list[str]) -> str:
    more = len(paths) - _NAMED_FILES
    return ", ".join(paths[:_NAMED_FILES]) + (f" and {more} more" if more > 0 else "")


def _finding(
    kind: str, commit: Commit, message: str, advice: str, paths: list[str]
) -> HistoryFinding:
    return HistoryFinding("instruction_drift", kind, commit, message, advice, paths=tuple(paths))
