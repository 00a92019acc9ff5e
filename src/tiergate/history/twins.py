"""Counting a cherry-picked commit once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tiergate.history.context import Context
from tiergate.history.model import Commit


def without_twins(commits: Sequence[Commit], context: Context) -> list[Commit]:
    """Keep the first of each set of twins. They share an author and a subject."""
    namesakes = defaultdict(list)
    for commit in commits:
        if commit.sha:
            namesakes[commit.identity, commit.subject.text].append(commit)
    judge = _Judge(commits, context)
    twins = {sha for group in namesakes.values() for sha in judge.twins_among(group)}
    return [commit for commit in commits if commit.sha not in twins]


class _Judge:
    def __init__(self, commits: Sequence[Commit], context: Context) -> None:
        self._context = context
        self._moment = {commit.sha: (commit.identity, commit.time) for commit in commits}
        # Commits that follow each other in one line need no question to git about ancestry.
        self._line: dict[str, str] = {}
        tips: dict[str, str] = {}
        for commit in commits:
            line = tips.pop(commit.parents[0], commit.sha) if commit.parents else commit.sha
            self._line[commit.sha] = tips[commit.sha] = line

    def twins_among(self, namesakes: list[Commit]) -> Iterator[str]:
        for earlier, later in pairwise(namesakes):
            if self._is_pick(earlier, later) or self._is_made_again(earlier, later):
                yield later.sha

    def _is_pick(self, earlier: Commit, later: Commit) -> bool:
        """A pick keeps the author date. A script also commits twice in a second, but on itself."""
        parents = map(self._moment.get, later.parents)
        return earlier.time == later.time and self._moment[later.sha] not in parents

    def _is_made_again(self, earlier: Commit, later: Commit) -> bool:
        """Say whether one edit was committed on two branches in one sitting."""
        return (
            self._line[earlier.sha] != self._line[later.sha]
            and later.minutes_after(earlier) <= self._context.settings.session_gap_minutes
            and self._edit(earlier) == self._edit(later) != []
            and self._are_on_separate_branches(earlier, later)
        )

    def _edit(self, commit: Commit) -> list[tuple[str, list[bytes], list[bytes]]]:
        patches = self._context.diffs.patches(commit) or ()
        return [(patch.file.path, patch.lines(b"-"), patch.lines(b"+")) for patch in patches]

    def _are_on_separate_branches(self, one: Commit, other: Commit) -> bool:
        tips = self._context.repository.run("merge-base", "--independent", one.sha, other.sha)
        return len(tips.split()) > 1
