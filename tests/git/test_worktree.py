import os
import shutil
import subprocess
import sys

import pytest

from tests.git.support import numbered, summary
from tests.scratch import ScratchRepository
from tiergate.errors import UnreadableError
from tiergate.git import sources
from tiergate.limits import MAX_INPUT_BYTES


def test_staged_unstaged_and_untracked_work_but_nothing_ignored(repo, git):
    repo.commit({".gitignore": "*.log\n", "edited.py": "1\n", "gone.py": "g\n", "back.py": "b\n"})
    repo.stage({"staged.py": "s\n", "back.py": "changed\n"})
    repo.write({"edited.py": "1\n2\n", "gone.py": None, "back.py": "b\n"})
    repo.write({"new/untracked.py": "u\n", "noise.log": "n\n"})
    change = sources.worktree(git)
    assert summary(change) == {
        "edited.py": ([], [2]),
        "gone.py": ([1], []),
        "new/untracked.py": ([], [1]),
        "staged.py": ([], [1]),
    }
    assert change.after.read("new/untracked.py") == b"u\n"


def test_a_move_that_git_was_not_told_of_is_a_rename(repo, git):
    repo.commit({"old.py": numbered(9)})
    repo.write({"old.py": None, "new.py": numbered(10)})
    [file] = sources.worktree(git).files
    assert (file.old_path, file.new_path, file.hunks[0].added) == (
        "old.py",
        "new.py",
        range(10, 11),
    )


def test_files_that_only_look_changed(repo, git):
    repo.git("config", "core.autocrlf", "true")
    repo.commit({"touched.py": "t\n", "windows.py": "w\r\n", "forgotten.py": "f\n"})
    repo.git("rm", "-q", "--cached", "forgotten.py")
    for name in ("touched.py", "windows.py"):
        os.utime(repo.path / name, (1, 1))
    assert sources.worktree(git).is_empty


def test_a_file_and_a_folder_swap_places(repo, git):
    repo.commit({"was_file": "f\n", "was_folder/a.py": "a\n"})
    repo.write({"was_file": None, "was_folder/a.py": None})
    (repo.path / "was_folder").rmdir()
    repo.write({"was_file/b.py": "b\n", "was_folder": "now a file\n"})
    assert sorted(dict(sources.worktree(git).after.files())) == ["was_file/b.py", "was_folder"]


@pytest.mark.posix
def test_links_pipes_and_nested_repositories_are_not_followed(repo, git, tmp_path):
    repo.commit({"pipe.py": "x\n"})
    (tmp_path / "outside.py").write_text("secret\n")
    os.symlink(tmp_path / "outside.py", repo.path / "link.py")
    repo.write({"pipe.py": None})
    os.mkfifo(repo.path / "pipe.py")
    ScratchRepository.create(repo.path / "nested").commit({"inner.py": "i\n"})
    change = sources.worktree(git)
    assert (summary(change), change.other_entries) == ({"pipe.py": ([1], [])}, 2)


def test_an_enormous_file_is_never_read(repo, git):
    with (repo.path / "data.py").open("wb") as file:
        file.truncate(MAX_INPUT_BYTES * 40)
    change = sources.worktree(git)
    assert change.files[0].binary
    with pytest.raises(UnreadableError, match="over the limit"):
        change.after.read("data.py")


@pytest.mark.parametrize(("content", "cause"), [(b"\0\0\xfe", "changed while"), (None, "No such")])
def test_a_binary_file_that_changes_under_the_gate(repo, git, content, cause):
    repo.write({"a.bin": b"\0\0\xff"})
    change = sources.worktree(git)
    repo.write({"a.bin": content})
    with pytest.raises(UnreadableError, match=cause):
        change.after.read("a.bin")


@pytest.mark.posix
@pytest.mark.parametrize(("folder", "status"), [("new", 2), ("tracked", 2), ("ignored", 0)])
def test_a_folder_that_cannot_be_read_is_an_error_unless_it_is_ignored(repo, folder, status):
    # Permissions bind root only once it gives up its capabilities.
    unprivileged = ["setpriv", "--bounding-set=-all"] if os.geteuid() == 0 else []
    if unprivileged and not shutil.which("setpriv"):
        pytest.skip("root needs setpriv")
    repo.commit({".gitignore": "ignored/\n", "tracked/a.py": "a = 1\n"})
    repo.write({f"{folder}/b.py": "b = 1\n", "c.py": "c = 1\n"})
    (repo.path / folder).chmod(0)
    try:
        command = [*unprivileged, sys.executable, "-m", "tiergate", "check", "--worktree"]
        done = subprocess.run(command, cwd=repo.path, capture_output=True, text=True)
    finally:
        (repo.path / folder).chmod(0o755)
    assert done.returncode == status
    assert (f"cannot read the folder {folder}/" in done.stderr) == bool(status)
