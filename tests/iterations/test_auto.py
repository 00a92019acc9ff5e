import contextlib
import json
import sqlite3
from pathlib import Path

import pytest

from tests.hooks import changes
from tests.scratch import ScratchRepository
from tiergate.config.iterations import IterationSettings
from tiergate.config.load import default_config
from tiergate.git import sources
from tiergate.git.repository import Repository
from tiergate.iterations import auto, model, tracker
from tiergate.model import Decision, Effect, Finding, Verdict

PASS = Verdict(Decision.PASS)
REJECT = Verdict(Decision.REJECT, ("R6",), findings=(Finding("R6", Effect.VIOLATED, "a", 1, ""),))


@pytest.fixture
def repo(repo):
    repo.commit({"a.txt": "0", "b.txt": "0"})
    return repo


@pytest.fixture
def wait(monkeypatch):
    """Stop the clock, and return a function that moves it on."""
    moment = [model.now()]
    for module in (auto, tracker):
        monkeypatch.setattr(module, "now", lambda: moment[0])
    return lambda milliseconds: moment.insert(0, moment[0] + milliseconds)


def check(repo, verdict, files=None, *, source=sources.staged, agent=None, **settings):
    repo.stage(files or {})
    config = default_config()._replace(iterations=IterationSettings(**settings))
    with Repository.discover(repo.path) as repository:
        return auto.record(source(repository), config, verdict, agent=agent)


def story(repo):
    return [
        ("".join("FP"[each.passed] for each in session.tries), session.outcome)
        for session in tracker.Tracker(repo.path).sessions()
    ]


def test_a_session_succeeds_when_its_passed_change_is_committed(repo):
    check(repo, REJECT, {"a.txt": "1"})
    check(repo, Verdict(Decision.REVIEW), {"a.txt": "2"})
    assert story(repo) == [("FP", None)]
    repo.commit()
    assert story(repo) == [("FP", "success")]


def test_the_check_after_a_commit_begins_a_new_session(repo):
    first = check(repo, PASS, {"a.txt": "1"}).attempt
    repo.commit()
    second = check(repo, REJECT, {"a.txt": "2"}).attempt
    assert second.number == 1 and second.session != first.session
    assert story(repo) == [("P", "success"), ("F", None)]


def test_the_first_commit_of_a_repository(tmp_path):
    unborn = ScratchRepository.create(tmp_path / "unborn")
    check(unborn, PASS, {"a.txt": "1"})
    assert story(unborn) == [("P", None)]
    unborn.commit()
    assert story(unborn) == [("P", "success")]


@pytest.mark.parametrize(
    "afterwards",
    [
        lambda repo: repo.commit({"a.txt": "edited again"}),
        lambda repo: repo.git("commit", "--amend", "-m", "reworded"),
        lambda repo: repo.git("branch", "-m", "renamed"),
        lambda repo: repo.git("switch", "-c", "other", "HEAD~1"),
    ],
    ids=["later commit", "amend", "branch renamed", "other branch"],
)
def test_the_commit_is_found_after_more_has_happened(repo, afterwards):
    check(repo, PASS, {"a.txt": "1"})
    repo.commit()
    afterwards(repo)
    assert story(repo) == [("P", "success")]


@pytest.mark.parametrize("files", [{"a.txt": None}, {"a.txt": None, "moved.txt": "0"}])
def test_a_committed_deletion_or_move_is_found(repo, files):
    check(repo, PASS, files)
    repo.commit()
    assert story(repo) == [("P", "success")]


def test_a_commit_of_something_else_completes_nothing(repo):
    check(repo, PASS, {"a.txt": "1"})
    repo.git("stash")
    repo.commit({"b.txt": "1"})
    assert story(repo) == [("P", None)]


def test_a_rejected_change_forced_through_is_bypassed(repo):
    check(repo, PASS, {"a.txt": "1", "b.txt": "1"})
    check(repo, REJECT, {"b.txt": "2"})
    repo.commit()
    assert story(repo) == [("PF", "bypassed")]


@pytest.mark.parametrize(
    ("committed", "outcomes", "fixed"),
    [
        (changes.rejected(), ["bypassed", "success"], 0),
        (changes.rejected("renamed") | {"a.txt": "1"}, ["bypassed", "success"], 0),
        ({"shop/stock.py": ""}, ["success"], 1),
    ],
    ids=["as it was", "altered", "mended"],
)
def test_a_harmless_commit_does_not_fix_what_was_forced_through(repo, committed, outcomes, fixed):
    repo.commit(changes.START)
    repo.stage(changes.rejected())
    assert repo.run("check").status == 1
    repo.commit(committed)
    repo.stage(changes.GOOD)
    assert repo.run("check").status == 0
    repo.commit()
    assert [outcome for _, outcome in story(repo)] == outcomes
    report = repo.run("iterations", "report", "--format", "json").json["summary"]
    assert report["rule_effectiveness"]["R6"]["fixed"] == fixed
    assert any(advice["about"] == "outcomes" for advice in report["advice"]) == (not fixed)


def test_a_bypass_is_exported_in_a_version_of_its_own(repo, tmp_path):
    for verdict, text in ((REJECT, "1"), (PASS, "2")):
        check(repo, verdict, {"a.txt": text})
        repo.commit()
    lines = tracker.Tracker(repo.path).export_lines()
    assert [json.loads(line)["version"] for line in lines] == [2, 1]
    other = ScratchRepository.create(tmp_path / "other")
    tracker.Tracker(other.path).import_lines(lines)
    assert story(other) == [("F", "bypassed"), ("P", "success")]


def test_a_store_of_version_1_is_upgraded_by_the_first_write(repo):
    (repo.path / ".git/tiergate").mkdir()
    with contextlib.closing(sqlite3.connect(repo.path / ".git/tiergate/iterations.db")) as database:
        database.executescript(Path(__file__).with_name("format_1.sql").read_text())
        check(repo, REJECT, {"a.txt": "1"}, retention_days=0)
        assert database.execute("PRAGMA user_version").fetchone() == (2,)
    repo.commit()
    assert story(repo) == [("FP", "success"), ("F", None), ("P", "abandoned"), ("F", "bypassed")]


def test_a_try_is_recorded_under_the_agent_that_the_environment_names(repo, monkeypatch):
    for name in ("CURSOR_AGENT", "CLAUDECODE", "TIERGATE_AGENT"):
        monkeypatch.setenv(name, "named")
        check(repo, REJECT, {"a.txt": "1"})
    agents = [session.agent for session in tracker.Tracker(repo.path).sessions()]
    assert agents == ["cursor", "claude", "named"]


def test_the_same_content_is_one_try_with_its_latest_result(repo):
    check(repo, REJECT, {"a.txt": "1"}, source=sources.worktree)
    assert check(repo, REJECT).attempt.number == 1
    check(repo, PASS)
    assert story(repo) == [("P", None)]


def test_the_third_rejection_in_a_row_escalates(repo):
    attempts = [check(repo, REJECT, {"a.txt": text}).attempt for text in "123"]
    assert [attempt.escalate for attempt in attempts] == [False, False, True]
    assert "Kept failing: R6" in attempts[-1].message


@pytest.mark.parametrize(
    ("idle", "expected"),
    [(-1, [("FF", None)]), (0, [("F", "abandoned"), ("F", None)])],
)
def test_a_session_is_abandoned_after_120_idle_minutes(repo, wait, idle, expected):
    check(repo, REJECT, {"a.txt": "1"})
    wait(120 * model.MINUTE + idle)
    check(repo, REJECT, {"a.txt": "2"})
    assert story(repo) == expected


def test_a_commit_found_long_after_is_still_a_success(repo, wait):
    check(repo, PASS, {"a.txt": "1"})
    repo.commit()
    repo.git("switch", "-c", "other", "HEAD~1")
    wait(model.DAY)
    check(repo, PASS, {"b.txt": "1"})
    assert story(repo) == [("P", "success"), ("P", None)]


def test_sessions_are_per_agent_and_branch(repo, monkeypatch):
    check(repo, REJECT, {"a.txt": "1"})
    monkeypatch.setenv("TIERGATE_AGENT", "from-variable")
    check(repo, REJECT)
    check(repo, REJECT, agent="from-flag")
    repo.git("switch", "-c", "other")
    check(repo, REJECT, agent="from-flag")
    assert [(each.agent, each.task) for each in tracker.Tracker(repo.path).sessions()] == [
        ("author", "main"),
        ("from-variable", "main"),
        ("from-flag", "main"),
        ("from-flag", "other"),
    ]


def test_worktrees_share_the_store_and_detached_ones_keep_their_own_sessions(repo, tmp_path):
    repo.git("worktree", "add", "--detach", str(tmp_path / "linked"))
    repo.git("switch", "--detach")
    linked = ScratchRepository(tmp_path / "linked")
    check(linked, PASS, {"a.txt": "1"})
    check(repo, REJECT, {"a.txt": "2"})
    linked.commit()
    assert sorted(story(repo)) == [("F", None), ("P", "success")]


def test_repositories_that_share_a_home_keep_their_own_sessions(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("TIERGATE_HOME", str(tmp_path / "home"))
    check(repo, REJECT, {"a.txt": "1"})
    check(ScratchRepository.create(tmp_path / "other"), REJECT, {"a.txt": "2"})
    assert story(repo) == [("F", None), ("F", None)]


def test_what_records_nothing(repo):
    assert check(repo, PASS) == PASS
    assert check(repo, PASS, source=lambda found: sources.commit(found, "HEAD")) == PASS
    assert check(repo, PASS, {"a.txt": "1"}, record=False) == PASS
    assert story(repo) == []


def test_a_check_deletes_sessions_past_the_retention(repo, wait):
    check(repo, REJECT, {"a.txt": "1"})
    wait(2 * model.DAY)
    check(repo, PASS, {"a.txt": "2"}, retention_days=1)
    assert story(repo) == [("P", None)]


def test_a_damaged_store_costs_a_note_and_the_try_is_recorded(repo):
    repo.write({".git/tiergate/iterations.db": "damaged" * 100})
    verdict = check(repo, REJECT, {"a.txt": "1"})
    assert verdict._replace(notes=(), attempt=None) == REJECT
    assert "set aside" in verdict.notes[0] and story(repo) == [("F", None)]


def test_a_store_that_cannot_be_written_costs_a_note(repo):
    repo.write({".git/tiergate": "a file where the folder should be"})
    verdict = check(repo, PASS, {"a.txt": "1"})
    assert verdict._replace(notes=()) == PASS
    assert "not recorded" in verdict.notes[0] and "TIERGATE_HOME" in verdict.notes[0]


def test_a_locked_store_costs_a_note(repo, monkeypatch):
    monkeypatch.setattr(auto, "_WAIT_SECONDS", 0.01)
    check(repo, REJECT, {"a.txt": "1"})
    with contextlib.closing(sqlite3.connect(repo.path / ".git/tiergate/iterations.db")) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        verdict = check(repo, REJECT, {"a.txt": "2"})
    assert verdict._replace(notes=()) == REJECT and "locked" in verdict.notes[0]
