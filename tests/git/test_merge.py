import pytest

from tests.git.support import numbered, summary
from tiergate.errors import GitError
from tiergate.git import sources

BASE = numbered(20)
uncommitted = pytest.mark.parametrize("source", [sources.staged, sources.worktree])


def diverge(repo, ours, theirs):
    repo.commit({"shared.py": BASE, "old.py": numbered(9, name="old")})
    repo.git("checkout", "-qb", "other")
    repo.commit(theirs)
    repo.git("checkout", "-q", "main")
    repo.commit(ours)


@uncommitted
def test_a_clean_merge_adds_nothing_of_its_own(repo, git, source):
    theirs = {"shared.py": BASE + "theirs = 1\n", "theirs.py": "t\n", "old.py": None}
    diverge(repo, {"shared.py": "ours = 1\n" + BASE}, theirs)
    repo.git("merge", "--no-commit", "other")
    change = source(git)
    assert (change.files, change.is_empty) == ((), False)
    assert "merge is in progress" in change.notes[0]
    for side in (change.before, change.after):
        assert sorted(dict(side.files())) == ["shared.py", "theirs.py"]


@uncommitted
def test_what_is_slipped_into_a_merge_is_judged(repo, git, source):
    diverge(repo, {"ours.py": "o\n"}, {"theirs.py": "t\n"})
    repo.git("merge", "--no-commit", "other")
    repo.stage({"theirs.py": "t\nextra\n", "new.py": "n\n"})
    assert summary(source(git)) == {"new.py": ([], [1]), "theirs.py": ([], [2])}


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize(
    ("resolution", "expected"),
    [
        ("ours = 1\n", {}),
        ("theirs = 1\n", {}),
        ("ours = 1\ntheirs = 1\n", {}),
        ("ours = 1\ntheirs = 1\nown = 1\n", {"shared.py": ([], [24])}),
    ],
)
def test_a_resolution_is_judged_by_what_neither_parent_wrote(
    repo, git, style, resolution, expected
):
    top = "from_theirs = 1\n"
    diverge(repo, {"shared.py": BASE + "ours = 1\n"}, {"shared.py": top + BASE + "theirs = 1\n"})
    repo.git("-c", f"merge.conflictStyle={style}", "merge", "other", check=False)
    repo.stage({"shared.py": top + BASE + resolution})
    assert summary(sources.staged(git)) == expected


def test_an_octopus_merge(repo, git):
    diverge(repo, {"ours.py": "o\n"}, {"theirs.py": "t\n"})
    repo.git("checkout", "-qb", "third", "main~1")
    repo.commit({"third.py": "3\n"})
    repo.git("checkout", "-q", "main")
    repo.git("merge", "--no-commit", "other", "third")
    repo.stage({"own.py": "x\n"})
    assert summary(sources.staged(git)) == {"own.py": ([], [1])}


def test_before_git_has_written_merge_head(repo, open_repository, monkeypatch):
    diverge(repo, {"ours.py": "o\n"}, {"theirs.py": "t\n"})
    repo.git("merge", "--no-commit", "other")
    repo.write({".git/MERGE_HEAD": None})
    monkeypatch.setenv(f"GITHEAD_{repo.git('rev-parse', 'other')}", "other")
    assert sources.staged(open_repository(repo.path)).files == ()


@pytest.mark.parametrize("command", ["merge", "rebase", "cherry-pick"])
def test_an_unresolved_conflict_is_refused_until_it_is_resolved(repo, git, command):
    diverge(repo, {"shared.py": BASE + "ours = 1\n"}, {"shared.py": BASE + "theirs = 1\n"})
    repo.git(command, "other", check=False)
    with pytest.raises(GitError, match=r"shared\.py has an unresolved conflict"):
        sources.staged(git)
    assert b"<<<<<<<" in sources.worktree(git).after.read("shared.py")
    repo.stage({"shared.py": BASE + "neither = 1\n"})
    assert summary(sources.staged(git)) == {"shared.py": ([21], [21])}
