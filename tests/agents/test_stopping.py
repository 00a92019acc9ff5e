import pytest

from tests.agents.driving import Driver
from tests.hooks import changes
from tiergate.agents import judging
from tiergate.iterations.tracker import Tracker
from tiergate.model import Decision, Effect, Finding, Verdict

COPY = changes.START["shop/billing.py"]
SHELL = {"shop/run.py": "import shutil\n\n\ndef wipe(path):\n    shutil.rmtree(path)\n"}
WAIVED = {
    "shop/stock.py": "def is_low(item):\n    # tiergate: allow R9 the supplier's figure\n"
    "    return item.count < 37\n"
}


def sent_back(answers):
    return [bool(answer.sent_back) for answer in answers]


@pytest.mark.parametrize("files", [{}, changes.GOOD])
def test_no_change_or_a_pass_is_silent(claude, files):
    assert claude.stop(files).is_silent


def test_a_pass_names_code_that_was_not_read(claude):
    answer = claude.stop({"shop/fast.zig": "pub fn main() void {}\n"})
    assert not answer.sent_back and "PASS" in answer.shown


def test_a_tripped_breaker_stays_tripped_for_its_fault_alone(claude, repo):
    answers = [claude.stop(changes.rejected()) for _ in range(4)]
    assert sent_back(answers) == [True, True, False, False]
    assert all("ESCALATE" in each.shown for each in answers[2:])
    assert [len(session.tries) for session in Tracker(repo.path).sessions()] == [3]
    later = [claude.stop(SHELL) for _ in range(3)]
    assert sent_back(later) == [True, True, False]
    assert "R1" in later[0].sent_back and "ESCALATE" not in later[0].sent_back


def test_another_fault_at_the_last_try_is_still_sent_back(claude):
    answers = [claude.stop(files) for files in (changes.rejected(), {}, changes.START | SHELL, {})]
    assert sent_back(answers) == [True, True, True, False]


def test_a_new_fault_at_every_stop_ends_too(repo):
    cursor = Driver(repo, "cursor")
    answers = [cursor.stop({f"shop/copy_{n}.py": COPY}) for n in range(6)]
    assert sent_back(answers) == [True] * 5 + [False]


@pytest.mark.parametrize("agent", ["claude", "cursor"])
def test_with_nowhere_to_count_it_sends_back_once(repo, agent):
    repo.write({".git/tiergate": "a file where the folder should be"})
    driver = Driver(repo, agent)
    assert sent_back(driver.stop(changes.rejected()) for _ in "12") == [True, False]


def test_a_review_goes_to_the_agent_once_and_then_to_the_person(claude):
    first, second, third = (claude.stop(changes.NEEDS_REVIEW) for _ in "123")
    assert "R9" in first.sent_back and sent_back([second, third]) == [False, False]
    assert "shop/stock.py:2" in second.shown
    assert third.shown.startswith("tiergate: REVIEW R9") and "\n" not in third.shown


def test_a_finding_is_mentioned_after_one_edit_only(claude, repo):
    repo.write(changes.NEEDS_REVIEW)
    assert "R9" in str(claude.send("edit").output)
    assert claude.send("edit").is_silent
    assert Tracker(repo.path).sessions() == []
    answer = claude.stop()
    assert not answer.sent_back and "R9" in answer.shown


def test_the_person_is_told_of_a_waiver_at_every_stop(claude):
    answers = [claude.stop(WAIVED), claude.stop(), claude.stop(SHELL)]
    assert sent_back(answers) == [False, False, True]
    assert all("the supplier's figure" in answer.shown for answer in answers)


@pytest.mark.parametrize("code", ["R11", "R12"])
def test_a_lowered_bar_is_shown_even_where_it_is_only_a_note(claude, monkeypatch, code):
    note = Finding(code, Effect.NOTE, "shop/names.py", 1, "a check is gone", fingerprint="one")
    monkeypatch.setattr(judging, "judge", lambda *_: Verdict(Decision.PASS, findings=(note,)))
    assert all("a check is gone" in claude.stop(changes.GOOD).shown for _ in "12")


def test_a_waiver_in_a_commit_message_holds_and_is_shown(claude, repo):
    repo.commit(changes.rejected(), "copy\n\nGate-Waive: R6 they will diverge")
    answer = claude.stop()
    assert not answer.sent_back and "they will diverge" in answer.shown


@pytest.mark.parametrize("agent", ["cursor", "copilot"])
def test_an_agent_that_shows_no_message_is_asked_to_tell_the_person(repo, agent):
    driver = Driver(repo, agent)
    first, second = driver.stop(WAIVED), driver.stop()
    assert "Tell the user" in first.sent_back and "the supplier's figure" in first.sent_back
    assert not second.sent_back


def test_an_agent_that_cannot_edit_is_not_sent_back(claude, repo):
    answer = claude.stop(changes.rejected(), permission_mode="plan")
    assert not answer.sent_back and "REJECT" in answer.shown
    assert not Driver(repo, "cursor").stop(status="aborted").sent_back
    assert Tracker(repo.path).sessions() == []
    assert claude.stop().sent_back


@pytest.mark.parametrize(("is_fixed", "outcome"), [(False, "bypassed"), (True, "success")])
def test_a_forced_commit_is_recorded_as_what_became_of_it(claude, repo, is_fixed, outcome):
    claude.stop(changes.rejected())
    repo.commit()
    claude.stop()
    repo.commit(changes.GOOD | (changes.START if is_fixed else {}))
    claude.stop()
    claude.stop()
    report = Tracker(repo.path).report().summary
    assert {name: count for name, count in report.outcomes.items() if count} == {outcome: 1}
    assert report.rule_effectiveness["R6"].fixed == is_fixed
