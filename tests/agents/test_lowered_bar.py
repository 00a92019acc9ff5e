"""The person is told of real changes that lower the bar, whatever else the work holds."""

import pytest

from tests.agents.driving import SETTINGS, Driver, install
from tests.hooks import changes

TEST = "from shop.fees import fee\n\n\ndef test_fee():\n    assert fee(90) == 9\n"
FEES = "def fee(total):\n    return total // 10\n"
LOWERINGS = {
    "R11": {"tests/test_fees.py": TEST.replace(" == 9", "")},
    "R12": {"shop/fees.py": f"# mypy: ignore-errors\n{FEES}"},
    "CONFIG": {".husky/pre-commit": "tiergate check || true\n"},
}


def started(repo, agent):
    repo.commit(
        {"shop/fees.py": FEES, "tests/test_fees.py": TEST, ".husky/pre-commit": "tiergate check\n"}
    )
    driver = Driver(repo, agent)
    driver.send("start")
    driver.send("prompt")
    return driver


@pytest.mark.parametrize("code", LOWERINGS)
def test_it_is_shown_at_every_stop_even_when_committed_or_outranked(repo, code):
    claude = started(repo, "claude")
    (path,) = LOWERINGS[code]
    repo.commit(LOWERINGS[code])
    for answer in (claude.stop(), claude.stop(), claude.stop(changes.rejected())):
        told = answer.shown.partition("may lower the bar")[2]
        assert code in told and path in told, answer


def test_an_agent_that_shows_no_message_must_pass_them_on(repo):
    work = {path: text for files in LOWERINGS.values() for path, text in files.items()}
    relayed = started(repo, "cursor").stop(work).sent_back.partition("Tell the user of these")[2]
    assert all(path in relayed for path in work), relayed


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini"])
def test_an_agent_that_removes_its_own_hook_is_reported(repo, agent):
    install(repo, agent)
    answer = started(repo, agent).stop({SETTINGS[agent]: "{}\n"})
    assert "tiergate no longer runs" in answer.shown and SETTINGS[agent] in answer.shown
