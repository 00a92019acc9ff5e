import time

import pytest

from tests.history.story import BO, Step, configure, modules, printing, tell
from tiergate.config.history import HistorySettings
from tiergate.config.load import default_config
from tiergate.errors import InputError
from tiergate.git import sources
from tiergate.git.repository import Repository
from tiergate.history.hook import advise
from tiergate.model import Decision, Verdict

ME = "author <author@example.com>"
ONE_MORE_PRINT = {"more.py": "print('here')\n"}
PASSED = Verdict(Decision.PASS, ("R1",))


def lately(repo, *steps, minutes_ago=30, base=None):
    mine = [step if step.author == BO else step._replace(author=ME) for step in steps]
    return tell(repo, *mine, base=base, start=int(time.time()) - 60 * minutes_ago)


def advised(repo, source=sources.staged, *refs, verdict=PASSED, scope=(), **settings):
    config = default_config()._replace(history=HistorySettings(**settings))
    with Repository.discover(repo.path) as repository:
        return advise(source(repository, *refs), config, verdict, scope=scope)


def test_the_third_print_is_noticed_before_it_is_committed(repo):
    lately(repo, *printing(2))
    repo.stage(ONE_MORE_PRINT)
    verdict = advised(repo)
    [note] = verdict.history
    assert (note.detector, note.sha) == ("logging_only", "")
    assert note.message.startswith("3 logging-only commits in a row")
    assert verdict._replace(history=()) == PASSED


@pytest.mark.parametrize(
    ("steps", "minutes_ago", "staged"),
    [
        (printing(1), 30, ONE_MORE_PRINT),
        (printing(2), 130, ONE_MORE_PRINT),
        (printing(2, author=BO), 30, ONE_MORE_PRINT),
        (printing(3), 30, {"more.py": "x = 1\n"}),
        (printing(3), 30, {"more.py": "text = 'print(x)'\n"}),
    ],
    ids=["the second", "a new session", "another author's", "real work", "a string"],
)
def test_it_speaks_only_of_the_present_change(repo, steps, minutes_ago, staged):
    lately(repo, *steps, minutes_ago=minutes_ago)
    repo.stage(staged)
    assert advised(repo) == PASSED


def test_an_ordinary_change_reads_no_history(repo, tmp_path, monkeypatch):
    lately(repo, *printing(2))
    repo.stage(modules(8))
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    advised(repo)
    assert "rev-list" not in (tmp_path / "trace").read_text()
    repo.stage(modules(11))
    advised(repo)
    assert (tmp_path / "trace").read_text().count("git rev-list") == 1


@pytest.mark.parametrize(
    ("staged", "said"),
    [(modules(11, "new"), "11 files"), (modules(6, text="value=1\n"), "style change of 6 files")],
)
def test_drift_of_the_staged_change(repo, staged, said):
    lately(repo, *printing(2), base=modules(6))
    repo.stage(staged)
    [note] = advised(repo).history
    assert note.message.startswith(said)


@pytest.mark.parametrize(("subject", "reads"), [("Add orders", 0), ("Clean up\norders\n\nWhy.", 1)])
def test_history_is_read_for_a_commit_only_if_it_could_drift(
    repo, tmp_path, monkeypatch, subject, reads
):
    lately(repo, *printing(1), Step(5, subject, modules(8)), base={"a.md": ""})
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    assert len(advised(repo, sources.commit, "HEAD").history) == reads
    assert (tmp_path / "trace").read_text().count("git rev-list") == reads


def test_a_scope_from_the_flag_or_the_store(repo):
    lately(repo, base=modules(1))
    repo.stage(modules(1, "elsewhere"))
    assert advised(repo, scope=["elsewhere"]).history == ()
    assert "elsewhere/m0.py" in advised(repo, scope=["other"]).history[0].message
    repo.run("scope", "set", "other", "--task", "Tune")
    assert '"Tune"' in advised(repo).history[0].message


def test_a_damaged_scope_is_a_note_unless_history_decides(repo):
    repo.run("scope", "set", "other")
    next((repo.path / ".git/tiergate/scopes").iterdir()).write_text("?")
    repo.stage(modules(1))
    assert "damaged" in advised(repo).notes[0]
    with pytest.raises(InputError):
        advised(repo, decision="reject")


def test_a_range_and_a_commit_are_judged_by_their_own_commits(repo):
    shas = tell(repo, *printing(3), Step(20, "work", modules(1)), base={"a.md": ""})
    assert [n.sha for n in advised(repo, sources.commit_range, "HEAD~4").history] == shas[:3]
    assert advised(repo, sources.commit_range, "HEAD~3").history == ()
    assert [n.sha for n in advised(repo, sources.commit, "HEAD~1").history] == [shas[2]]
    assert advised(repo, sources.commit, "HEAD").history == ()


@pytest.mark.parametrize(
    ("gate", "setting", "decision", "reasons"),
    [
        ("PASS", "review", "REVIEW", ("HISTORY",)),
        ("PASS", "reject", "REJECT", ("HISTORY",)),
        ("REVIEW", "review", "REVIEW", ("HISTORY", "R1")),
        ("REJECT", "review", "REJECT", ("R1",)),
    ],
)
def test_the_config_can_raise_the_decision(repo, gate, setting, decision, reasons):
    lately(repo, *printing(2))
    repo.stage(ONE_MORE_PRINT)
    verdict = advised(repo, verdict=Verdict(Decision(gate), ("R1",)), decision=setting)
    assert (verdict.decision, verdict.reason_codes) == (decision, reasons)
    assert bool(verdict.reviews) == (decision == "REVIEW")


def test_the_history_hook_shows_the_session_and_blocks_only_on_the_staged_change(repo):
    configure(repo, decision="reject")
    repo.commit(env={"GIT_AUTHOR_DATE": "2020-01-01T00:00:00Z"})
    claim = Step(-9, "it works", {"a.py": "x = 1\n"}), Step(-5, "fix: crash", {"a.py": ""})
    lately(repo, *claim, *printing(2))
    repo.stage({"b.py": "x = 1\n"})
    result = repo.run("history", "--hook")
    assert result.status == 0
    assert "false claim" in result.out
    repo.stage({"b.py": None, **ONE_MORE_PRINT})
    result = repo.run("history", "--hook")
    assert result.status == 1
    assert "this change" in result.out


def test_the_history_hook_follows_pre_commits_range(repo, monkeypatch):
    tell(repo, *printing(3), Step(900, "later", modules(1)), base={"a.md": ""})
    assert "no issues" in repo.run("history", "--hook").out
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD~4")
    assert "3 logging-only commits" in repo.run("history", "--hook").out
