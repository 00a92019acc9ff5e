import pytest

from tests.iterations.sessions import session
from tests.scratch import ScratchRepository
from tiergate.errors import UsageError
from tiergate.iterations.model import DAY, now
from tiergate.iterations.tracker import Tracker


def start(repo, *flags):
    return repo.run("iterations", "start", "--agent", "builder", *flags).out.strip()


def test_a_loop_recorded_by_hand(repo):
    started = start(repo, "--type", "fix", "--circuit-breaker", 2, "--promise", "DONE")
    first, second, third = (
        repo.run("iterations", "next", started, *flags).out
        for flags in (["--failed", "--rule", "lint"], ["--failed", "--rule", "lint"], ["--passed"])
    )
    assert first == third == "CONTINUE\n"
    assert second.startswith("ESCALATE circuit breaker") and "Kept failing: lint" in second
    finished = repo.run(
        "iterations", "finish", started, "--outcome", "success", "--promise", "DONE"
    )
    assert finished.out == "Finished: success after 3 tries\n"
    [agent] = repo.run("iterations", "report", "--format", "json").json["agents"]
    assert agent["agent_id"] == "builder"
    assert agent["iteration_metrics"]["success_rate_by_iteration_count"] == {"3": 1}
    assert agent["promises"] == {"DONE": {"promised": 1, "met": 1}}
    assert agent["rule_effectiveness"]["lint"]["fixed"] == 1


def test_limits_default_to_the_config(repo):
    repo.write({".tiergate.yaml": "iterations:\n  max_iterations: 1\n"})
    assert "ESCALATE max iterations" in repo.run("iterations", "next", start(repo), "--failed").out


@pytest.mark.parametrize("action", [["next", "--passed"], ["finish", "--outcome", "failure"]])
def test_an_unknown_or_finished_session_exits_2(repo, action):
    started = start(repo)
    repo.run("iterations", "finish", started, "--outcome", "blocked")
    unknown, finished = (repo.run("iterations", *action, name) for name in ("nope", started))
    assert unknown.status == 2 and "unknown session 'nope'" in unknown.err
    assert finished.status == 2 and "already finished (blocked)" in finished.err
    assert [(each.outcome, each.tries) for each in Tracker(repo.path).sessions()] == [
        ("blocked", ())
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["start"], "--agent"),
        (["start", "--agent", " "], "empty"),
        (["start", "--agent", "a", "--max-iterations", 0], "max iterations must be"),
        (["start", "--agent", "a", "--circuit-breaker", 10**30], "circuit breaker must be"),
        (["report", "--since-days", -1], "0 or more"),
        (["report", "--since-days", "nan"], "0 or more"),
        (["import", "absent.jsonl"], "cannot read absent.jsonl"),
    ],
)
def test_bad_arguments_exit_2(repo, words, cause):
    result = repo.run("iterations", *words)
    assert result.status == 2 and cause in result.err


def test_python_refuses_an_unknown_outcome(repo):
    with pytest.raises(UsageError, match="not an outcome"):
        Tracker(repo.path).finish(start(repo), "won")


@pytest.mark.parametrize(
    ("flags", "agents"),
    [
        ([], ["a", "b' OR 1=1 --", "c"]),
        (["--agent", "b' OR 1=1 --"], ["b' OR 1=1 --"]),
        (["--since-days", 2], ["a"]),
        (["--since-days", 4], ["a", "b' OR 1=1 --"]),
        (["--since-days", "1e300"], ["a", "b' OR 1=1 --", "c"]),
        (["--type", "fix"], ["a", "c"]),
        (["--type", "fix", "--complexity", "low"], ["c"]),
        (["--agent", "nobody"], []),
    ],
)
def test_filters(repo, flags, agents):
    Tracker(repo.path).merge(
        [
            session("P", agent="a", started=now() - DAY, type="fix"),
            session("P", agent="b' OR 1=1 --", started=now() - 3 * DAY, complexity="low"),
            session("P", agent="c", started=now() - 5 * DAY, type="fix", complexity="low"),
        ]
    )
    report = repo.run("iterations", "report", "--format", "json", *flags).json
    assert [agent["agent_id"] for agent in report["agents"]] == agents
    assert report["summary"]["total_sessions"] == len(agents)


def test_a_name_that_is_no_utf_8_is_recorded_and_found(repo):
    assert repo.run("iterations", "start", "--agent", "caf\udce9").status == 0
    assert "Agent caf" in repo.run("iterations", "report", "--agent", "caf\udce9").out


def test_outside_a_repository_it_needs_a_home(tmp_path, monkeypatch):
    folder = ScratchRepository(tmp_path)
    assert "not in a git repository" in folder.run("iterations", "report").err
    monkeypatch.setenv("TIERGATE_HOME", str(tmp_path / "home"))
    assert folder.run("iterations", "next", start(folder), "--passed").out == "CONTINUE\n"
    assert "Agent builder" in folder.run("iterations", "report").out
