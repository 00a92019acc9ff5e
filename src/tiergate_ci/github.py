"""Pull requests, approvals and comments on GitHub."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from urllib.parse import quote

from tiergate.git.ci import github_payload
from tiergate.git.process import Git
from tiergate.languages.manifests import Table, string, table, tables
from tiergate_ci.platforms import ACCEPT, Acceptance, PullRequest, Reviewers, commented_acceptance
from tiergate_ci.rest import RestApi

_PERMISSION = "Add `pull-requests: read` under `permissions:` in the workflow."
_MAY_MERGE = ("admin", "write")


class GitHub:
    def __init__(self, environ: Mapping[str, str]) -> None:
        self._environ = environ
        self._token = environ.get("TIERGATE_TOKEN", "").strip()
        url = f"{environ['GITHUB_API_URL']}/repos/{environ.get('GITHUB_REPOSITORY')}"
        credentials = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        self._api = RestApi(url, credentials, _PERMISSION)
        self.reviewers = Reviewers.from_environment(environ)

    def variables(self) -> Mapping[str, str]:
        return self._environ

    def pull_request(self) -> PullRequest | None:
        event = table(github_payload(self._environ))
        queue_branch = string(table(event, "merge_group").get("head_ref"))
        if queued := re.search(r"/pr-(\d+)-[0-9a-f]+$", queue_branch):
            return _pull_request(table(self._api.get(f"pulls/{queued[1]}")), True)
        described = table(event, "pull_request")
        return _pull_request(described, False) if described else None

    def merged_as(self, commit: str) -> PullRequest | None:
        branch = self._environ.get("GITHUB_REF", "").removeprefix("refs/heads/")
        listed = self._api.get_all(f"commits/{commit}/pulls")
        merged = (_pull_request(each, True) for each in listed if each.get("merged_at"))
        return next((request for request in merged if request.target == branch), None)

    def acceptances(self, request: PullRequest) -> Iterator[Acceptance]:
        authors = self._authors(request)
        for review in self._standing_approvals(request):
            person = _login(review, "user")
            approval = Acceptance(string(review.get("commit_id")), person, person in authors)
            yield self._checked(approval, review)
        for comment in self._api.get_all(f"issues/{request.number}/comments"):
            person = _login(comment, "user")
            if found := commented_acceptance(comment, person, is_by_author=person in authors):
                yield self._checked(found, comment)

    def how_to_accept(self, request: PullRequest) -> str:
        who = "a listed reviewer" if self.reviewers.names else "someone with write access"
        return (
            f"{who} approves {request.name}, or comments `{ACCEPT} {request.tip}` on it, "
            "and then re-runs this job"
        )

    def authenticated(self, git: Git) -> Git:
        """The checkout may have kept no credentials. An empty header drops any that it kept."""
        key = f"http.{self._environ.get('GITHUB_SERVER_URL')}/.extraheader"
        secret = b64encode(f"x-access-token:{self._token}".encode()).decode()
        variables = {
            "GIT_CONFIG_COUNT": "2",
            "GIT_CONFIG_KEY_0": key,
            "GIT_CONFIG_VALUE_0": "",
            "GIT_CONFIG_KEY_1": key,
            "GIT_CONFIG_VALUE_1": f"Authorization: Basic {secret}",
        }
        return git.with_variables(**variables) if self._token else git

    def _authors(self, request: PullRequest) -> set[str]:
        """Whoever opened it or wrote one of its commits. Updating the branch writes nothing."""
        commits = self._api.get_all(f"pulls/{request.number}/commits")
        written = (each for each in commits if len(tables(each.get("parents"))) <= 1)
        return {request.author, *(_login(each, "author") for each in written)}

    def _standing_approvals(self, request: PullRequest) -> list[Table]:
        """Each person's last review counts, unless it only comments."""
        last = {
            _login(review, "user"): review
            for review in self._api.get_all(f"pulls/{request.number}/reviews")
            if review.get("state") not in ("COMMENTED", "PENDING")
        }
        return [review for review in last.values() if review.get("state") == "APPROVED"]

    def _checked(self, acceptance: Acceptance, source: Table) -> Acceptance:
        return acceptance._replace(fault=acceptance.fault or self._fault(acceptance.person, source))

    def _fault(self, person: str, source: Table) -> str:
        if table(source, "user").get("type") != "User" or source.get("performed_via_github_app"):
            return "is a bot, or acted through an app"
        if self.reviewers.names:
            return self.reviewers.fault(person)
        access = table(self._api.get(f"collaborators/{quote(person, safe='')}/permission"))
        return "" if access.get("permission") in _MAY_MERGE else "has no write access"


def _pull_request(described: Table, is_queued_or_merged: bool) -> PullRequest:
    number = str(described.get("number"))
    return PullRequest(
        number,
        f"#{number}",
        tip=string(table(described, "head").get("sha")),
        target=string(table(described, "base").get("ref")),
        author=_login(described, "user"),
        is_queued_or_merged=is_queued_or_merged,
    )


def _login(item: Table, key: str) -> str:
    return string(table(item, key).get("login"))
