"""Instruction drift: work that strays from what was asked, or from what the session began with."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property

from tiergate.config.globs import matches
from tiergate.git.change import FileChange
from tiergate.history.context import Context
from tiergate.history.model import Commit, HistoryFinding, Session
from tiergate.history.patches import only_changes_layout
from tiergate.history.subjects import mention
from tiergate.model import Role

_SHORTEST_FOR_A_MEAN = 3
_NAMED_FILES = 3
_TEST_AFFIX = r"^tests?_|^Test(?=[A-Z])|[_-](tests?|spec)$|(?<=[a-z0-9])(Tests?|Spec|IT)$"
_CODE = r"`[^`]*`|\B\.\w+|\w+(?:[./]\w+)+|\w+\(\)"  # `format`, .format, style.css, lint()
_FOLDER_FILES = frozenset({"index", "__init__", "mod"})  # these go by their folder's name


class Drift:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._settings = context.settings

    def detect(self, session: Session, *, only_last: bool = False) -> Iterator[HistoryFinding]:
        opening = self._settings.working_set_commits
        opening = opening if len(session) > opening else 1
        working_set = cache(lambda: _Area(self._paths(session[:opening])))
        sizes = cache(lambda: self._sizes(session, working_set()))
        for position, commit in enumerate(session):
            # A root commit has nothing to drift from.
            if not commit.parents or (only_last and commit is not session[-1]):
                continue
            yield from self._scope_creep(commit)
            if position >= opening:
                yield from self._unrequested(commit, working_set)
            if len(session) >= _SHORTEST_FOR_A_MEAN:
                yield from self._explosion(commit, working_set, sizes)

    def _scope_creep(self, commit: Commit) -> Iterator[HistoryFinding]:
        scope = self._context.scope
        if scope is None or not self._context.is_governed(commit):
            return
        # Moving a file into the scope, or out of it, touches a path outside.
        paths = dict.fromkeys(path for file in self._counted(commit) for path in _both_paths(file))
        inside = _Area(filter(scope.holds, paths))
        outside = [p for p in paths if not scope.holds(p) and not self._is_welcome_test(p, inside)]
        if outside:
            task = f' of "{scope.task}"' if scope.task else ""
            yield _finding(
                "scope_creep",
                commit,
                f"{_files(len(outside))} outside the declared scope{task}: {_listed(outside)}",
                "Move them to a change of their own, or widen the scope with `tiergate scope set`.",
                outside,
            )

    def _unrequested(
        self, commit: Commit, working_set: Callable[[], "_Area"]
    ) -> Iterator[HistoryFinding]:
        files = self._counted(commit)
        if len(files) <= self._settings.drift_files:
            return
        outside = [file for file in files if not self._belongs(file, working_set())]
        if len(outside) <= self._settings.drift_files:
            return
        kind = self._declared_tidying(commit)
        if kind is None and self._only_changes_layout(commit, outside):
            kind = "style change"
        if kind:
            paths = [file.path for file in outside]
            yield _finding(
                f"unrequested_{kind.split()[0]}",
                commit,
                f"{kind} of {_files(len(paths))} outside the working set: {_listed(paths)}",
                f"Finish the task first, and offer the {kind} as a change of its own.",
                paths,
            )

    def _explosion(
        self, commit: Commit, working_set: Callable[[], "_Area"], sizes: Callable[[], list[int]]
    ) -> Iterator[HistoryFinding]:
        if len(self._counted(commit)) <= self._settings.explosion_files:
            return
        paths = self._without_welcome_tests(commit, working_set())
        others, their_files = len(sizes()) - 1, sum(sizes()) - len(paths)
        if len(paths) > self._settings.explosion_files and (
            len(paths) * others > self._settings.explosion_factor * their_files
        ):
            yield _finding(
                "scope_explosion",
                commit,
                f"{len(paths)} files, where the session's other commits average "
                f"{their_files / others:.1f}",
                "Check that all of it was asked for, and split it up so that it can be reviewed.",
                paths,
            )

    def _declared_tidying(self, commit: Commit) -> str | None:
        subject = commit.subject
        # A feature's later words say what it is: "add a date format", "support upgrades".
        said = subject.rest.partition(" ")[0] if subject.type == "feat" else subject.unscoped
        prose = re.sub(_CODE, " ", said)
        for kind, words in (
            ("refactor", self._settings.refactor_words),
            ("improvement", self._settings.improvement_words),
            ("style change", self._settings.style_words),
        ):
            if mention(prose, words):
                return kind
        return None

    def _only_changes_layout(self, commit: Commit, files: list[FileChange]) -> bool:
        is_readable = not commit.sha or self._context.diffs.patches(commit) is not None
        return is_readable and only_changes_layout(self._context.repository, files)

    def _sizes(self, session: Session, working_set: "_Area") -> list[int]:
        readable = (commit for commit in session if self._context.diffs.files(commit) is not None)
        return [len(self._without_welcome_tests(commit, working_set)) for commit in readable]

    def _without_welcome_tests(self, commit: Commit, area: "_Area") -> list[str]:
        return [f.path for f in self._counted(commit) if not self._is_welcome_test(f.path, area)]

    def _counted(self, commit: Commit) -> list[FileChange]:
        exempt = self._settings.drift_exempt
        return [
            f for f in self._context.own_work(commit) if not (exempt and matches(f.path, exempt))
        ]

    def _paths(self, commits: Iterable[Commit]) -> Iterator[str]:
        return (path for c in commits for file in self._counted(c) for path in _both_paths(file))

    def _belongs(self, file: FileChange, working_set: "_Area") -> bool:
        return (
            not working_set.paths.isdisjoint(_both_paths(file))
            or self._is_welcome_test(file.path, working_set)
            or bool(self._context.scope and self._context.scope.holds(file.path))
        )

    def _is_welcome_test(self, path: str, area: "_Area") -> bool:
        """Say whether a file tests one of the area, or of the declared scope."""
        if self._context.role_of(path) is not Role.TEST:
            return False
        return area.is_tested_by(path) or self._declared.is_tested_by(path)

    @cached_property
    def _declared(self) -> "_Area":
        scope = self._context.scope
        if scope is None:
            return _Area(())
        present = (path for path, _ in self._context.newest.files())
        return _Area([*scope.paths, *filter(scope.holds, present)])


class _Area:
    """Some files, and the names that their tests go by."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = frozenset(paths)
        self._names = {_plain(name) for name in map(_name, self.paths)}

    def is_tested_by(self, test: str) -> bool:
        return _plain(_name(test, _TEST_AFFIX)) in self._names


def _name(path: str, affix: str = "") -> str:
    folder, file = posixpath.split(path)
    stem = re.sub(affix, "", file.partition(".")[0]) if affix else file.partition(".")[0]
    return posixpath.basename(folder) if stem in _FOLDER_FILES else stem


def _plain(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


def _both_paths(file: FileChange) -> list[str]:
    return [path for path in (file.new_path, file.old_path) if path]


def _files(count: int) -> str:
    return f"{count} file{'' if count == 1 else 's'}"


def _listed(paths: list[str]) -> str:
    more = len(paths) - _NAMED_FILES
    return ", ".join(paths[:_NAMED_FILES]) + (f" and {more} more" if more > 0 else "")


def _finding(
    kind: str, commit: Commit, message: str, advice: str, paths: list[str]
) -> HistoryFinding:
    return HistoryFinding("instruction_drift", kind, commit, message, advice, paths=tuple(paths))
