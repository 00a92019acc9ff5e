import pytest

from tests.gate.code import COPY, FEES, bare_numbers, function
from tests.scratch import ScratchRepository

DECISIONS = ["REJECT", "REVIEW", "PASS", "PASS"]


@pytest.fixture
def shas(repo):
    changes = [
        FEES,
        {"README.md": "Shop\n"},
        {"shop/a.py": function("a", 5, *bare_numbers(1))},
        COPY,
    ]
    return [repo.commit(files) for files in changes][::-1]


def replayed(repo, *arguments):
    result = repo.run("replay", "--format", "json", *arguments)
    assert (result.status, result.err) == (0, "")
    return result.json["commits"]


def decisions(repo, *arguments):
    return [commit["decision"] for commit in replayed(repo, *arguments)]


def test_json_holds_each_commit_newest_first(repo, shas):
    keys = ("sha", "decision", "reason_codes", "touches_code")
    assert [tuple(commit[key] for key in keys) for commit in replayed(repo)] == [
        (shas[0], "REJECT", ["HS1", "R6"], True),
        (shas[1], "REVIEW", ["R9"], True),
        (shas[2], "PASS", [], False),
        (shas[3], "PASS", [], True),
    ]
    assert decisions(repo, "-n", 2, "HEAD~1") == DECISIONS[1:3]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["--fail-on", "reject"], 1),
        (["--fail-on", "reject", "HEAD~1"], 0),
        (["--fail-on", "review", "HEAD~1"], 1),
        (["-n", "0"], 2),
        (["nowhere"], 2),
    ],
)
def test_exit_status(repo, shas, arguments, status):
    assert repo.run("replay", *arguments).status == status


def test_no_commit_yet_is_an_error(repo):
    result = repo.run("replay")
    assert (result.status, result.out) == (2, "")


def test_each_commit_is_judged_by_its_parents_config_or_by_the_one_named(repo):
    repo.commit(FEES)
    repo.commit(COPY | {".tiergate.yaml": "rules: {R6: off}\n"})
    repo.commit({"shop/third.py": COPY["shop/quotes.py"]})
    repo.write({"trial.yaml": "rules: {R9: off}\n"})
    assert decisions(repo, "-n", 2) == ["PASS", "REJECT"]
    assert decisions(repo, "-n", 2, "--config", "trial.yaml") == ["REJECT", "REJECT"]


def test_a_merge_is_judged_as_all_that_it_brings(repo):
    repo.commit(FEES)
    repo.git("checkout", "-q", "-b", "topic")
    repo.commit(COPY)
    repo.commit()
    repo.git("checkout", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "-m", "Merge", "topic")
    assert decisions(repo) == ["REJECT", "PASS"]


@pytest.mark.parametrize("command", [("clone", "--bare", "."), ("worktree", "add", "--detach")])
def test_bare_clones_and_linked_worktrees(repo, shas, tmp_path, command):
    repo.git(*command, tmp_path / "other")
    assert decisions(ScratchRepository(tmp_path / "other")) == DECISIONS


def test_the_oldest_commit_of_a_shallow_clone_is_named_and_not_judged(repo, shas, tmp_path):
    repo.git("clone", "--depth", "2", repo.path.as_uri(), tmp_path / "shallow")
    shallow = ScratchRepository(tmp_path / "shallow")
    newest, oldest = replayed(shallow)
    assert (newest["decision"], oldest["decision"]) == ("REJECT", None)
    assert "shallow" in oldest["error"]
    assert shallow.run("replay", "HEAD~1").status == 2


def test_a_long_run_on_several_cores_agrees_with_check(repo):
    repo.commit(FEES)
    for number in range(24):
        repo.commit({"shop/quotes.py": None} if number % 2 else COPY)
    result = repo.spawn("replay", "--format", "json")
    judged = [(commit["decision"], commit["reason_codes"]) for commit in result.json["commits"]]
    assert judged == [("PASS", ["R6"]), ("REJECT", ["HS1", "R6"])] * 12 + [("PASS", [])]


def test_a_commit_is_judged_by_the_config_before_it(repo):
    long = "def f(x):\n" + "".join(f"    x.step_{n}()\n" for n in range(160))
    repo.commit({"README.md": "start"})
    repo.commit({"a.py": long, ".tiergate.yaml": "rules:\n  R7: off\n  COST: off\n"})
    repo.commit({"b.py": long.replace("step", "turn")})
    assert decisions(repo, "-n", 2) == ["PASS", "REJECT"]
