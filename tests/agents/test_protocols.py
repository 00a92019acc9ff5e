import json
import re

import pytest

from tests.agents.driving import EDIT_TOOLS, SETTINGS, Driver, install
from tests.hooks import changes, shell
from tiergate.iterations.tracker import Tracker

SENDS_BACK = {
    "claude": {"decision": "block"},
    "codex": {"decision": "block"},
    "gemini": {"decision": "deny"},
    "copilot": {"decision": "block"},
    "cursor": {},
}
CONTEXT = {
    "claude": lambda output: output["hookSpecificOutput"]["additionalContext"],
    "codex": lambda output: output["hookSpecificOutput"]["additionalContext"],
    "gemini": lambda output: output["hookSpecificOutput"]["additionalContext"],
    "copilot": lambda output: output["additionalContext"],
    "cursor": lambda output: output["additional_context"],
}


@pytest.mark.parametrize("agent", SETTINGS)
def test_a_session_through_the_command_that_init_wrote(repo, agent):
    install(repo, agent)
    driver = Driver(repo, agent, through_shell=True)
    assert driver.send("start").is_silent
    assert driver.send("prompt").output in ({}, {"continue": True})
    repo.write(changes.rejected())
    assert re.fullmatch(driver.entry("edit")["matcher"], EDIT_TOOLS[agent])
    assert "shop/stock.py:" in CONTEXT[agent](driver.send("edit").output)
    repo.commit()
    answer = driver.stop()
    key = "followup_message" if agent == "cursor" else "reason"
    assert (answer.status, answer.output) == (0, SENDS_BACK[agent] | {key: answer.sent_back})
    assert all(text in answer.sent_back for text in ("shop/stock.py:", "R6", "Fix:"))
    assert list(Tracker(repo.path).report().agents) == [agent]


def test_the_command_finds_tiergate_off_the_path_and_never_exits_2(repo):
    install(repo, "codex")
    driver = Driver(repo, "codex", through_shell=True, env={})
    assert driver.stop().is_silent
    repo.git("config", "--unset", "tiergate.path")
    assert driver.stop().status == 1
    repo.write({".venv/bin/tiergate": "#!/bin/sh\necho too old >&2\nexit 2\n"})
    (repo.path / ".venv/bin/tiergate").chmod(0o755)
    answer = driver.stop()
    assert (answer.status, answer.err) == (1, "too old\n")


@pytest.mark.parametrize(
    "words", [("claude-hook", "--agnet"), ("agent-hook", "claude", "-x"), ("agent-hook", "clod")]
)
def test_a_mistyped_command_does_not_send_the_agent_back(repo, words):
    result = repo.run(*words)
    assert result.status == 1 and "nothing was judged" in result.err


@pytest.mark.parametrize("agent", SETTINGS)
def test_an_error_is_no_pass(repo, agent):
    answer = Driver(repo, agent).stop({".tiergate.yaml": "no_such_key: 1\n"})
    assert (answer.status, answer.output) == (1, {})
    assert "nothing was judged" in answer.err and "no_such_key" in answer.err


@pytest.mark.parametrize("command", [("claude-hook",), ("agent-hook", "claude")])
@pytest.mark.parametrize("host", ["cursor", "copilot"])
def test_claudes_hook_ends_under_an_agent_that_borrows_it(repo, host, command):
    driver = Driver(repo, host, command)
    answers = [driver.stop(changes.rejected()) for _ in range(4)]
    assert [bool(each.sent_back or each.status) for each in answers] == [True, True, False, False]
    assert "ESCALATE" in answers[2].err
    assert list(Tracker(repo.path).report().agents) == [host]


@pytest.mark.parametrize("host", ["cursor", "copilot"])
def test_a_borrowed_hook_leaves_the_answer_to_the_agents_own(repo, host):
    install(repo, "claude", host)
    assert Driver(repo, host, ("agent-hook", "claude")).stop(changes.rejected()).is_silent
    assert Driver(repo, host).stop().sent_back
    assert Driver(repo, "claude").stop().sent_back


def test_copilot_is_known_by_the_payload_that_it_gives_claudes_hooks(repo):
    stop = {"hook_event_name": "Stop", "stop_reason": "end_turn", "cwd": str(repo.path)}
    repo.write(changes.rejected())
    result = shell.run(
        repo, "tiergate", "claude-hook", env=shell.WITH_TIERGATE, stdin=json.dumps(stop)
    )
    assert (result.status, result.json["decision"]) == (0, "block")


def test_an_event_of_no_use_blocks_nothing(claude):
    answer = claude.stop(changes.rejected(), hook_event_name="Notification")
    assert (answer.status, answer.output) == (0, {})
