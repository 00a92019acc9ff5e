"""What the job needs to know from GitHub or GitLab. A merge request is a pull request here."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol

from tiergate.git.process import Git
from tiergate.languages.manifests import Table, string

ACCEPT = "tiergate accept"


class PullRequest(NamedTuple):
    number: str
    name: str  # "#12" or "!12"
    tip: str  # the last commit of its branch
    target: str  # a branch
    author: str
    is_queued_or_merged: bool = False


class Acceptance(NamedTuple):
    """Someone's word that a commit may be merged, whether or not it counts."""

    commit: str
    person: str
    is_by_author: bool
    fault: str = ""  # why it does not count


class Reviewers(NamedTuple):
    """Who may accept, as the workflow or the project's variables say."""

    names: frozenset[str]
    may_accept_their_own: bool

    @classmethod
    def from_environment(cls, environ: Mapping[str, str]) -> "Reviewers":
        names = re.findall(r"[\w.-]+", environ.get("TIERGATE_REVIEWERS", "").lower())
        return cls(frozenset(names), environ.get("TIERGATE_SELF_ACCEPT", "").lower() == "true")

    def fault(self, person: str) -> str:
        return "" if person.lower() in self.names else "is not among the reviewers that are listed"


class Platform(Protocol):
    reviewers: Reviewers

    def variables(self) -> Mapping[str, str]:
        """Return the variables from which `--ci` is to find the change."""

    def pull_request(self) -> PullRequest | None:
        """Return the pull request that the job runs for, open or in the merge queue."""

    def merged_as(self, commit: str) -> PullRequest | None:
        """Return the pull request whose merge put this commit on the pushed branch."""

    def acceptances(self, request: PullRequest) -> Iterator[Acceptance]: ...

    def how_to_accept(self, request: PullRequest) -> str: ...

    def authenticated(self, git: Git) -> Git:
        """Return a git that may fetch from the repository's `origin`."""


def commented_acceptance(comment: Table, person: str, *, is_by_author: bool) -> Acceptance | None:
    """Read a comment that starts with `tiergate accept COMMIT`."""
    found = re.match(rf"(?i)[\s`]*{ACCEPT}\b[ \t`]*([0-9a-f]*)", string(comment.get("body")))
    if not found:
        return None
    commit, fault = found[1].lower(), ""
    if not is_commit_id(commit):  # It takes minutes to make another commit with a given short id.
        fault = "did not give the commit's whole id"
    elif comment.get("updated_at") != comment.get("created_at"):  # Others can edit a comment.
        fault = "wrote a comment that was edited afterwards"
    return Acceptance(commit, person, is_by_author, fault)


def is_commit_id(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", text))
