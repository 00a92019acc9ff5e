"""Pairs the test, lint and type commands of two sides, and finds those that no longer bite."""

import posixpath
from collections.abc import Iterator, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import finding, quoted
from tiergate.analysis.identity import Sides, pair_off
from tiergate.config.model import Rule
from tiergate.git.change import FileChange
from tiergate.git.snapshot import Snapshot
from tiergate.languages.manifests import read_text
from tiergate.model import Effect, Finding
from tiergate.readers.automation import GITLAB_FILE, is_pipeline, is_task_file
from tiergate.readers.automation.check_commands import MIXED, OPAQUE, CheckCommand, checks_in
from tiergate.readers.automation.documents import line_of
from tiergate.readers.automation.pipelines import StepsRead, read_pipelines
from tiergate.readers.automation.shell import PIPE
from tiergate.readers.automation.tasks import Tasks, task_steps


class PairedChecks:
    """A pipeline's checks pair across all pipelines, and a task's within the task files."""

    def __init__(self, comparison: Comparison, edited: Sequence[FileChange]) -> None:
        change = self._change = comparison.change
        self._moves = {file.old_path: file.path for file in edited}
        before = _read(change.before, [file.old_path for file in edited if file.old_path], edited)
        after = _read(change.after, [file.new_path for file in edited if file.new_path], edited)
        for path, why in after.unread.items():
            if path not in before.unread or path in self._moves:
                comparison.notes.append(f"R12 did not read {path}: {why}.")
        unread = {*before.unread, *after.unread}
        if GITLAB_FILE in unread:
            unread.update(s.path for s in before.steps if not s.path.startswith(".github/"))
        old, self._after = (
            [found for step in side.steps if step.path not in unread for found in checks_in(step)]
            for side in (before, after)
        )
        self._steps, self._tasks = after.steps, Tasks(change.after)
        self._jobs = {(step.path, step.job) for step in after.steps}
        self.pairs, self._gone, self.new = pair_off(
            old,
            self._after,
            lambda c: (self._job(c), c.words, c.folder, c.excuse),
            lambda c: (self._job(c), c.words, c.folder),
            lambda c: (_pool(c), c.words, c.folder, _bites(c)),
            lambda c: (self._job(c), c.name, _bites(c)),
            lambda c: (self._job(c), c.name),
            lambda c: (_pool(c), c.name, _bites(c)),
            lambda c: (_pool(c), c.name),
            lambda c: (self._job(c), c.kind),
        )

    def findings(self, rule: Rule) -> Iterator[Finding]:
        """One setting often silences several commands, which then share a finding."""
        found: dict[tuple[Effect, str, str, str], list[CheckCommand]] = {}
        for effect, command, what in self._changes():
            if command.kind != OPAQUE:
                job = command.step.job if command.excuse or is_task_file(command.step.path) else ""
                found.setdefault((effect, command.step.path, job, what), []).append(command)
        for (effect, path, _, what), commands in found.items():
            first = commands[0]
            is_removed = first in self._gone
            text = read_text(self._change.before if is_removed else self._change.after, path)
            line = line_of(text, landmarks_of(first))
            names = list(dict.fromkeys(quoted(" ".join(each.words)) for each in commands))
            others = f" (and {len(names) - 1} more)" if names[1:] else ""
            subject = "check" if first.kind == MIXED else f"{first.kind} step"
            message = f"the {subject} {names[0]}{others} in {first.step.job} {what}"
            excerpt = "".join(text.split("\n")[line - 1 : line]) if is_removed else ""
            place = self._moves.get(path, path) if is_removed else path
            yield finding(
                rule, effect, place, line, message, excerpt=excerpt, symbol=first.step.job
            )

    def _changes(self) -> Iterator[tuple[Effect, CheckCommand, str]]:
        for old, new in self.pairs:
            if new.excuse and not old.excuse and not self._still_runs(old):
                how = new.excuse if new.excuse == PIPE else quoted(new.excuse)
                yield Effect.VIOLATED, new, f"can no longer fail, because of {how}"
            elif old.excuse and not new.excuse:
                yield Effect.IMPROVED, new, "can fail again"
            elif _bites(old) and not (_bites(new) or new.excuse or self._is_covered(old)):
                yield Effect.VIOLATED, new, "no longer runs for pull requests or pushes"
        for old in self._gone:
            is_needless = self._is_covered(old) or self._lost_subject(old)
            # Whatever calls a task that is gone fails, so only one that is emptied hides anything.
            is_quiet = not is_task_file(old.step.path) or self._job(old) in self._jobs
            if _bites(old) and is_quiet and not is_needless:
                yield Effect.VIOLATED, old, "is removed"

    def _job(self, command: CheckCommand) -> tuple[str, str]:
        return self._moves.get(command.step.path, command.step.path), command.step.job

    def _is_covered(self, old: CheckCommand) -> bool:
        return self._still_runs(old) or self._is_replaced(old) or self._runs_in_a_task(old)

    def _runs_in_a_task(self, old: CheckCommand) -> bool:
        """`tsc` may give way to `npm run build`, if that script runs it."""
        callers = (step for step in self._steps if not step.excuses)
        return any(
            _bites(now) and _does_the_work_of(now, old)
            for step in callers
            for task in self._tasks.called_by(step)
            for now in (found._replace(step=step) for found in checks_in(task))
        )

    def _still_runs(self, old: CheckCommand) -> bool:
        """The same command, or the same tool over everything, still runs where it counts."""
        job, others = self._job(old), self.new
        if old in self._gone:
            # A job that stays and checks nothing is green for a platform that nobody tests.
            own = [now for now in self._after if self._job(now) == job and now.kind != OPAQUE]
            is_hollow = job in self._jobs and not own
            others = self.new if is_hollow else self._after
        return any(_bites(now) and _does_the_work_of(now, old) for now in others)

    def _is_replaced(self, old: CheckCommand) -> bool:
        """A new check of its kind, or a new task that may hold it, takes its place."""
        edited = [new for was, new in self.pairs if was.words != new.words and was.name != new.name]
        return any(
            _bites(new)
            and _pool(new) == _pool(old)
            and (new.kind in (old.kind, MIXED, OPAQUE) or old.kind == MIXED)
            and not self._is_known_to_check_nothing(new)
            for new in (*self.new, *edited)
        )

    def _is_known_to_check_nothing(self, command: CheckCommand) -> bool:
        tasks = self._tasks.named_by(command.words, command.folder)
        return bool(tasks) and command.kind == OPAQUE and not any(map(any, map(checks_in, tasks)))

    def _lost_subject(self, old: CheckCommand) -> bool:
        """The folder or the files that it checked went with it."""
        paths = [old.folder, *(posixpath.join(old.folder, word) for word in old.words[1:])]
        sides = Sides(self._change.before, self._change.after)
        for path in map(posixpath.normpath, paths):
            was, now = (_exists(side, path.removesuffix("/...")) for side in sides)
            if was and not now:
                return True
        return False


def landmarks_of(command: CheckCommand) -> tuple[str, ...]:
    return command.step.job, *command.words[:2]


def _read(files: Snapshot, paths: Sequence[str], edited: Sequence[FileChange]) -> StepsRead:
    has_pipeline = any(is_pipeline(files, file.old_path or file.path) for file in edited)
    has_pipeline |= any(is_pipeline(files, file.path) for file in edited)
    found = read_pipelines(files) if has_pipeline else StepsRead([], {})
    for path in filter(is_task_file, paths):
        found.add(path, task_steps(files, path))
    return found


def _pool(command: CheckCommand) -> str:
    return command.step.job if is_task_file(command.step.path) else ""


def _bites(command: CheckCommand) -> bool:
    """Say whether its failure would stop a change."""
    return not command.excuse and bool(command.step.events or is_task_file(command.step.path))


def _does_the_work_of(now: CheckCommand, old: CheckCommand) -> bool:
    ours, theirs = ((_pool(c), c.name, posixpath.normpath(c.folder)) for c in (now, old))
    return ours == theirs and set(_operands(now)) <= {*_operands(old), ".", "./..."}


def _operands(command: CheckCommand) -> list[str]:
    return [word for word in command.words[1:] if not word.startswith("-")]


def _exists(files: Snapshot, path: str) -> bool:
    return files.is_file(path) or bool(files.entries(path))
