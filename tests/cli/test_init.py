import sys

import pytest

from tests.hooks import changes
from tests.hooks.shell import commit
from tests.scratch import ScratchRepository
from tiergate.config.template import commented_config


@pytest.fixture
def repo(repo):
    repo.commit(changes.START)
    return repo


def write_hook(repo, path, script):
    repo.write({path: f"#!/bin/sh\n{script}\n"})
    (repo.path / path).chmod(0o755)
    return repo.path / path


def blocks_a_reject(repo):
    landed, shown = commit(repo, changes.rejected())
    return not landed and "REJECT" in shown


def test_from_a_subfolder_it_writes_the_config_the_index_and_a_hook_that_needs_no_path(repo):
    assert ScratchRepository(repo.path / "shop").run("init").status == 0
    assert (repo.path / ".tiergate.yaml").read_text() == commented_config()
    assert any((repo.path / ".git/tiergate").iterdir())
    assert blocks_a_reject(repo)


def test_before_the_first_commit(tmp_path):
    unborn = ScratchRepository.create(tmp_path / "unborn")
    assert unborn.run("init").status == 0
    assert commit(unborn, changes.GOOD)[0]


def test_a_second_run_keeps_edits_and_follows_a_moved_interpreter(repo):
    repo.run("init", "--no-index")
    hook = repo.path / ".git/hooks/pre-commit"
    edited = hook.read_text().replace("tiergate check", "tiergate check --fail-on review")
    hook.write_text(edited.replace(sys.executable, "/gone/python"))
    repo.write({".tiergate.yaml": "profile: strict\n"})
    assert "Updated" in repo.run("init", "--no-index").out
    assert repo.run("init", "--no-index").out.count("Kept") == 2
    assert hook.read_text() == edited and list(hook.parent.iterdir()) == [hook]
    assert (repo.path / ".tiergate.yaml").read_text() == "profile: strict\n"


@pytest.mark.parametrize("folder", [".git/hooks", "team hooks"])
def test_an_existing_hook_still_runs_first(repo, folder):
    if folder != ".git/hooks":
        repo.git("config", "core.hooksPath", folder)
    write_hook(repo, f"{folder}/pre-commit", "test ! -e veto")
    for _ in range(2):
        assert repo.run("init", "--no-index").status == 0
    assert commit(repo, {"veto": ""}) == (False, "")
    repo.write({"veto": None})
    assert blocks_a_reject(repo)


def test_a_hook_that_reads_its_own_name_is_left_alone(repo):
    hook = write_hook(repo, ".git/hooks/pre-commit", 'sh ".tasks/$(basename "$0")"')
    before = hook.read_text()
    result = repo.run("init", "--no-index")
    assert result.status == 2 and hook.read_text() == before
    repo.write({".tasks/pre-commit": result.err.rpartition(": ")[2]})
    assert blocks_a_reject(repo)


def test_hooks_shared_by_all_repositories_are_left_alone(repo, tmp_path, monkeypatch):
    (tmp_path / "gitconfig").write_text(f"[core]\nhooksPath = {tmp_path / 'shared'}\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    result = repo.run("init", "--no-index")
    assert result.status == 2 and "all your repositories" in result.err
    assert not (tmp_path / "shared").exists()


def test_with_a_pre_commit_config_it_uses_pre_commit(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "home"))
    repo.commit({".pre-commit-config.yaml": "repos: []\n"})
    assert "Ran `pre-commit install" in repo.run("init", "--no-index").out
    assert blocks_a_reject(repo)


def test_it_says_when_pre_commit_refuses(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "home"))
    repo.git("config", "core.hooksPath", "elsewhere")
    result = repo.run("init", "--no-index", "--repo", "https://git.example/t", "--rev", "v1")
    assert result.status == 2 and "not judged yet" in result.err
    assert "rev: v1" in (repo.path / ".pre-commit-config.yaml").read_text()
    assert repo.git("config", "core.hooksPath") == "elsewhere"


@pytest.mark.parametrize("flags", [["--repo", "url"], ["--git", "--repo", "url", "--rev", "v1"]])
def test_flags_that_do_not_fit_change_nothing(repo, flags):
    assert repo.run("init", *flags).status == 2
    assert repo.git("status", "--short") == ""
