"""`init` and `doctor` with the real husky, lefthook, pre-commit and prek, run by the real git."""

import os
import re
import sys

import pytest

from tests.hooks import changes, shell
from tests.hooks.shell import commit, push
from tests.scratch import ScratchRepository

# Each team already has a command of its own, which leaves a mark in the git directory.
MARK = "git config team.ran yes"
LOCAL_HOOK = f"{{id: own, name: own, entry: {MARK}, language: system, always_run: true, pass_filenames: false}}"  # noqa: E501
TEAMS = {
    "husky": (".husky/pre-commit", f"# ours\n{MARK}\nexit 0\n", "# edited\n", []),
    "lefthook": (
        "lefthook.yml",
        f"# ours\npre-commit:\n  jobs:\n    - run: {MARK}\n",
        "post-merge:\n  jobs:\n    - run: git status\n",
        ["install"],
    ),
    "pre-commit": (
        ".pre-commit-config.yaml",
        f"# ours\nrepos:\n- repo: local\n  hooks:\n  - {LOCAL_HOOK}\n",
        "fail_fast: false\n",
        ["install", "-t", "pre-commit", "-t", "pre-push"],
    ),
    "prek": (
        "prek.toml",
        '# ours\n[[repos]]\nrepo = "local"\nhooks = [\n  {\n    id = "own", name = "own",\n'
        f'    entry = "{MARK}", language = "system",\n'
        "    always_run = true, pass_filenames = false,\n  },\n]\n",
        '[[repos]]\nrepo = "builtin"\nhooks = [{id = "check-toml"}]\n',
        ["install", "-t", "pre-commit", "-t", "pre-push"],
    ),
}


@pytest.fixture
def repo(repo, tmp_path, monkeypatch):
    for name in ("PRE_COMMIT_HOME", "PREK_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    repo.commit(changes.START)
    return repo


def adopt(repo, name, config=None):
    file, usual, _, install = TEAMS[name]
    repo.commit({file: config or usual})
    assert shell.run(repo, shell.tool(name), *install).status == 0
    return repo.path / file


def init(repo, *flags):
    result = repo.run("init", "--no-index", *flags)
    assert result.status == 0, result
    return result.out


def hook_checks(repo, *flags):
    checks = repo.run("doctor", "--format", "json", *flags).json["checks"]
    return [check for check in checks if check["subject"].startswith("pre-")]


@pytest.mark.parametrize("name", TEAMS)
def test_a_reject_is_blocked_after_the_config_is_edited_and_reinstalled(repo, name):
    file = adopt(repo, name)
    _, before, edit, install = TEAMS[name]
    repo.write({"shop/stock.py": "# unstaged work\n"})
    written = (repo.path / "shop/stock.py").stat().st_mtime_ns

    assert init(repo, "--push").count(f"Proved: Git runs tiergate through {name},") == 2
    assert not repo.git("config", "team.ran", check=False)
    assert (repo.path / "shop/stock.py").stat().st_mtime_ns == written
    assert set(before.splitlines()) < set(file.read_text().splitlines())
    assert sys.prefix not in file.read_text()

    repo.commit({file.relative_to(repo.path).as_posix(): file.read_text() + edit, **changes.START})
    assert shell.run(repo, shell.tool(name), *install).status == 0
    shell.add_remote(repo)
    repo.git("push", "--no-verify", "--set-upstream", "origin", "main")
    repo.git("switch", "-c", "good")
    landed, shown = commit(repo, changes.NEEDS_REVIEW)
    assert landed and "REVIEW" in shown and repo.git("config", "team.ran"), shown
    repo.git("switch", "-c", "later", "main")
    landed, shown = commit(repo, changes.rejected())
    assert not landed and "REJECT" in shown, shown

    repo.commit()
    repo.git("switch", "main")
    pushed, shown = push(repo, "good", "later")
    assert not pushed and "REJECT" in shown, shown
    assert push(repo, "main")[0]  # up to date, so git lists no refs


@pytest.mark.parametrize("name", ["husky", "lefthook", "prek"])
def test_in_a_fresh_clone_it_activates_the_manager_and_a_second_run_changes_nothing(
    repo, name, monkeypatch
):
    monkeypatch.setenv("PATH", os.path.dirname(shell.tool(name)), prepend=os.pathsep)
    file, config, *_ = TEAMS[name]
    repo.commit({file: config})
    assert f"Ran `{name}" in init(repo)
    repo.commit()
    assert "Added" not in init(repo) and repo.git("status", "--short") == ""


def test_husky_in_a_linked_work_tree_is_off_until_it_is_installed_there(repo, monkeypatch):
    adopt(repo, "husky")
    init(repo)
    repo.commit()
    linked = ScratchRepository(repo.path.with_name("linked"))
    repo.git("worktree", "add", str(linked.path))
    [check] = hook_checks(linked)
    assert check["status"] == "broken" and "`npx husky`" in check["fix"]
    monkeypatch.setenv("PATH", os.path.dirname(shell.tool("husky")), prepend=os.pathsep)
    assert "Proved" in init(linked)
    monkeypatch.setenv("HUSKY", "0")
    assert hook_checks(linked)[0]["fix"] == "Unset HUSKY."


def test_husky_leaves_the_pushed_refs_for_the_lines_after_the_gate(repo):
    repo.write({".husky/pre-push": "cat > seen\n"})
    adopt(repo, "husky")
    init(repo, "--push")
    shell.add_remote(repo)
    pushed, shown = push(repo, "main")
    assert pushed and (repo.path / "seen").read_text().startswith("refs/heads/main "), shown


def test_a_hook_with_other_commands_first_is_run_only_when_asked(repo):
    adopt(repo, "husky", f"{MARK}\n{shell.GATE} check\n")
    assert [check["status"] for check in hook_checks(repo)] == ["warning"]
    assert not repo.git("config", "team.ran", check=False)
    assert [check["status"] for check in hook_checks(repo, "--run-hooks")] == ["ok"]


def test_lefthook_without_use_stdin_stops_the_push_and_the_doctor_says_why(repo):
    gate = f"{shell.GATE} check --pre-push"
    adopt(repo, "lefthook", f"pre-push:\n  commands:\n    gate:\n      run: >-\n        {gate}\n")
    shell.add_remote(repo)
    pushed, shown = push(repo, "main")
    assert not pushed and "use_stdin" in shown
    [broken] = [check for check in hook_checks(repo) if check["status"] == "broken"]
    assert "use_stdin: true" in broken["fix"]


def test_a_plain_hook_that_lefthook_would_rename_is_reported_and_never_written(repo):
    init(repo)
    repo.commit({"lefthook.yml": TEAMS["lefthook"][1]})
    assert "out of use" in hook_checks(repo)[0]["message"]
    assert shell.run(repo, shell.tool("lefthook"), "install").status == 0
    assert [check["status"] for check in hook_checks(repo)] == ["broken"]
    assert "uses lefthook" in repo.run("init", "--git", "--no-index").err


def test_a_hook_of_the_users_is_not_handed_to_lefthook_to_rename(repo):
    repo.write({"lefthook.yml": "", ".git/hooks/pre-commit": f"#!/bin/sh\n{MARK}\n"})
    assert "would stop" in repo.run("init", "--no-index").err
    repo.write({"lefthook.yml": None})
    init(repo)  # The user's hook now runs from within tiergate's.
    assert "would stop" in repo.run("init", "--no-index", "--lefthook").err
    assert MARK in (repo.path / ".git/hooks/pre-commit.before-tiergate").read_text()


def test_a_config_that_only_prek_can_read_gets_prek(repo):
    shell.tool("prek")
    builtin = "repos:\n- repo: builtin\n  hooks:\n  - id: check-toml\n"
    repo.commit({".pre-commit-config.yaml": builtin})
    assert "through prek" in init(repo)


def test_under_prek_alone_the_verdict_says_that_other_refs_are_not_judged(repo):
    adopt(repo, "prek")
    [plain] = re.findall(r"Wrote (.*pre-push.*)", init(repo, "--push"))
    os.remove(plain)
    assert "only the first ref" in hook_checks(repo)[-1]["message"]
    shell.add_remote(repo)
    repo.git("switch", "-c", "other")
    repo.commit(changes.rejected())
    assert "was not judged" in " ".join(push(repo, "main", "other")[1].split())


def test_without_the_manager_init_writes_the_entry_and_fails(repo, monkeypatch):
    monkeypatch.setenv("PATH", shell.path_without("husky"))
    result = repo.run("init", "--husky", "--no-index")
    assert result.status == 2 and "Install husky" in result.err
    assert "tiergate check" in (repo.path / ".husky/pre-commit").read_text()
