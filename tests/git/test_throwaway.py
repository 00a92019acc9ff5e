import os

from tiergate.git import sources
from tiergate.git.repository import Repository
from tiergate.git.throwaway import throwaway


def test_any_path_and_any_bytes_are_committed_as_given():
    files = {'a "b"\n\\c.py': b"x\r\n", "caf\udce9/d.py": b"\0", "empty": b""}
    with throwaway() as scratch:
        after = sources.commit(scratch.repository, scratch.commit(files)).after
        assert {path: after.read(path) for path, _ in after.files()} == files
    assert not os.path.exists(scratch.repository.root)


def test_a_folder_can_take_the_place_of_a_file():
    with throwaway() as scratch:
        head = scratch.commit({"a/b": b"2", "a": None}, scratch.commit({"a": b"1"}))
        assert [path for path, _ in sources.commit(scratch.repository, head).after.files()] == [
            "a/b"
        ]


def test_the_users_settings_and_a_hooks_variables_do_not_reach_it(repo, tmp_path, monkeypatch):
    repo.commit({"a.py": "x = 1\n"})
    objects = repo.git("count-objects")
    (tmp_path / ".gitconfig").write_text("[broken")
    with monkeypatch.context() as patch:
        patch.setenv("HOME", str(tmp_path))
        patch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / ".gitconfig"))
        patch.setenv("GIT_DIR", str(repo.path / ".git"))
        patch.setenv("TIERGATE_HOME", str(tmp_path / "state"))
        with throwaway() as scratch:
            change = sources.commit(scratch.repository, scratch.commit({"b.py": b"y = 2\n"}))
            assert [file.path for file in change.files] == ["b.py"]
            assert scratch.repository.state_dir.startswith(scratch.repository.root)
    assert repo.git("count-objects") == objects


def test_a_clone_builds_on_the_original_and_leaves_it_alone(repo):
    head = repo.commit({"a.py": "x = 1\n"})
    state = repo.git("count-objects"), repo.git("for-each-ref")
    with Repository.discover(repo.path) as original, throwaway(original) as scratch:
        change = sources.commit(scratch.repository, scratch.commit({"b.py": b""}, head))
        assert change.after.read("a.py") == b"x = 1\n"
    assert (repo.git("count-objects"), repo.git("for-each-ref")) == state
