"""Merge requests and their comments on GitLab."""

import contextlib
from collections.abc import Iterator, Mapping

from tiergate.git.process import Git
from tiergate.languages.manifests import Table, string, table
from tiergate_ci.platforms import ACCEPT, Acceptance, PullRequest, Reviewers, commented_acceptance
from tiergate_ci.rest import PlatformError, RestApi

_PERMISSION = (
    "If this GitLab does not let a job's token read merge requests, set the masked CI/CD "
    "variable TIERGATE_TOKEN to an access token with the scope read_api."
)
_MERGED = ("merged", "locked")  # It is locked while the merge is being made.


class GitLab:
    """An approval here names no commit, and a job cannot see roles. So listed people comment."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._environ = environ
        project = environ.get("CI_MERGE_REQUEST_PROJECT_ID") or environ.get("CI_PROJECT_ID")
        token = environ.get("TIERGATE_TOKEN", "").strip()
        job_token = {"JOB-TOKEN": environ.get("CI_JOB_TOKEN", "")}
        url = f"{environ['CI_API_V4_URL']}/projects/{project}"
        self._api = RestApi(url, {"PRIVATE-TOKEN": token} if token else job_token, _PERMISSION)
        self.reviewers = Reviewers.from_environment(environ)

    def variables(self) -> Mapping[str, str]:
        """Only a branch's last pipeline decides its merge, so that must judge the whole branch."""
        if "CI_MERGE_REQUEST_IID" in self._environ or self._is_merged_into():
            return self._environ
        whole_branch = {**self._environ, "CI_COMMIT_BEFORE_SHA": ""}
        with contextlib.suppress(PlatformError):  # The default branch is the likeliest target.
            if request := self.pull_request():
                whole_branch["CI_DEFAULT_BRANCH"] = request.target
        return whole_branch

    def pull_request(self) -> PullRequest | None:
        number = self._environ.get("CI_MERGE_REQUEST_IID")
        if not number and not self._is_merged_into():
            number = self._open_request_number()
        if not number:
            return None
        request = _merge_request(table(self._api.get(f"merge_requests/{number}")))
        # The branch may have moved on since this pipeline started.
        judged = self._environ.get("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA")
        return request._replace(tip=judged or self._environ["CI_COMMIT_SHA"])

    def merged_as(self, commit: str) -> PullRequest | None:
        listed = self._api.get_all(f"repository/commits/{commit}/merge_requests")
        merged = (_merge_request(each) for each in listed if each.get("state") in _MERGED)
        branch = self._environ.get("CI_COMMIT_BRANCH")
        return next((request for request in merged if request.target == branch), None)

    def acceptances(self, request: PullRequest) -> Iterator[Acceptance]:
        for note in self._api.get_all(f"merge_requests/{request.number}/notes"):
            person = _username(note)
            found = commented_acceptance(note, person, is_by_author=person == request.author)
            if found and not note.get("system"):
                yield found._replace(fault=found.fault or self.reviewers.fault(person))

    def how_to_accept(self, request: PullRequest) -> str:
        who = "a reviewer whose username is in the CI/CD variable TIERGATE_REVIEWERS"
        return f"{who} comments `{ACCEPT} {request.tip}` on {request.name}, and retries this job"

    def authenticated(self, git: Git) -> Git:
        return git  # The runner leaves the job's token with the clone.

    def _is_merged_into(self) -> bool:
        """Whether the pipeline is for a long-lived branch, on which work lands."""
        if self._environ.get("CI_COMMIT_BRANCH") == self._environ.get("CI_DEFAULT_BRANCH"):
            return True
        is_protected = self._environ.get("CI_COMMIT_REF_PROTECTED") == "true"
        return is_protected and not self._open_request_number()

    def _open_request_number(self) -> str:
        """The variable reads `group/project!12,group/other!7`."""
        own = f"{self._environ.get('CI_PROJECT_PATH')}!"
        listed = self._environ.get("CI_OPEN_MERGE_REQUESTS", "").split(",")
        return next((each.removeprefix(own) for each in listed if each.startswith(own)), "")


def _merge_request(described: Table) -> PullRequest:
    number = str(described.get("iid"))
    return PullRequest(
        number,
        f"!{number}",
        tip=string(described.get("sha")),
        target=string(described.get("target_branch")),
        author=_username(described),
        is_queued_or_merged=described.get("state") in _MERGED,
    )


def _username(item: Table) -> str:
    return string(table(item, "author").get("username"))
