"""Looking up what was accepted or waived in the pull requests behind a change that fails."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from tiergate.errors import GitError
from tiergate.git import commits, sources
from tiergate.git.change import Change
from tiergate.git.repository import Repository
from tiergate.model import NOTHING_SUPPLIED, Decision, Supplied, Verdict
from tiergate_ci.concerns import Concerns, are_covered, concerns_of
from tiergate_ci.platforms import Acceptance, Platform, PullRequest, is_commit_id
from tiergate_ci.rest import PlatformError

_MAX_COMMITS_LOOKED_UP = 100  # Each costs a request, and a job's token may make 1,000 an hour.


class Outcome(NamedTuple):
    verdict: Verdict
    accepted_by: tuple[str, ...] = ()

    def with_notes(self, *notes: str) -> "Outcome":
        return self._replace(verdict=self.verdict._replace(notes=(*notes, *self.verdict.notes)))


class Settler(NamedTuple):
    repository: Repository
    platform: Platform
    judge: Callable[[Change, Supplied], Verdict]
    supplied: Supplied
    reviews_fail: bool

    def outcomes(self, change: Change, verdict: Verdict) -> list[Outcome]:
        """Return one outcome for each pull request in the change, and for what came by none."""
        outcomes = []
        for part, request in self._parts(change):
            whole = self._with_messages_of(request, part) if request else part
            judged = verdict if whole is change else self.judge(whole, self.supplied)
            is_waiting = judged.decision is Decision.REVIEW and self.reviews_fail
            outcomes.append(self._review(whole, judged, request) if is_waiting else Outcome(judged))
        return outcomes

    def _parts(self, change: Change) -> Iterator[tuple[Change, PullRequest | None]]:
        """A push may land several pull requests, which were judged apart and must be so again."""
        if request := self.platform.pull_request():
            yield change, request
            return
        landed = self._first_parents(change)
        runs = [(found, list(run)) for found, run in groupby(landed, self.platform.merged_as)]
        if len(runs) <= 1:
            yield change, runs[0][0] if runs else None
            return
        base = change.base
        for request, run in runs:
            label = request.name if request else ""
            yield sources.between(self.repository, base, run[-1], label), request
            base = run[-1]

    def _first_parents(self, change: Change) -> list[str]:
        if not (change.base and change.head) or change.before.overlay:  # as after merging main
            return []
        span = f"{change.base}..{change.head}"
        listed = commits.walk(self.repository, "rev-list", "--first-parent", "--reverse", span)
        return listed.split() if listed.count("\n") <= _MAX_COMMITS_LOOKED_UP else []

    def _with_messages_of(self, request: PullRequest, change: Change) -> Change:
        """A squash may keep only the title, and so lose the commits' `Gate-Waive` trailers."""
        fetch(self.repository, self.platform, request.tip)
        messages = commits.messages_between(self.repository, change.base, request.tip)
        lost = [message for message in messages if message not in change.messages]
        return change._replace(messages=(*change.messages, *lost)) if lost else change

    def _review(self, change: Change, verdict: Verdict, request: PullRequest | None) -> Outcome:
        if request is None:
            return Outcome(verdict).with_notes(
                "A person can accept a REVIEW only in a pull request, and none was found for this."
            )
        acceptances = list(dict.fromkeys(self.platform.acceptances(request)))
        faults = {each: self._fault(each, change, verdict, request) for each in acceptances}
        if valid := [each for each in acceptances if not faults[each]]:
            people = tuple(dict.fromkeys(each.person for each in valid))
            return Outcome(verdict, people).with_notes(*(_told(each, request) for each in valid))
        others = "" if self.platform.reviewers.may_accept_their_own else " Its authors cannot."
        return Outcome(verdict).with_notes(
            f"To accept this REVIEW, {self.platform.how_to_accept(request)}.{others}",
            *(f"Not accepted: `{each.person}` {fault}." for each, fault in faults.items()),
        )

    def _fault(
        self, acceptance: Acceptance, change: Change, verdict: Verdict, request: PullRequest
    ) -> str:
        if acceptance.is_by_author and not self.platform.reviewers.may_accept_their_own:
            return "is an author of the change"
        if acceptance.fault or acceptance.commit == request.tip:
            return acceptance.fault
        seen = acceptance.commit[:7]
        try:
            accepted = self._concerns_at(acceptance.commit, change)
        except (GitError, PlatformError):
            return f"accepted {seen}, which can no longer be compared with this change"
        if request.is_queued_or_merged:  # What others have landed meanwhile voids nothing.
            current = self._concerns_at(request.tip, change)
        else:
            current = concerns_of(change, verdict)
        is_covered = are_covered(current, accepted)
        return "" if is_covered else f"accepted {seen}, and a later push adds to the findings"

    def _concerns_at(self, commit: str, change: Change) -> Concerns:
        fetch(self.repository, self.platform, commit)
        if change.base is None:
            then = sources.between(self.repository, None, commit)
        else:
            then = sources.commit_range(self.repository, change.base, commit)
        return concerns_of(then, self.judge(then, NOTHING_SUPPLIED))


def fetch(repository: Repository, platform: Platform, commit: str) -> None:
    """Get a commit that no branch leads to, as after a squash. Nothing is checked out."""
    if not is_commit_id(commit):
        raise PlatformError(f"{commit!r} is no commit's id.")
    if not repository.find_commit(commit):
        flags = ("--no-tags", "--no-recurse-submodules", "--no-write-fetch-head")
        platform.authenticated(repository.git).run("fetch", *flags, "origin", commit)


def _told(acceptance: Acceptance, request: PullRequest) -> str:
    own = ", who is an author of the change," if acceptance.is_by_author else ""
    return f"Accepted by `{acceptance.person}`{own} at {acceptance.commit[:7]} in {request.name}."
