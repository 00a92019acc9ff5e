import json
import shutil

import pytest

from tests.hooks import changes, shell
from tests.scratch import ScratchRepository
from tiergate.iterations.tracker import Tracker


@pytest.fixture
def stop(repo, tmp_path):
    """Set the hook up as the docs say, and return a function that sends it a Stop event."""
    repo.commit(changes.START)
    project = ScratchRepository(tmp_path / "my project")
    (project.path / ".claude/hooks").mkdir(parents=True)
    shutil.copy(changes.PROJECT / "hooks/claude-code", project.path / ".claude/hooks/tiergate")
    settings = json.loads((changes.PROJECT / "hooks/claude-code-settings.json").read_text())
    command = settings["hooks"]["Stop"][0]["hooks"][0]["command"]

    def send(files, *, sent_back=False, env=shell.WITH_TIERGATE, stdin=None):
        repo.write(files)
        event = {"hook_event_name": "Stop", "cwd": str(repo.path), "stop_hook_active": sent_back}
        env = env | {"CLAUDE_PROJECT_DIR": str(project.path)}
        return shell.run(project, "sh", "-c", command, env=env, stdin=stdin or json.dumps(event))

    return send


@pytest.mark.parametrize("files", [{}, changes.GOOD])
def test_no_change_or_a_pass_is_silent(stop, files):
    result = stop(files)
    assert (result.status, result.out, result.err) == (0, "", "")


def test_a_review_goes_to_the_user(stop):
    result = stop(changes.NEEDS_REVIEW)
    assert result.status == 0 and "REVIEW" in result.json["systemMessage"]


@pytest.mark.parametrize("names", [("one", "two", "three"), ("same", "same", "same")])
def test_a_reject_goes_to_claude_until_the_breaker_trips(repo, stop, names):
    first, second, third = (
        stop(changes.rejected(name), sent_back=bool(turn)) for turn, name in enumerate(names)
    )
    assert (first.status, second.status, third.status) == (2, 2, 0)
    assert all(text in first.err for text in ("shop/stock.py:", "R6", "Fix:"))
    assert "ESCALATE" in third.json["systemMessage"]
    assert list(Tracker(repo.path).report().agents) == ["claude-code"]


def test_with_no_record_it_blocks_once(repo, stop):
    repo.commit({".tiergate.yaml": "iterations:\n  record: false\n"})
    assert [stop(changes.rejected(), sent_back=again).status for again in (False, True)] == [2, 0]


def test_a_gate_that_cannot_run_is_an_error_that_does_not_block(repo, stop):
    results = [stop({}, stdin="not JSON"), stop({}, env={})]
    repo.commit({".tiergate.yaml": "no_such_key: 1\n"})
    for result in (*results, stop(changes.GOOD)):
        assert result.status == 1 and "nothing was judged" in result.err
