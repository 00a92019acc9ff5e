"""Context amnesia: an author undoes, redoes or repeats their own work of the last hour."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tiergate.git.file_diffs import FileDiff
from tiergate.history.context import Context
from tiergate.history.model import Commit, HistoryFinding
from tiergate.history.sessions import split_at_gaps
from tiergate.history.subjects import mention

_MOST_COMPARED = 100  # commits; keeps a script's thousands in one hour from being quadratic
_PUNCTUATION = b" \t\r{}[]();,"
_Lines = Counter[bytes]


class _Edit(NamedTuple):
    """The lines of a commit that say something. One that only moved is neither gone nor new."""

    gone: _Lines
    new: _Lines
    removed: int  # moved lines included


class Amnesia:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._settings = context.settings
        self._edit = lru_cache(2 * _MOST_COMPARED)(self._read_edit)

    def detect(self, own: Sequence[Commit]) -> Iterator[HistoryFinding]:
        for run in split_at_gaps(own, self._settings.amnesia_minutes):
            if len(run) > 1:
                yield from self._undone(run)
                yield from self._repeated_fixes([commit for commit in run if commit.is_fix])

    def _undone(self, run: Sequence[Commit]) -> Iterator[HistoryFinding]:
        self._context.diffs.expect(run)
        deletions: list[Commit] = []
        for position, commit in enumerate(run):
            deletions = self._recent(deletions, commit)
            found = self._revert(commit, run, position) or self._reimplementation(commit, deletions)
            if found:
                deletions = [deletion for deletion in deletions if deletion not in found.related]
                yield found
            if commit is not run[-1] and self._is_deletion(commit):
                deletions.append(commit)

    def _recent(self, earlier: Sequence[Commit], commit: Commit) -> list[Commit]:
        window = self._settings.amnesia_minutes
        return [c for c in earlier[-_MOST_COMPARED:] if commit.minutes_after(c) <= window]

    def _revert(self, commit: Commit, run: Sequence[Commit], at: int) -> HistoryFinding | None:
        says_so = mention(commit.subject.unscoped, self._settings.revert_words)
        if not says_so and not commit.reverts:
            return None
        candidates = self._recent(run[max(0, at - _MOST_COMPARED) : at], commit)[::-1]
        undone = next((c for c in candidates if c.sha.startswith(commit.reverts)), None)
        inferred = False
        if undone is None and says_so:
            inferred = self._context.diffs.patches(commit) is None
            test = _is_quoted_by if inferred else self._is_reversed_by
            undone = next((c for c in candidates if test(c, commit)), None)
        if undone is None:
            return None
        return _finding(
            "revert",
            (undone, commit),
            f"undoes {undone.label}",
            "Note why it failed before the next try, so that the same way is not taken again.",
        )._replace(inferred=inferred)

    def _is_reversed_by(self, earlier: Commit, later: Commit) -> bool:
        did = self._context.diffs.files(earlier) or ()
        undid = self._context.diffs.files(later) or ()
        if {file.path for file in did}.isdisjoint(file.old_path or file.path for file in undid):
            return False
        steps_back = {(f.new_path, f.new_blob, f.old_path, f.old_blob) for f in undid}
        if all((f.old_path, f.old_blob, f.new_path, f.new_blob) in steps_back for f in did):
            return True
        edit, undoing = self._edit(earlier), self._edit(later)
        restored, dropped = _shared(edit.gone, undoing.new), _shared(edit.new, undoing.gone)
        # Replacing a line once more drops what was new, but restores nothing.
        if edit.gone.total() and not restored:
            return False
        return self._is_enough(restored + dropped, edit.gone.total() + edit.new.total())

    def _is_deletion(self, commit: Commit) -> bool:
        patches = self._context.diffs.patches(commit) or ()
        if sum(patch.line_count(b"-") for patch in patches) <= self._settings.deleted_lines:
            return False
        written = self._written(commit)
        removed, added = (sum(p.line_count(sign) for p in written) for sign in (b"-", b"+"))
        return removed > max(added, self._settings.deleted_lines)

    def _reimplementation(self, commit: Commit, deletions: list[Commit]) -> HistoryFinding | None:
        if not deletions or mention(commit.subject.unscoped, self._settings.refactor_words):
            return None
        added = sum(patch.line_count(b"+") for patch in self._context.diffs.patches(commit) or ())
        for deletion in reversed(deletions):
            edit = self._edit(deletion)
            if not self._is_enough(added, edit.removed):
                continue
            restored = _shared(edit.gone, self._edit(commit).new)
            if self._is_enough(restored, edit.removed):
                return _finding(
                    "reimplementation",
                    (deletion, commit),
                    f"puts back {restored} of the {edit.removed} lines deleted in {deletion.label}",
                    "Find what uses code before deleting it, and restore it with `git revert`.",
                )
        return None

    def _repeated_fixes(self, fixes: list[Commit]) -> Iterator[HistoryFinding]:
        words = [_words(fix) for fix in fixes]
        taken: set[int] = set()
        for start, first in enumerate(fixes):
            if start in taken:
                continue
            group = [start]
            for at in range(start + 1, min(len(fixes), start + _MOST_COMPARED)):
                if fixes[at].minutes_after(first) > self._settings.amnesia_minutes:
                    break
                in_scope = at not in taken and fixes[at].subject.scope == first.subject.scope
                if in_scope and any(self._are_alike(words[at], words[member]) for member in group):
                    group.append(at)
            if len(group) >= self._settings.repeated_fixes:
                taken.update(group)
                yield _finding(
                    "repeated_fix",
                    [fixes[at] for at in group],
                    f"the last of {len(group)} alike fixes, from {first.label}",
                    "The cause is still there. Write a test that fails for it, then fix it once.",
                )

    def _are_alike(self, one: frozenset[str], other: frozenset[str]) -> bool:
        return len(one & other) / (len(one | other) or 1) > self._settings.fix_similarity

    def _is_enough(self, part: int, whole: int) -> bool:
        return part > 0 and 100 * part >= self._settings.restored_percent * whole

    def _written(self, commit: Commit) -> list[FileDiff]:
        patches = self._context.diffs.patches(commit) or ()
        return [patch for patch in patches if self._context.is_written(patch.file.path)]

    def _read_edit(self, commit: Commit) -> _Edit:
        patches = self._written(commit)
        gone, new = _telling_lines(patches, b"-"), _telling_lines(patches, b"+")
        removed = gone.total()
        for line in gone.keys() & new.keys():
            moved = min(gone[line], new[line])
            for side in (gone, new):
                side[line] -= moved
        return _Edit(gone, new, removed)


def _telling_lines(patches: list[FileDiff], sign: bytes) -> _Lines:
    """Blank lines and lone brackets are anybody's."""
    return Counter(
        [
            line.strip()
            for patch in patches
            for line in patch.lines(sign)
            if line.strip(_PUNCTUATION)
        ]
    )


def _shared(one: _Lines, other: _Lines) -> int:
    return sum(min(one[line], other[line]) for line in one.keys() & other.keys())


def _is_quoted_by(earlier: Commit, later: Commit) -> bool:
    return f'"{earlier.subject.text}"' in later.subject.text


def _words(fix: Commit) -> frozenset[str]:
    subject = fix.subject
    text = f"{subject.prefix} {subject.scope} {subject.rest}".lower()
    return frozenset(re.findall(r"\w{3,}", text))


def _finding(kind: str, commits: Sequence[Commit], what: str, advice: str) -> HistoryFinding:
    *earlier, last = commits
    minutes = last.minutes_after(earlier[0])
    message = f"{what}, {minutes} min earlier"
    return HistoryFinding(
        "context_amnesia", kind, last, message, advice, tuple(earlier), minutes=minutes
    )
