import os

import pytest

from tests.git.support import clone
from tests.scratch import ScratchRepository
from tiergate.errors import GitError, UnreadableError
from tiergate.git import commits, sources
from tiergate.git.repository import Repository
from tiergate.git.snapshot import Snapshot

MISSING = "1" * 40


def test_discovery_from_a_subfolder(repo, open_repository):
    repo.commit({"a/b/c.py": "x\n"})
    found = open_repository(repo.path / "a" / "b")
    assert found.root == str(repo.path)
    assert found.git_dir == found.common_dir == str(repo.path / ".git")
    assert found.state_dir == str(repo.path / ".git" / "tiergate")
    assert (found.branch(), found.user()) == ("main", ("author", "author@example.com"))


def test_state_goes_to_tiergate_home(repo, open_repository, monkeypatch, tmp_path):
    monkeypatch.setenv("TIERGATE_HOME", str(tmp_path / "home"))
    assert open_repository(repo.path).state_dir == str(tmp_path / "home")


def test_a_folder_with_a_line_break_in_its_name(tmp_path, open_repository):
    repo = ScratchRepository.create(tmp_path / "two\nlines")
    assert open_repository(repo.path).git_dir == str(repo.path / ".git")


def test_outside_a_repository(tmp_path):
    with pytest.raises(GitError, match="not in a git repository"):
        Repository.discover(tmp_path)
    with pytest.raises(GitError, match="not a folder"):
        Repository.discover(tmp_path / "absent")


def test_without_git(repo, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GitError, match="Install git"):
        Repository.discover(repo.path)


def test_a_bare_repository_has_commits_but_nothing_staged(repo, open_repository):
    repo.commit({"a.py": "x\n"})
    bare = open_repository(clone(repo, "--bare").path)
    assert sources.commit(bare, "HEAD").after.read("a.py") == b"x\n"
    with pytest.raises(GitError, match="no working tree"):
        sources.staged(bare)


def test_a_hooks_variables_do_not_reach_another_repository(
    repo, tmp_path, monkeypatch, open_repository
):
    other = ScratchRepository.create(tmp_path / "other")
    other.stage({"other.py": "x\n"})
    monkeypatch.chdir(repo.path)
    monkeypatch.setenv("GIT_DIR", str(repo.path / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(repo.path / ".git" / "index"))
    assert [file.path for file in sources.staged(open_repository(other.path)).files] == ["other.py"]


def test_detached_head_has_no_branch(repo, git):
    repo.git("checkout", "-q", repo.commit())
    assert git.branch() is None


def test_blobs_come_in_order_past_missing_and_oversized_ones(repo, git):
    contents = {f"f{number:03}": b"%d\n" % number for number in range(150)}
    repo.commit(contents | {"large": b"x" * 200_000})
    ids = dict(Snapshot(git, "HEAD").files())
    wanted = [MISSING, ids["large"], git.unstored.add(b"held"), *(ids[name] for name in contents)]
    missing, large, *rest = git.try_blobs(wanted, limit=1000)
    assert "cannot read" in str(missing)
    assert "200,000 bytes is over the limit of 1,000" in str(large)
    assert rest == [b"held", *contents.values()]
    with pytest.raises(UnreadableError):
        git.read_blob(ids["large"], limit=1000)


def test_reads_may_interleave_and_follow_a_close(repo, git):
    repo.commit({"a": "a", "b": "b"})
    ids = dict(Snapshot(git, "HEAD").files())
    pending = git.read_blobs([ids["a"], ids["b"]])
    assert (next(pending), git.read_blob(ids["a"]), next(pending)) == (b"a", b"a", b"b")
    git.close()
    assert git.read_blob(ids["b"]) == b"b"


@pytest.mark.parametrize("ref", ["absent", "", "--all", "HEAD\nHEAD", "HEAD~9", "HEAD:a.py", "a 1"])
def test_what_is_no_commit(repo, git, ref):
    repo.commit({"a.py": "x\n"})
    with pytest.raises(GitError, match="is no commit"):
        git.resolve_commit(ref)


def test_tags_and_searches_resolve(repo, git):
    first = repo.commit(message="first words")
    repo.git("tag", "-a", "v1", "-m", "release")
    repo.commit()
    assert {git.resolve_commit(ref) for ref in ("v1", "HEAD~1", ":/first", first[:8])} == {first}


def test_a_damaged_head_is_not_taken_for_the_first_commit(repo, git):
    sha = repo.commit({"a.py": "x\n"})
    (repo.path / ".git" / "objects" / sha[:2] / sha[2:]).unlink()
    with pytest.raises(GitError, match="git fsck"):
        sources.staged(git)


@pytest.mark.posix
def test_changed_between_lists_regular_files_without_renames(repo, git):
    first = repo.commit({"old.py": "x\n", "link": "soon a link\n"})
    repo.write({"old.py": None, "link": None, "new.py": "x\n"})
    os.symlink("new.py", repo.path / "link")
    second = repo.commit()
    blob = repo.git("rev-parse", "HEAD:new.py")
    assert git.changed_between(first, second) == {"old.py": None, "link": None, "new.py": blob}


def test_first_parent_commits(repo, git):
    root = repo.commit(message="корень")
    repo.git("checkout", "-qb", "side")
    side = repo.commit({"a": "a"})
    repo.git("checkout", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "-m", "merge\n\nbody", "side")
    found = commits.first_parent_commits(git, "HEAD", 5)
    assert [(c.subject, c.parents, c.author) for c in found] == [
        ("merge", (root, side), "author"),
        ("корень", (), "author"),
    ]
    assert found[1].sha == root


@pytest.mark.posix
def test_snapshot_lays_its_overlay_over_the_tree(repo, git):
    os.symlink("top.py", repo.path / "link.py")
    repo.commit({"top.py": "t", "gone/deep/only.py": "o", "swap": "file", "kept/a.py": "a"})
    new = git.unstored.add(b"new")
    overlay = {"gone/deep/only.py": None, "swap": None, "swap/in.py": new, "kept/x/b.py": new}
    after = Snapshot(git, "HEAD", overlay)
    assert after.entries("") == {"kept": True, "swap": True, "top.py": False}
    assert after.entries("kept") == {"a.py": False, "x": True}
    assert after.entries("gone") == after.entries("top.py") == after.entries("../x") == {}
    assert [after.read(path) for path in ("swap/in.py", "kept", "link.py")] == [b"new", None, None]
    assert sorted(dict(after.files())) == ["kept/a.py", "kept/x/b.py", "swap/in.py", "top.py"]
