import pytest

from tests.hooks import changes, shell
from tests.scratch import ScratchRepository


@pytest.fixture
def repo(repo):
    repo.commit(changes.START)
    return repo


def with_hook(repo, script, stage="pre-commit"):
    repo.write({f".git/hooks/{stage}": f"#!/bin/sh\n{script}\n"})
    (repo.path / ".git/hooks" / stage).chmod(0o755)
    return repo.path / ".git/hooks" / stage


def broken(repo, *flags):
    result = repo.run("doctor", "--format", "json", *flags)
    found = [check for check in result.json["checks"] if check["status"] == "broken"]
    assert result.status == int(bool(found)) and result.json["ok"] == (not found)
    assert all(check["fix"] for check in found)
    return " ".join(f"{check['message']} {check['fix']}" for check in found)


def test_it_names_the_fix_and_is_content_after_it_in_a_linked_work_tree_too(repo):
    before = repo.run("doctor")
    assert before.status == 1 and "Fix: Run `tiergate init`" in before.out
    with_hook(repo, "git config team.ran yes")
    linked = ScratchRepository(repo.path.with_name("linked"))
    repo.git("worktree", "add", str(linked.path))
    assert "Proved" in linked.run("init", "--no-index").out
    after = repo.run("doctor")
    assert after.status == 0 and "a REJECT stops the commit" in after.out
    assert "No GitHub or GitLab job" in after.out
    assert not repo.git("config", "team.ran", check=False)


@pytest.mark.parametrize(
    ("stage", "script", "expected"),
    [
        ("pre-commit", "# {gate} check", "No git hook names tiergate"),
        ("pre-commit", "{gate} check || true", "`|| true` lets a REJECT through"),
        ("pre-commit", "{gate} check --fail-on never", "lets a REJECT through"),
        ("pre-commit", "exit 0\n{gate} check", "before it reaches tiergate"),
        ("pre-commit", "{gate} check | cat", "would not stop the commit"),
        ("pre-commit", "{gate} check\necho done", "would not stop the commit"),
        ("pre-commit", "/gone/tiergate check", "/gone/tiergate"),
        ("pre-push", "cat >/dev/null\n{gate} check --pre-push", "not told what is being pushed"),
    ],
)
def test_a_hook_that_would_let_a_reject_through(repo, stage, script, expected):
    with_hook(repo, script.format(gate=shell.GATE), stage)
    assert expected in broken(repo, "--run-hooks")


def test_a_gate_behind_another_script_is_found_by_running_the_hook(repo):
    repo.write({"judge.sh": f"{shell.GATE} check"})
    with_hook(repo, "sh judge.sh")
    assert "--run-hooks" in broken(repo) and not broken(repo, "--run-hooks")


@pytest.mark.posix
def test_init_mends_a_hook_that_lost_its_mode_or_gained_crlf(repo):
    hook = with_hook(repo, f"{shell.GATE} check")
    hook.chmod(0o644)
    assert "not executable" in broken(repo)
    hook.write_bytes(hook.read_bytes().replace(b"\n", b"\r\n"))
    assert "Proved" in repo.run("init", "--no-index").out


def test_one_broken_part_does_not_hide_the_others(repo):
    repo.write({".tiergate.yaml": "profile: lax\n", ".pre-commit-config.yaml": "repos: ["})
    repo.write({".gitlab-ci.yml": "gate: {script: tiergate check --ci, allow_failure: true}"})
    found = broken(repo)
    assert "lax" in found and "validate-config" in found and "allow_failure" in found


def test_a_local_pre_commit_hook_that_would_miss_a_deletion(repo):
    hook = "{id: gate, name: gate, entry: tiergate check, language: system, pass_filenames: false}"
    repo.write({".pre-commit-config.yaml": f"repos: [{{repo: local, hooks: [{hook}]}}]"})
    assert "always_run: true" in broken(repo)


def test_an_agents_hook_is_checked(repo, monkeypatch):
    monkeypatch.setenv("PATH", shell.WITH_TIERGATE["PATH"])
    repo.run("init", "--no-index", "--git", "--agent", "claude")
    assert "has Claude Code run tiergate" in repo.run("doctor").out
    repo.write({".claude/settings.json": '{"hooks": tiergate'})
    assert "tiergate init --agent claude" in broken(repo)
