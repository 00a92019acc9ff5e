import os
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.history.story import ANA, BO, Step, configure, found, history, printing, tell
from tiergate.config.history import HistorySettings
from tiergate.git.process import Git
from tiergate.history import verify
from tiergate.history.detectors.claims import claim_in
from tiergate.history.subjects import parse_subject

CLAIMS = [
    "Fixed it",
    "fixed the login bug",
    "feat: login working",
    "feat: working login form",
    "done",
    "feat(auth): login complete (#12)",
    "issue resolved",
    "All tests pass",
    "feat: login, all tests passing now",
    "fix: tests are passing",
    "CI is green",
    "successfully migrated",
    "ready for review",
    "this should work",
    "login now works!",
    "it works",
]
NO_CLAIMS = [
    "Complete the login flow",
    "docs: complete documentation of imports",
    "fix: null check",
    "fix passing data to the view",
    "use the working directory",
    "make the button green",
    "add done callback",
    "emit ready event",
    "add autocomplete",
    "fix: login not working",
    "fix: upload doesn't complete",
    "close the stream when done",
    "refactor all tests",
    "networking",
    "rename `done`",
    'Revert "it works"',
    "try again, should work",
    "wip: almost done",
    "maybe fixed it",
    "still debugging, tests pass",
]


@pytest.mark.parametrize("subject", CLAIMS + NO_CLAIMS)
def test_what_is_a_claim(subject):
    assert bool(claim_in(parse_subject(subject), HistorySettings())) == (subject in CLAIMS)


def test_the_config_adds_phrases():
    assert claim_in(parse_subject("funktioniert"), HistorySettings(claim_phrases=("funktioniert",)))


@pytest.mark.parametrize(
    ("then", "fires"),
    [
        (Step(30.9, "fix: crash", {"a.py": "x = 2\n"}), True),
        (Step(31, "fix: crash", {"a.py": "x = 2\n"}), False),
        (Step(5, "fix(AUTH): crash", {"b.py": ""}), False),
        (Step(5, "fix(pay): crash", {"b.py": "", "CHANGELOG.md": "b"}), False),
        (Step(5, "feat(auth): logout", {"a.py": "x = 2\n"}), False),
        (Step(5, "fix(auth): crash", {"a.py": "x = 2\n"}, BO), False),
    ],
)
def test_a_prompt_fix_of_the_same_place_disproves_it(repo, then, fires):
    claim = Step(0, "feat(auth): all tests pass", {"a.py": "x = 1\n", "CHANGELOG.md": "a"}, ANA)
    first, *_ = tell(repo, claim, Step(1, "docs: between"), then)
    assert found(repo, "tests_passing_lie") == [("false_claim", first)] * fires
    assert history(repo)["health"] == ("critical" if fires else "healthy")


def numbered(**edits):
    return "".join(f"{edits.get(f'line{n}', f'v{n} = {n}')}\n" for n in range(30))


@pytest.mark.parametrize(("line", "fires"), [("line10", True), ("line11", True), ("line20", False)])
def test_the_fix_must_edit_what_the_claim_wrote(repo, line, fires):
    claimed, above = {"line10": "done = 1"}, {"line0": "\n".join(["import os"] * 11)}
    first, *_ = tell(
        repo,
        Step(0, "it works", {"a.py": numbered(**claimed), "tasks.jsonl": "{}\n"}),
        Step(1, "imports", {"a.py": numbered(**claimed, **above)}),
        Step(2, "fix", {"a.py": numbered(**claimed | above | {line: "x"}), "tasks.jsonl": ""}),
        base={"a.py": numbered()},
    )
    assert found(repo, "tests_passing_lie") == [("false_claim", first)] * fires


def test_with_no_diffs_a_fix_of_the_same_scope_disproves_it(repo):
    first, _ = tell(repo, Step(0, "feat(auth): it works"), Step(5, "fix(AUTH): crash"))
    assert found(repo, "tests_passing_lie", "--messages-only") == [("false_claim", first)]


def test_an_old_claim_does_not_read_as_todays_emergency(repo):
    claims = [Step(n, "done", {"a.py": f"x = {n}\n"}) for n in range(4)]
    tell(repo, *claims, Step(5, "fix: crash", {"a.py": ""}), Step(60 * 24 * 90, "docs: later"))
    text, report = repo.run("history").out, history(repo)
    assert text.startswith("HEALTHY in the latest session, critical on 2025-03-03  HEAD")
    assert "Emergency" not in text and text.count("false claim:") == 3
    assert (report["health"], report["latest"]["health"]) == ("critical", "healthy")


@pytest.mark.parametrize("claims", [1, 2])
def test_claims_and_a_loop_that_add_up_to_three_are_an_emergency(repo, claims):
    steps = [Step(20 + n, "done", {"a.py": f"x = {n}\n"}) for n in range(claims)]
    tell(repo, *printing(3), *steps, Step(25, "fix: crash", {"a.py": ""}))
    assert ("Emergency steps" in repo.run("history").out) == (claims == 2)


def verified(repo, **settings):
    configure(repo, **settings)
    findings = history(repo, "--verify")["detectors"]["tests_passing_lie"]["findings"]
    return [finding["verification"] for finding in findings]


@pytest.fixture
def disproved(repo):
    tell(repo, Step(0, "it works", {"state": "bad\n"}), Step(5, "fix: it", {"state": "good\n"}))
    return repo


@pytest.mark.parametrize(
    ("settings", "result"),
    [
        ({"test_command": "grep good state"}, "tests failed"),
        ({"test_command": "exit 0", "build_command": "grep good state"}, "build failed"),
        ({"test_command": "grep bad state"}, "unknown"),
        ({"test_command": "./no-such-program"}, "unknown"),
    ],
)
def test_verify_runs_on_the_claiming_commit(disproved, settings, result):
    assert [outcome["result"] for outcome in verified(disproved, **settings)] == [result]


def test_a_claim_that_fails_needs_no_later_fix(repo):
    tell(repo, Step(0, "it works", {"state": "bad\n"}), Step(5, "done", {"state": "good\n"}))
    assert len(verified(repo, test_command="grep good state")) == 1


def test_nothing_runs_without_verify(disproved, tmp_path):
    configure(disproved, test_command=f"touch {tmp_path.as_posix()}/ran")
    assert history(disproved)["health"] == "critical"
    assert disproved.run("history", "--hook").status == 0
    assert not (tmp_path / "ran").exists()


def test_verify_without_commands_says_what_to_set(disproved):
    result = disproved.run("history", "--verify")
    assert result.status == 2
    assert "test_command" in result.err


def test_verify_leaves_the_repository_alone(disproved, tmp_path, monkeypatch):
    where = (tmp_path / "where").as_posix()
    configure(disproved, test_command=f"pwd > {where}; git rm -q state; git tag t; exit 1")
    disproved.stage({"state": "mine\n"})

    def contents():
        return {path: path.read_bytes() for path in disproved.path.rglob("*") if path.is_file()}

    before = contents()
    monkeypatch.setenv("GIT_INDEX_FILE", str(disproved.path / ".git/index"))  # as in a hook
    history(disproved, "--verify")
    assert contents() == before
    assert not os.path.exists((tmp_path / "where").read_text().strip())


@pytest.mark.parametrize(
    ("command", "status"), [("true", 0), ("exit 3", 3), ("no-such-program", 127), ("sleep 1", None)]
)
def test_commands_run_without_process_groups_as_on_windows(tmp_path, monkeypatch, command, status):
    monkeypatch.setattr(verify, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.delattr(os, "killpg", raising=False)
    seconds = 60 if status is not None else 0.01
    assert verify._run(command, Git(str(tmp_path), os.environ), seconds) == status


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="looks for the process in /proc")
def test_a_timeout_ends_what_was_started(disproved, tmp_path):
    command = f"sleep 60 & echo $! > {tmp_path}/pid; wait"
    [outcome] = verified(disproved, test_command=command, test_timeout_seconds=0.5)
    assert outcome == {"result": "unknown", "detail": "the tests timed out after 0.5 s"}
    command_line = Path("/proc", (tmp_path / "pid").read_text().strip(), "cmdline")
    deadline = time.monotonic() + 10
    while command_line.exists() and command_line.read_bytes():  # a zombie's is empty
        assert time.monotonic() < deadline
        time.sleep(0.01)
