"""A pull request on a stand-in for GitHub or GitLab: a real remote, and an API on the loopback."""

import contextlib
import io
import json
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, urlsplit

from tests.git.support import clone
from tests.hooks import changes
from tests.scratch import Result
from tiergate.cli.main import main
from tiergate_ci.job import run

TOKEN = "secret-token"


class Api(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        self.server.asked.append(url.path)
        is_known = f"Bearer {TOKEN}" in self.headers.values() or TOKEN in self.headers.values()
        answer = self.server.routes.get(url.path, [] if "/commits/" in url.path else None)
        if isinstance(answer, list):
            size, page = (int(parse_qs(url.query)[key][0]) for key in ("per_page", "page"))
            answer = answer[(page - 1) * size : page * size]
        self.send_response(403 if not is_known else 404 if answer is None else 200)
        self.end_headers()
        self.wfile.write(answer if isinstance(answer, bytes) else json.dumps(answer).encode())

    def log_message(self, *_):
        pass


class Hosted:
    """`repo` is the platform's copy. Each job runs in a new clone of one branch."""

    def __init__(self, repo, server, monkeypatch):
        self.repo, self.server, self.monkeypatch = repo, server, monkeypatch
        self.url = f"http://127.0.0.1:{server.server_port}"
        self.clones = 0
        self.number = 0
        repo.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.main = repo.commit(changes.START)
        self.open()

    def open(self):
        self.number += 1
        self.repo.git("checkout", "-qB", "work", "main")
        self.comments, self.reviews, self.commits = [], [], []

    def push(self, files, message="change", by="writer"):
        self.tip = self.repo.commit(files, message)
        self.commits.append({"author": {"login": by}, "parents": [{}]})
        self.publish(merged=False)
        return self.tip

    def squash(self):
        """Merge with the title alone, and delete the branch."""
        self.repo.git("checkout", "-q", "main")
        self.repo.git("merge", "-q", "--squash", "work")
        landed = self.repo.commit({}, "The title")
        self.repo.git("branch", "-qD", "work")
        self.publish(merged=True, landed=landed)

    def job(self, branch, variables, *flags):
        self.clones += 1
        checkout = clone(self.repo, "--branch", branch, name=f"clone-{self.clones}")
        out = io.StringIO()
        with self.monkeypatch.context() as patch, contextlib.redirect_stdout(out):
            patch.chdir(checkout.path)
            patch.setenv("no_proxy", "127.0.0.1")
            for name, value in variables.items():
                patch.setenv(name, value)
            status = main(["check", "--ci", "--fail-on=review", "--format=json", *flags], run)
        return Result(status, out.getvalue(), "")


class HostedOnGitHub(Hosted):
    def publish(self, merged, landed=None):
        self.described = {
            "number": self.number,
            "user": {"login": "writer"},
            "head": {"sha": self.tip},
            "base": {"ref": "main"},
            "merged_at": "then" if merged else None,
        }
        routes = {
            f"pulls/{self.number}": self.described,
            f"pulls/{self.number}/reviews": self.reviews,
            f"pulls/{self.number}/commits": self.commits,
            f"issues/{self.number}/comments": self.comments,
            f"commits/{landed}/pulls": [self.described],
            "collaborators/stranger/permission": {"permission": "read"},
            "collaborators/writer/permission": {"permission": "admin"},
            "collaborators/reviewer/permission": {"permission": "write"},
        }
        self.server.routes |= {f"/repos/org/shop/{path}": each for path, each in routes.items()}

    def comment(self, person, body, **more):
        self.comments.append({"user": {"login": person, "type": "User"}, "body": body} | more)

    def review(self, person, state, kind="User"):
        user = {"login": person, "type": kind}
        self.reviews.append({"user": user, "state": state, "commit_id": self.tip})

    def event(self, name, branch, payload, *flags, **variables):
        path = self.repo.path.with_name("event.json")
        path.write_text(json.dumps({"repository": {"default_branch": "main"}} | payload))
        environ = {
            "GITHUB_EVENT_NAME": name,
            "GITHUB_EVENT_PATH": str(path),
            "GITHUB_SHA": self.repo.git("rev-parse", branch),
            "GITHUB_REF": f"refs/heads/{branch}",
            "GITHUB_API_URL": self.url,
            "GITHUB_SERVER_URL": self.url,
            "GITHUB_REPOSITORY": "org/shop",
            "TIERGATE_TOKEN": TOKEN,
        }
        return self.job(branch, environ | variables, *flags)

    def check(self, *flags, **variables):
        payload = {"pull_request": self.described}
        return self.event("pull_request", "work", payload, *flags, **variables)

    def check_main(self, *flags):
        return self.event("push", "main", {"before": self.main}, *flags)


class HostedOnGitLab(Hosted):
    def publish(self, merged, landed=None):
        described = {
            "iid": self.number,
            "author": {"username": "writer"},
            "sha": self.tip,
            "target_branch": "main",
            "state": "merged" if merged else "opened",
        }
        routes = {
            f"merge_requests/{self.number}": described,
            f"merge_requests/{self.number}/notes": self.comments,
            f"repository/commits/{landed}/merge_requests": [described],
        }
        self.server.routes |= {f"/projects/7/{path}": each for path, each in routes.items()}

    def comment(self, person, body, **more):
        self.comments.append({"author": {"username": person}, "body": body} | more)

    def pipeline(self, branch, *flags, **variables):
        environ = {
            "CI_API_V4_URL": self.url,
            "CI_PROJECT_ID": "7",
            "CI_PROJECT_PATH": "org/shop",
            "CI_JOB_TOKEN": TOKEN,
            "CI_DEFAULT_BRANCH": "main",
            "CI_COMMIT_SHA": self.repo.git("rev-parse", branch),
            "TIERGATE_REVIEWERS": "@Reviewer, writer",
        }
        return self.job(branch, environ | variables, *flags)

    def check(self, *flags, **variables):
        base = self.repo.git("merge-base", "main", "work")
        request = {"CI_MERGE_REQUEST_IID": str(self.number), "CI_MERGE_REQUEST_DIFF_BASE_SHA": base}
        return self.pipeline("work", *flags, **request, **variables)

    def check_main(self, *flags):
        return self.pipeline(
            "main", *flags, CI_COMMIT_BRANCH="main", CI_COMMIT_BEFORE_SHA=self.main
        )
