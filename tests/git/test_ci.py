"""Each CI event, in a clone like the one that its platform makes."""

import json
import re

import pytest

from tests.git.support import clone
from tiergate.errors import GitError, InputError, UsageError
from tiergate.git.ci import range_from_environment

ZEROS, GONE = "0" * 40, "1" * 40
WORK = ["one.py", "two.py"]


@pytest.fixture
def sha(repo):
    """`work` has two commits, `main` has moved on since, and `merged` joins the two."""
    ids = {"root": repo.commit({"root.py": "r\n"}), "fork": repo.commit({"fork.py": "f\n"})}
    repo.git("checkout", "-qb", "work")
    ids |= {"one": repo.commit({"one.py": "1\n"}), "work": repo.commit({"two.py": "2\n"})}
    repo.git("checkout", "-q", "main")
    ids["main"] = repo.commit({"main.py": "m\n"})
    repo.git("checkout", "-qb", "merged")
    repo.git("merge", "-q", "work", "-m", "merge")
    return ids | {"merged": repo.git("rev-parse", "HEAD")}


@pytest.fixture
def job(repo, open_repository):
    def run(environ, branch, *flags):
        checkout = clone(repo, "--branch", branch, *flags)
        return range_from_environment(open_repository(checkout.path), environ)

    return run


@pytest.fixture
def github(tmp_path):
    def variables(event, head, **payload):
        path = tmp_path / "event.json"
        path.write_text(json.dumps({"repository": {"default_branch": "main"}, **payload}))
        return {"GITHUB_EVENT_NAME": event, "GITHUB_SHA": head, "GITHUB_EVENT_PATH": str(path)}

    return variables


@pytest.fixture(params=["github", "gitlab"])
def push(request, github):
    def variables(before, head, branch):
        if request.param == "github":
            return github("push", head, before=before, after=head, ref=f"refs/heads/{branch}")
        return {
            "CI_PIPELINE_SOURCE": "push",
            "CI_COMMIT_BEFORE_SHA": before,
            "CI_COMMIT_SHA": head,
            "CI_COMMIT_BRANCH": branch,
            "CI_DEFAULT_BRANCH": "main",
        }

    return variables


def paths(change):
    return [file.path for file in change.files]


def pull_request(sha):
    return {"base": {"ref": "main", "sha": sha["root"]}, "head": {"sha": sha["work"]}}


def test_outside_ci(git):
    assert range_from_environment(git, {"CI": "true"}) is None


@pytest.mark.parametrize("flags", [(), ("--depth=2",)])
def test_pull_request_ignores_a_stale_base(job, github, sha, flags):
    environ = github("pull_request", sha["merged"], pull_request=pull_request(sha))
    change = job(environ, "merged", *flags)
    assert (paths(change), change.base) == (WORK, sha["main"])
    assert any("Gate-Waive" in note for note in change.notes) == bool(flags)


@pytest.mark.parametrize(
    ("event", "at"),
    [("pull_request", "work"), ("pull_request", None), ("pull_request_target", "main")],
)
def test_pull_request_without_its_merge(job, github, sha, event, at):
    environ = github(event, sha.get(at, GONE), pull_request=pull_request(sha))
    assert paths(job(environ, at or "work")) == WORK


@pytest.mark.parametrize("branch", ["merged", "work", "main"])
def test_pull_request_at_depth_one(job, github, sha, branch):
    with pytest.raises(GitError, match="fetch-depth: 0"):
        job(
            github("pull_request", sha["merged"], pull_request=pull_request(sha)),
            branch,
            "--depth=1",
        )


def test_pull_request_target_is_told_to_fetch_and_not_to_check_out(
    repo, github, sha, open_repository
):
    checkout = clone(repo, "--branch", "main", "--single-branch")
    environ = github("pull_request_target", sha["main"], pull_request=pull_request(sha))
    with pytest.raises(GitError, match="git fetch origin") as refusal:
        range_from_environment(open_repository(checkout.path), environ)
    assert "ref:" not in str(refusal.value)
    checkout.git(*re.search("`git (.*?)`", str(refusal.value))[1].split())
    assert paths(range_from_environment(open_repository(checkout.path), environ)) == WORK


@pytest.mark.parametrize("flags", [(), ("--depth=2",)])
def test_merge_queue(job, github, sha, flags):
    group = {"base_sha": sha["main"], "head_sha": sha["merged"]}
    assert (
        paths(job(github("merge_group", sha["merged"], merge_group=group), "merged", *flags))
        == WORK
    )


def test_merge_request(job, sha):
    environ = {"CI_COMMIT_SHA": sha["work"], "CI_MERGE_REQUEST_DIFF_BASE_SHA": sha["fork"]}
    assert paths(job(environ | {"CI_MERGE_REQUEST_TARGET_BRANCH_SHA": ""}, "work")) == WORK


def test_merged_results_pipeline(job, sha):
    environ = {
        "CI_COMMIT_SHA": sha["merged"],
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": sha["fork"],
        "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": sha["main"],
    }
    assert paths(job(environ, "merged", "--depth=2")) == WORK


def test_merge_request_deeper_than_the_clone(job, sha):
    environ = {"CI_COMMIT_SHA": sha["work"], "CI_MERGE_REQUEST_DIFF_BASE_SHA": sha["fork"]}
    with pytest.raises(GitError, match="GIT_DEPTH: 0"):
        job(environ, "work", "--depth=2")


def test_push(job, push, sha):
    assert paths(job(push(sha["one"], sha["work"], "work"), "work", "--depth=2")) == ["two.py"]


@pytest.mark.parametrize("before", [ZEROS, GONE])
def test_a_new_or_rewritten_branch_starts_where_it_left_the_default(job, push, sha, before):
    assert paths(job(push(before, sha["work"], "work"), "work")) == WORK


def test_a_rebased_branch_is_not_blamed_for_the_default_branch(repo, job, push, sha):
    repo.git("checkout", "-qb", "rebased", "work")
    repo.git("rebase", "-q", "main")
    assert (
        paths(job(push(sha["work"], repo.git("rev-parse", "HEAD"), "rebased"), "rebased")) == WORK
    )


@pytest.mark.parametrize("before", [ZEROS, GONE])
def test_a_push_in_a_clone_too_shallow(job, push, sha, before):
    with pytest.raises(GitError, match=r"fetch-depth: 0.*GIT_DEPTH: 0"):
        job(push(before, sha["work"], "work"), "work", "--depth=1")


def test_a_new_branch_in_a_clone_without_the_default(job, push, sha):
    with pytest.raises(GitError, match="git fetch origin main"):
        job(push(ZEROS, sha["work"], "work"), "work", "--single-branch")


def test_the_first_push_of_a_repository(job, push, sha):
    assert paths(job(push(ZEROS, sha["main"], "main"), "main")) == ["fork.py", "main.py", "root.py"]


def test_a_forced_push_to_the_default_branch(job, push, sha):
    with pytest.raises(GitError, match=f"git fetch origin {GONE}"):
        job(push(GONE, sha["main"], "main"), "main")


def test_the_payloads_commits_place_a_forced_push(job, github, sha):
    pushed = [{"id": sha["fork"]}, {"id": sha["main"]}]
    environ = github("push", sha["main"], before=GONE, ref="refs/heads/main", commits=pushed)
    assert paths(job(environ, "main")) == ["fork.py", "main.py"]


def test_a_push_without_new_commits_judges_its_tip(job, push, sha):
    change = job(push(ZEROS, sha["main"], "release"), "main")
    assert (paths(change), len(change.notes)) == (["main.py"], 1)


def test_events_that_name_no_change(git, github, sha):
    scheduled = {"CI_COMMIT_SHA": sha["main"], "CI_PIPELINE_SOURCE": "schedule"}
    for environ in (github("schedule", sha["main"]), scheduled):
        with pytest.raises(UsageError, match=r"`schedule`.*--base"):
            range_from_environment(git, environ)


@pytest.mark.parametrize("payload", ["", "{", "[]", '{"merge_group": {"base_sha": 7}}'])
def test_a_bad_payload(git, github, tmp_path, payload):
    environ = github("merge_group", GONE)
    (tmp_path / "event.json").write_text(payload)
    with pytest.raises(InputError, match="payload"):
        range_from_environment(git, environ)
