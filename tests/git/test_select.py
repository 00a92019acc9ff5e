import pytest

from tests.git.support import clone
from tiergate.errors import InputError, UsageError
from tiergate.git.select import is_ci, select, select_pushed

ZEROS = "0" * 40


def paths(change):
    return [file.path for file in change.files]


def pushed(git, updates="", **environ):
    return [paths(change) for change in select_pushed(git, lambda: updates, environ)]


def test_pre_commits_range_then_the_staged_then_the_ci_job(repo, git):
    first = repo.commit({"first.py": "1\n"})
    second = repo.commit({"second.py": "2\n"})
    third = repo.commit({"third.py": "3\n"})
    job = {"CI_COMMIT_BEFORE_SHA": second, "CI_COMMIT_SHA": third}
    ranged = {"PRE_COMMIT_FROM_REF": first, "PRE_COMMIT_TO_REF": "main~1"}
    assert select(git, environ={}).is_empty
    assert paths(select(git, environ=job)) == ["third.py"]
    repo.stage({"staged.py": "s\n"})
    assert paths(select(git, environ=job)) == ["staged.py"]
    assert paths(select(git, environ=job | ranged)) == ["second.py"]
    assert paths(select(git, ci=True, environ=job | ranged)) == ["third.py"]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"commit": "HEAD", "worktree": True}, "name one change"),
        ({"head": "HEAD"}, "--head needs --base"),
        ({"ci": True}, "no variables"),
    ],
)
def test_what_makes_no_sense(git, asked, cause):
    with pytest.raises(UsageError, match=cause):
        select(git, environ={}, **asked)


def test_is_ci():
    assert [is_ci({"CI": flag}) for flag in ("true", "1", "false", "")] == [
        True,
        True,
        False,
        False,
    ]


def test_pushing_a_root_commit(repo, git):
    repo.commit({"a.py": "a\n"})
    tip = repo.commit({"b.py": "b\n"})
    environ = {"PRE_COMMIT_LOCAL_BRANCH": "refs/heads/main"}
    assert paths(select(git, environ=environ)) == ["a.py", "b.py"]
    assert pushed(git, **environ) == pushed(git, f"main {tip} main {ZEROS}\n") == [["a.py", "b.py"]]


def test_each_pushed_ref_brings_what_the_remote_lacks(repo, open_repository):
    old = repo.commit({"old.py": "o\n"})
    local = clone(repo)
    main = local.commit({"main.py": "m\n"})
    local.git("checkout", "-qb", "work", old)
    work = local.commit({"work.py": "w\n"})
    updates = [
        f"refs/heads/main {main} refs/heads/main {old}",
        f"refs/heads/work {work} refs/heads/work {ZEROS}",
        f"(delete) {ZEROS} refs/heads/done {old}",
        f"refs/tags/v1 {old} refs/tags/v1 {ZEROS}",
        f"refs/tags/key {local.git('rev-parse', 'HEAD:old.py')} refs/tags/key {ZEROS}",
    ]
    git = open_repository(local.path)
    assert pushed(git, "\n".join(updates)) == [["main.py"], ["work.py"], []]
    with pytest.raises(UsageError, match="no refs on stdin"):
        pushed(git)


def test_a_forced_push_after_a_rebase_brings_only_its_own_commits(repo, open_repository):
    repo.commit({"old.py": "o\n"})
    local = clone(repo)
    before = local.commit({"work.py": "w\n"})
    repo.commit({"upstream.py": "u\n"})
    local.git("pull", "-q", "--rebase")
    git = open_repository(local.path)
    assert pushed(git, PRE_COMMIT_FROM_REF=before, PRE_COMMIT_TO_REF="HEAD") == [["work.py"]]


def test_stdin_that_is_not_gits(git):
    with pytest.raises(InputError, match="--pre-push reads"):
        pushed(git, "hello\n")
