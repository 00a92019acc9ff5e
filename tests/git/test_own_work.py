"""A push is judged for its own work, and not for what it merged from the default branch."""

import json

import pytest

from tests.git.support import clone, numbered, state_of, summary
from tiergate.git import merge
from tiergate.git.select import select, select_pushed

SHARED = numbered(30)


def edited(*lines):
    return "".join(
        f"edited_{number} = 0\n" if number in lines else line
        for number, line in enumerate(SHARED.splitlines(keepends=True), 1)
    )


@pytest.fixture
def local(repo):
    """A clone on the branch `work`, whose one commit is pushed. `main` has moved on since."""
    repo.commit({"shared.py": SHARED, "old.py": numbered(20, name="old")})
    local = clone(repo)
    local.git("checkout", "-qb", "work")
    local.commit({"shared.py": edited(2), "earlier.py": "earlier = 1\n"})
    local.git("push", "-q", "origin", "work")
    repo.commit({"shared.py": edited(29), "theirs.py": "theirs = 1\n"}, "Gate-Waive: R6 theirs")
    local.git("fetch", "-q")
    return local


@pytest.fixture(params=["pre-push", "pre-commit", "github", "gitlab"])
def pushed(request, local, open_repository, tmp_path):
    def judge():
        before, head = local.git("rev-parse", "origin/work", "HEAD").split()
        git = open_repository(local.path)
        if request.param == "pre-push":
            [change] = select_pushed(git, lambda: f"work {head} refs/heads/work {before}", {})
            return change
        event = {"before": before, "ref": "refs/heads/work"}
        (tmp_path / "event").write_text(json.dumps(event))
        environ = {
            "pre-commit": {
                "PRE_COMMIT_FROM_REF": before,
                "PRE_COMMIT_TO_REF": head,
                "PRE_COMMIT_REMOTE_BRANCH": "refs/heads/work",
            },
            "github": {"GITHUB_EVENT_NAME": "push", "GITHUB_EVENT_PATH": str(tmp_path / "event")},
            "gitlab": {
                "CI_COMMIT_BEFORE_SHA": before,
                "CI_COMMIT_SHA": head,
                "CI_COMMIT_BRANCH": "work",
            },
        }
        return select(git, environ=environ[request.param])

    return judge


def test_work_before_and_after_the_merge_is_judged(local, pushed):
    local.commit({"first.py": "first = 1\n"})
    local.git("merge", "-q", "origin/main", "-m", "merge")
    local.commit({"shared.py": edited(2, 15, 29), "theirs.py": None})
    files = state_of(local.path).keys()
    change = pushed()
    assert summary(change) == {
        "first.py": ([], [1]),
        "shared.py": ([15], [15]),
        "theirs.py": ([1], []),
    }
    assert change.before.read("shared.py").decode() == edited(2, 29)
    assert not any("Gate-Waive" in message for message in change.messages)
    assert state_of(local.path).keys() == files


def test_a_merge_alone_brings_no_work(local, pushed):
    local.git("merge", "-q", "origin/main", "-m", "merge")
    change = pushed()
    assert not change.files and not change.is_empty


@pytest.mark.parametrize("pushed", ["pre-push"], indirect=True)
def test_only_the_new_lines_of_a_resolution_are_judged(repo, local, pushed):
    theirs = edited(29).replace("value_2 = 2\n", "theirs = 2\n")
    repo.commit({"shared.py": theirs, "old.py": None, "moved.py": numbered(20, name="old")})
    local.git("pull", "-q", "--no-rebase", "origin", "main", check=False)
    local.commit({"shared.py": theirs.replace("theirs = 2\n", "theirs = 2\nsettled = 1\n")})
    assert summary(pushed()) == {"shared.py": ([], [3])}


@pytest.mark.parametrize("pushed", ["github"], indirect=True)
def test_a_branch_that_only_catches_up_brings_no_work(repo, local, pushed):
    repo.git("merge", "-q", "work", "-m", "merge")
    local.git("pull", "-q", "--ff-only", "origin", "main")
    assert pushed().files == ()


@pytest.mark.parametrize("pushed", ["pre-push"], indirect=True)
def test_another_branch_that_is_merged_is_judged(repo, local, pushed):
    repo.git("checkout", "-qb", "other", "main~1")
    repo.commit({"other.py": "other = 1\n"})
    local.git("pull", "-q", "--no-rebase", "--no-edit", "origin", "other")
    assert list(summary(pushed())) == ["other.py"]


@pytest.mark.parametrize("pushed", ["pre-push"], indirect=True)
def test_a_git_that_cannot_merge_in_memory_judges_the_whole_branch(local, pushed, monkeypatch):
    monkeypatch.setattr(merge, "own_part_of_range", lambda *_: None)
    local.git("merge", "-q", "origin/main", "-m", "merge")
    assert list(summary(pushed())) == ["earlier.py", "shared.py"]


def test_all_that_is_pushed_to_the_default_branch_is_judged(local, open_repository):
    """Even if another remote has it on its own default branch."""
    old, new = local.git("rev-parse", "origin/main~1", "origin/main").split()
    updates = f"refs/heads/main {new} refs/heads/main {old}"
    [change] = select_pushed(open_repository(local.path), lambda: updates, {})
    assert list(summary(change)) == ["shared.py", "theirs.py"]
