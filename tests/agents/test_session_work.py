"""Which work is the session's, and which project it is in."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.agents.driving import Driver, install
from tests.hooks import changes
from tests.scratch import ScratchRepository

DEBT = {"shop/old.py": changes.START["shop/billing.py"].replace("totals", "older")}
LOOSENED = {".tiergate.yaml": "rules:\n  R6: off\n"}
STOCK = changes.START["shop/stock.py"]


@pytest.fixture
def theirs(repo):
    """A branch `theirs`, with a copy of its own and an edit at the top of shop/stock.py."""
    repo.git("switch", "-qc", "theirs")
    repo.commit(DEBT | {"shop/stock.py": f'"""Stock."""\n\n\n{STOCK}'}, "their work")
    repo.git("switch", "-q", "main")


def only_the_agents_copy(answer):
    return re.findall(r"^ +(\S+):\d+ +R6 ", answer.sent_back, re.MULTILINE) == ["shop/stock.py"]


BRINGING = {
    "merge": ("merge", "-q", "--no-edit", "theirs"),
    "rebase": ("rebase", "-q", "theirs"),
    "pull": ("pull", "-q", "--rebase", ".", "theirs"),
    "cherry-pick": ("cherry-pick", "theirs"),
}


@pytest.mark.parametrize("how", BRINGING)
def test_what_others_wrote_is_left_out_and_own_commits_are_followed(theirs, claude, repo, how):
    repo.commit(changes.rejected())
    repo.git(*BRINGING[how])
    assert only_the_agents_copy(claude.stop())
    repo.commit({"shop/stock.py": f'"""Stock."""\n\n\n{STOCK}'} | changes.GOOD)
    assert claude.stop().is_silent


@pytest.mark.parametrize("move", [("switch", "-q"), ("merge", "-q"), ("reset", "-q", "--hard")])
def test_moving_to_the_work_of_others_is_no_work(theirs, claude, repo, move):
    repo.git(*move, "theirs")
    assert claude.stop(changes.GOOD).is_silent


def test_what_is_slipped_into_a_merge_is_the_agents(theirs, claude, repo):
    repo.git("merge", "-q", "--no-ff", "--no-commit", "theirs")
    repo.commit({"shop/stock.py": '"""Stock."""\n\n\n' + changes.rejected()["shop/stock.py"]})
    assert only_the_agents_copy(claude.stop())


def test_of_an_amended_commit_only_the_amendment_is_the_agents(repo):
    repo.commit(DEBT)
    claude = Driver(repo)
    claude.send("start")
    repo.stage(changes.rejected())
    repo.git("commit", "-q", "--amend", "--no-edit")
    assert only_the_agents_copy(claude.stop())


def test_work_left_on_another_branch_is_reported(claude, repo):
    repo.git("switch", "-qc", "feature")
    repo.commit(changes.rejected())
    repo.git("switch", "-q", "main")
    assert "branch feature" in claude.stop().sent_back
    assert "REJECT" in claude.stop().shown
    repo.git("merge", "-q", "feature")
    assert only_the_agents_copy(claude.stop())


def test_a_discarded_commit_is_gone(claude, repo):
    repo.commit(changes.rejected())
    repo.git("reset", "-q", "--hard", "HEAD~")
    assert claude.stop().is_silent


def test_a_committed_config_does_not_loosen_its_own_session(claude, repo):
    repo.commit(LOOSENED)
    assert "CONFIG" in claude.stop().shown
    claude.send("prompt")
    repo.commit(changes.rejected())
    answer = claude.stop()
    assert "R6" in answer.sent_back and "config was edited" in answer.shown


def test_what_the_person_commits_between_turns_is_theirs(claude, repo):
    claude.stop()
    repo.commit(LOOSENED | DEBT)
    claude.send("prompt")
    assert claude.stop(changes.rejected()).is_silent


@pytest.mark.parametrize("moment", ["start", "prompt"])
def test_an_interrupted_or_compacted_turn_keeps_its_commits(claude, repo, moment):
    repo.commit(changes.rejected())
    claude.send(moment)
    assert claude.stop().sent_back


def test_uncommitted_work_from_before_is_shown_but_not_sent_back(repo):
    repo.write(DEBT)
    claude = Driver(repo)
    claude.send("start")
    answer = claude.stop(changes.GOOD)
    assert not answer.sent_back and "before this session" in answer.shown
    assert claude.stop(changes.rejected()).sent_back


@pytest.mark.parametrize("is_kept", [True, False])
def test_commits_are_found_with_no_reflog(claude, repo, is_kept):
    repo.git("config", "core.logAllRefUpdates", str(is_kept))
    repo.git("reflog", "expire", "--expire=all", "--all")
    (repo.path / ".git/logs/HEAD").unlink()
    repo.commit(changes.rejected())
    assert claude.stop().sent_back


def test_the_first_commit_of_a_repository(tmp_path):
    claude = Driver(ScratchRepository.create(tmp_path / "new"))
    claude.send("start")
    claude.repo.commit(changes.START | DEBT)
    assert "R6" in claude.stop().sent_back


@pytest.mark.parametrize("config", [{}, LOOSENED])
def test_a_first_event_that_is_a_stop_finds_the_commits_since_init(repo, config):
    repo.commit(DEBT | {".tiergate.yaml": "version: 1\n"})
    install(repo, "claude")
    repo.commit(config)
    repo.commit(changes.rejected())
    assert only_the_agents_copy(Driver(repo).stop())
    assert Driver(repo, session="next").stop().is_silent


def test_with_nothing_to_go_by_recent_unpushed_commits_are_the_sessions(repo):
    yesterday = (datetime.now(UTC) - timedelta(days=1)).isoformat(timespec="seconds")
    repo.commit(DEBT, env={"GIT_COMMITTER_DATE": yesterday})
    repo.commit({"shop/pushed.py": DEBT["shop/old.py"]})
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    repo.commit(changes.rejected())
    answer = Driver(repo, command=("claude-hook",)).stop()
    assert answer.status == 2 and "with 1 commit," in answer.err


def test_the_transcript_says_when_the_session_began(repo, tmp_path):
    def hours_ago(hours):
        return (datetime.now(UTC) - timedelta(hours=hours)).isoformat(timespec="seconds")

    repo.commit(DEBT, env={"GIT_COMMITTER_DATE": hours_ago(6)})
    repo.commit(changes.rejected(), env={"GIT_COMMITTER_DATE": hours_ago(4)})
    transcript = tmp_path / "transcript.jsonl"
    transcript.write_text(json.dumps({"type": "user", "timestamp": hours_ago(5)}))
    assert only_the_agents_copy(Driver(repo).stop(transcript_path=str(transcript)))


@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_the_project_is_judged_wherever_the_agent_stands(repo, tmp_path, monkeypatch, agent):
    repo.write({".gitignore": "vendor/\n"})
    install(repo, agent)
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo.path))
    nested = ScratchRepository.create(repo.path / "vendor/library")
    nested.write(changes.START | DEBT)
    driver = Driver(repo, agent)
    assert driver.stop(cwd=str(nested.path)).is_silent
    assert only_the_agents_copy(driver.stop(changes.rejected(), cwd=str(nested.path)))
    assert only_the_agents_copy(driver.stop(cwd=str(tmp_path / "deleted")))


def test_a_linked_work_tree_that_the_agent_entered_is_judged(claude, repo, tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo.path))
    repo.git("worktree", "add", "-q", str(tmp_path / "linked"))
    ScratchRepository(tmp_path / "linked").commit(changes.rejected())
    assert only_the_agents_copy(claude.stop(cwd=str(tmp_path / "linked")))


def test_each_repository_of_a_workspace_is_judged(repo, tmp_path):
    roots = [tmp_path, ScratchRepository.create(tmp_path / "other").path, repo.path]
    answer = Driver(repo, "cursor").stop(changes.rejected(), workspace_roots=list(map(str, roots)))
    assert only_the_agents_copy(answer)
