"""Counting a cherry-picked commit once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tiergate.git.commits import are_on_separate_branches
from tiergate.history.context import Context
from tiergate.history.model import Commit


def without_cherry_picks(commits: Sequence[Commit], context: Context) -> list[Commit]:
    """Keep only the first copy of each commit. Copies share an author and a subject."""
    same_subject = defaultdict(list)
    for commit in commits:
        if commit.sha:
            same_subject[commit.identity, commit.subject.text].append(commit)
    finder = _PickFinder(commits, context)
    picks = {sha for group in same_subject.values() for sha in finder.picks_among(group)}
    return [commit for commit in commits if commit.sha not in picks]


class _PickFinder:
    def __init__(self, commits: Sequence[Commit], context: Context) -> None:
        self._context = context
        self._moment = {commit.sha: (commit.identity, commit.time) for commit in commits}
        # Commits that follow each other in one line need no question to git about ancestry.
        self._line: dict[str, str] = {}
        tips: dict[str, str] = {}
        for commit in commits:
            line = tips.pop(commit.parents[0], commit.sha) if commit.parents else commit.sha
            self._line[commit.sha] = tips[commit.sha] = line

    def picks_among(self, same_subject: list[Commit]) -> Iterator[str]:
        for earlier, later in pairwise(same_subject):
            if self._is_pick(earlier, later) or self._is_made_again(earlier, later):
                yield later.sha

    def _is_pick(self, earlier: Commit, later: Commit) -> bool:
        """A pick keeps the author date. Two commits in a row in one second are not a pick."""
        parents = map(self._moment.get, later.parents)
        return earlier.time == later.time and self._moment[later.sha] not in parents

    def _is_made_again(self, earlier: Commit, later: Commit) -> bool:
        """Say whether one edit was committed on two branches in one sitting."""
        return (
            self._line[earlier.sha] != self._line[later.sha]
            and later.minutes_after(earlier) <= self._context.settings.session_gap_minutes
            and self._edit(earlier) == self._edit(later) != []
            and are_on_separate_branches(self._context.repository, earlier.sha, later.sha)
        )

    def _edit(self, commit: Commit) -> list[tuple[str, list[bytes], list[bytes]]]:
        patches = self._context.diffs.patches(commit) or ()
        return [(patch.file.path, patch.lines(b"-"), patch.lines(b"+")) for patch in patches]
