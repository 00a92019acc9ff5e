"""Git as people have it."""

import os
import subprocess
import sys

import pytest

from tests.git.support import clone, numbered, state_of, summary
from tests.scratch import ScratchRepository
from tiergate.errors import GitError, InputError, UnreadableError
from tiergate.git import diff, sources
from tiergate.git.change import Hunk

BEFORE = numbered(9)
AFTER = BEFORE.replace("value_2 = 2\n", "changed = 0\n") + "last = 1\n"
EDIT = ([2], [2, 10])
uncommitted = pytest.mark.parametrize("source", [sources.staged, sources.worktree])


def stage_edit(repo, path="pkg/a.py"):
    repo.commit({path: BEFORE, "other/b.py": "b\n"})
    repo.stage({path: AFTER})


@uncommitted
def test_the_first_commit(repo, git, source):
    repo.stage({"a.py": "x\ny\n"})
    change = source(git)
    assert summary(change) == {"a.py": ([], [1, 2])}
    assert (change.base, list(change.before.files())) == (None, [])


def test_staged_is_the_index_and_not_the_working_tree(repo, git):
    stage_edit(repo)
    repo.write({"pkg/a.py": "unstaged\n", "untracked.py": "x\n"})
    change = sources.staged(git)
    assert summary(change) == {"pkg/a.py": EDIT}
    assert change.before.read("pkg/a.py") == BEFORE.encode()
    assert change.after.read("pkg/a.py") == AFTER.encode()


def test_an_empty_range_starts_at_the_line_that_follows(repo, git):
    repo.commit({"a.py": "1\n2\n3\n"})
    repo.stage({"a.py": "2\n3\n4\n"})
    [file] = sources.staged(git).files
    assert [(h.removed.start, h.added.start) for h in file.hunks] == [(1, 1), (4, 3)]
    assert file.hunks == (Hunk(range(1, 2), range(0)), Hunk(range(0), range(3, 4)))


@pytest.mark.parametrize(
    ("flags", "seen"),
    [
        ([], "staged.py"),
        (["-a"], "staged.py sub/edited.py"),
        (["sub/edited.py"], "sub/edited.py"),
        (["--amend"], "staged.py"),
    ],
)
def test_a_hook_in_a_subfolder_sees_what_is_being_committed(repo, tmp_path, flags, seen):
    repo.commit({"sub/edited.py": "1\n"})
    repo.stage({"staged.py": "x\n"})
    repo.write({"sub/edited.py": "2\n"})
    script = (
        "from tiergate.git import repository, sources;"
        "print(*(f.path for f in sources.staged(repository.Repository.discover()).files))"
    )
    hook = tmp_path / "hooks" / "pre-commit"
    hook.parent.mkdir()
    hook.write_text(f"#!/bin/sh\ncd sub && '{sys.executable}' -c '{script}' > '{tmp_path}/seen'\n")
    hook.chmod(0o755)
    repo.git("-c", f"core.hooksPath={hook.parent}", "commit", "-qm", "message", *flags)
    assert (tmp_path / "seen").read_text().strip() == seen


@uncommitted
def test_a_linked_worktree(repo, open_repository, tmp_path, source):
    repo.commit({"a.py": BEFORE})
    repo.git("worktree", "add", "-q", str(tmp_path / "linked"))
    ScratchRepository(tmp_path / "linked").stage({"a.py": AFTER})
    linked = open_repository(tmp_path / "linked")
    assert summary(source(linked)) == {"a.py": EDIT}
    assert linked.state_dir == str(repo.path / ".git" / "tiergate")


@uncommitted
@pytest.mark.posix
def test_submodules_and_links_are_counted_and_never_read(repo, git, source):
    sha = repo.commit({"becomes_link.py": "x\n", "a.py": BEFORE})
    repo.write({"becomes_link.py": None})
    os.symlink("a.py", repo.path / "becomes_link.py")
    os.symlink("absent", repo.path / "link.py")
    repo.stage({"z.py": "z\n"})
    (repo.path / "module").mkdir()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{sha},module")
    change = source(git)
    assert summary(change) == {"becomes_link.py": ([1], []), "z.py": ([], [1])}
    assert (change.files[0].new_path, change.other_entries) == (None, 2)
    assert sorted(dict(change.after.files())) == ["a.py", "z.py"]


def test_inside_a_submodule(repo, tmp_path, open_repository):
    library = ScratchRepository.create(tmp_path / "library")
    library.commit({"a.py": BEFORE})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(library.path), "lib")
    ScratchRepository(repo.path / "lib").stage({"a.py": AFTER})
    assert summary(sources.staged(open_repository(repo.path / "lib"))) == {"a.py": EDIT}


@uncommitted
@pytest.mark.posix
def test_modes_renames_and_empty_files(repo, git, source):
    repo.commit({"run.py": "r\n", "old.py": BEFORE, "same.py": numbered(5, name="same")})
    (repo.path / "run.py").chmod(0o755)
    repo.git("mv", "same.py", "moved.py")
    repo.stage({"old.py": None, "new.py": AFTER, "empty.py": ""})
    change = source(git)
    nothing = ([], [])
    assert summary(change) == dict.fromkeys(("empty.py", "moved.py", "run.py"), nothing) | {
        "new.py": EDIT
    }
    assert [file.old_path for file in change.files] == [None, "same.py", "old.py", "run.py"]
    assert not any(file.binary for file in change.files)
    assert not change.after.is_file("old.py")


def test_intent_to_add_is_not_staged(repo, git):
    repo.commit()
    repo.write({"later.py": "x\n"})
    repo.git("add", "-N", "later.py")
    assert sources.staged(git).is_empty
    assert summary(sources.worktree(git)) == {"later.py": ([], [1])}


@uncommitted
def test_lfs_pointers_are_read_as_stored(repo, git, source):
    pointer = f"version https://lfs.example/spec/v1\noid sha256:{'a' * 64}\nsize 9\n"
    repo.stage({".gitattributes": "*.bin filter=lfs diff=lfs -text\n", "model.bin": pointer})
    assert source(git).after.read("model.bin") == pointer.encode()


@uncommitted
@pytest.mark.parametrize(
    "command",
    [
        ("update-index", "--index-version", "4"),
        ("update-index", "--split-index"),
        ("sparse-checkout", "set", "--cone", "--sparse-index", "pkg"),
    ],
)
def test_every_kind_of_index(repo, git, source, command):
    stage_edit(repo)
    repo.git(*command)
    change = source(git)
    assert summary(change) == {"pkg/a.py": EDIT}
    assert change.after.read("other/b.py") == b"b\n"


@uncommitted
def test_sha256(tmp_path, open_repository, source):
    repo = ScratchRepository.create(tmp_path / "repo", "--object-format=sha256")
    git = open_repository(repo.path)
    repo.stage({"pkg/a.py": BEFORE})
    assert list(summary(source(git))) == ["pkg/a.py"]
    stage_edit(repo)
    assert summary(source(git)) == {"pkg/a.py": EDIT}
    assert source(git).before.read("pkg/a.py") == BEFORE.encode()


def test_a_partial_clone(repo, open_repository):
    stage_edit(repo)
    repo.commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    partial = clone(repo, "--filter=blob:none")
    change = sources.commit(open_repository(partial.path), "HEAD")
    assert summary(change) == {"pkg/a.py": EDIT}


def test_a_partial_clone_whose_remote_is_gone(repo, open_repository, tmp_path):
    stage_edit(repo)
    repo.commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    partial = clone(repo, "--filter=blob:none")
    repo.path.rename(tmp_path / "moved")
    change = sources.commit(open_repository(partial.path), "HEAD")
    assert [(file.path, file.binary) for file in change.files] == [("pkg/a.py", True)]
    with pytest.raises(UnreadableError, match="fetch it"):
        change.before.read("pkg/a.py")


def test_a_missing_blob_costs_only_its_own_file(repo, git):
    stage_edit(repo)
    repo.commit({"library.jar": "left out of the mirror"})
    blob = repo.git("rev-parse", "HEAD:library.jar")
    (repo.path / ".git" / "objects" / blob[:2] / blob[2:]).unlink()
    repo.write({"library.jar": None})
    change = sources.commit(git, "HEAD")
    assert summary(change) == {"library.jar": ([], []), "pkg/a.py": EDIT}
    assert change.files[0].binary


def test_a_shallow_clone(repo, open_repository):
    repo.commit({"a.py": "first\n"})
    repo.commit({"a.py": BEFORE})
    shallow = clone(repo, "--depth=1")
    shallow.stage({"a.py": AFTER})
    git = open_repository(shallow.path)
    assert summary(sources.staged(git)) == {"a.py": EDIT}
    with pytest.raises(GitError, match=r"added everything.*fetch-depth: 0"):
        sources.commit(git, "HEAD")
    with pytest.raises(GitError, match="fetch-depth: 0"):
        sources.commit_range(git, "HEAD~1")


HOSTILE_SETTINGS = """
[color]
ui = always
diff = always
[core]
abbrev = 4
quotePath = false
fsmonitor = {spy}
pager = {spy}
[diff]
external = {spy}
noprefix = true
mnemonicPrefix = true
relative = true
renames = false
renameLimit = 1
context = 9
interHunkContext = 50
algorithm = patience
orderFile = absent
ignoreSubmodules = all
submodule = log
suppressBlankEmpty = true
colorMoved = zebra
wordRegex = .
[diff "spy"]
textconv = {spy}
command = {spy}
[filter "spy"]
clean = {spy}
required = true
[log]
showSignature = true
[i18n]
logOutputEncoding = utf-16
"""


def test_no_setting_bends_the_diff_or_gets_a_command_run(
    repo, open_repository, tmp_path, monkeypatch
):
    first = repo.commit({"pkg/old.py": BEFORE, "other/kept.py": "k\n"})
    repo.commit({"pkg/old.py": None, "pkg/new.py": AFTER}, message="rename")
    repo.git("branch", "tip")
    repo.git("reset", "-q", "--soft", first)
    spy = tmp_path / "spy"
    spy.write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
    spy.chmod(0o755)
    repo.write({".git/info/attributes": "* diff=spy filter=spy\n"})
    with (repo.path / ".git" / "config").open("a") as config:
        config.write(HOSTILE_SETTINGS.format(spy=spy))
    monkeypatch.setenv("GIT_DIFF_OPTS", "-u9")
    monkeypatch.setenv("GIT_EXTERNAL_DIFF", str(spy))
    git = open_repository(repo.path / "other")
    ranged = sources.commit_range(git, first, "tip")
    for change in (sources.staged(git), sources.worktree(git), sources.commit(git, "tip"), ranged):
        assert summary(change) == {"pkg/new.py": EDIT}
    assert ranged.messages == ("rename\n",)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "name",
    [
        "with space.py",
        "x b/y.py",
        'quo"te.py',
        "back\\slash.py",
        "café.py",
        "tab\t.py",
        "new\nline.py",
        "\udcff\udcfe.py",
        "-flag.py",
        ":(glob)*.py",
        "x\nindex 1..2\n@@ -1 +1 @@\ndiff --git a b",
        "HEAD",
    ],
)
def test_odd_paths(repo, git, name):
    stage_edit(repo, name)
    raw = subprocess.check_output(["git", "diff", "--cached"], cwd=repo.path)
    for change in (sources.staged(git), sources.worktree(git), sources.patch(git, raw)):
        assert summary(change) == {name: EDIT}
        assert change.before.read(name) == BEFORE.encode()
        assert name in dict(change.before.files())


def test_nothing_is_written_anywhere(repo, git):
    stage_edit(repo)
    raw = subprocess.check_output(["git", "diff", "--cached"], cwd=repo.path)
    repo.write({"new.py": "x = 1\n".encode("utf-16")})
    os.utime(repo.path / "other" / "b.py", (1, 1))  # invites git to refresh the index
    before = state_of(repo.path)
    changes = [sources.staged(git), sources.worktree(git), sources.patch(git, raw)]
    assert [len(change.files) for change in changes] == [1, 2, 1]
    assert state_of(repo.path) == before


@uncommitted
def test_an_index_that_another_git_has_locked(repo, git, source):
    stage_edit(repo)
    repo.write({".git/index.lock": ""})
    assert summary(source(git)) == {"pkg/a.py": EDIT}


@uncommitted
def test_too_many_files_are_refused(repo, git, source, monkeypatch):
    monkeypatch.setattr(diff, "MAX_FILES_PER_CHANGE", 2)
    repo.stage({"a": "a", "b": "b"})
    assert len(source(git).files) == 2
    repo.stage({"c": "c"})
    with pytest.raises(InputError, match="3 files, over the limit of 2"):
        source(git)


def test_a_root_commit_and_an_empty_one(repo, git):
    root = repo.commit({"a.py": "x\n"})
    assert summary(sources.commit(git, root)) == {"a.py": ([], [1])}
    empty = sources.commit(git, repo.commit())
    assert (empty.files, empty.base, empty.is_empty) == ((), root, False)


def test_a_message_in_another_encoding(repo, git):
    repo.git("config", "i18n.commitEncoding", "latin1")
    assert sources.commit(git, repo.commit(message="caf\udce9")).messages == ("café\n",)


def test_a_range_starts_at_the_merge_base_and_a_merge_at_its_first_parent(repo, git):
    fork = repo.commit({"a.py": BEFORE})
    repo.git("checkout", "-qb", "work")
    repo.commit({"a.py": AFTER}, message="one")
    repo.commit(message="two\n\nGate-Waive: R7 reason")
    repo.git("checkout", "-q", "main")
    repo.commit({"main.py": "m\n"})
    change = sources.commit_range(git, "main", "work")
    assert (summary(change), change.base, change.label) == ({"a.py": EDIT}, fork, "main...work")
    assert change.messages == ("two\n\nGate-Waive: R7 reason\n", "one\n")
    repo.git("merge", "-q", "work", "-m", "merge")
    assert summary(sources.commit(git, "HEAD")) == {"a.py": EDIT}
    assert sources.commit_range(git, "HEAD").is_empty


def test_unrelated_histories(repo, git):
    repo.commit({"a.py": "a\n"})
    repo.git("checkout", "-q", "--orphan", "island")
    repo.commit(message="island")
    with pytest.raises(GitError, match="no ancestor in common"):
        sources.commit_range(git, "main")
