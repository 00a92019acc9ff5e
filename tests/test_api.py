import subprocess
import sys

import pytest

import tiergate
from tests.gate.code import COPY, FEES, outcome


@pytest.fixture
def staged(repo):
    repo.commit(FEES)
    repo.stage(COPY)
    return repo


def test_every_way_to_name_a_change(staged):
    patch = staged.git("diff", "--cached") + "\n"
    ways = [{}, {"worktree": True}, {"patch": patch}, {"patch": patch.encode()}]
    verdicts = [tiergate.check(staged.path, **way) for way in ways]
    staged.commit()
    ways = [{"commit": "HEAD"}, {"base": "HEAD~1"}, {"base": "HEAD~1", "head": "main"}]
    verdicts += [tiergate.check(str(staged.path / "shop"), **way) for way in ways]
    assert set(map(outcome, verdicts)) == {"REJECT HS1 R6"}


def test_it_prints_nothing_records_no_try_and_leaves_the_work_alone(staged, capfd):
    status = staged.git("status", "--porcelain", "--ignored")
    verdict = tiergate.check(staged.path)
    assert isinstance(verdict, tiergate.Verdict) and verdict.decision is tiergate.Decision.REJECT
    assert (verdict.attempt, capfd.readouterr()) == (None, ("", ""))
    assert staged.git("status", "--porcelain", "--ignored") == status


def test_an_empty_change_is_no_pass(repo):
    repo.commit(FEES)
    with pytest.raises(tiergate.NothingToJudgeError):
        tiergate.check(repo.path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"commit": "nowhere"}, "nowhere"),
        ({"commit": "HEAD", "worktree": True}, "one"),
        ({"head": "HEAD"}, "base"),
        ({"patch": "no patch"}, "patch"),
        ({"profile": "lax"}, "lax"),
        ({"config": "missing.yaml"}, "missing.yaml"),
        ({"evidence": tiergate.Supplied(coverage=(80, float("nan")))}, "coverage"),
        ({"evidence": tiergate.Supplied(coverage=(80, 180))}, "coverage"),
        ({"evidence": tiergate.Supplied(run_time_change=float("inf"))}, "run time"),
    ],
)
def test_bad_arguments_name_their_cause(staged, options, cause):
    with pytest.raises(tiergate.TiergateError, match=cause):
        tiergate.check(staged.path, **options)


def test_a_folder_that_is_no_repository(tmp_path):
    for path in (tmp_path, tmp_path / "missing"):
        with pytest.raises(tiergate.TiergateError):
            tiergate.check(path)


def test_replay(staged):
    staged.commit()
    commits = tiergate.replay(staged.path, count=5).commits
    assert [outcome(commit.verdict) for commit in commits] == ["REJECT HS1 R6", "PASS"]
    with pytest.raises(tiergate.TiergateError, match="1 or more"):
        tiergate.replay(staged.path, count=0)


def test_every_export_exists_and_none_is_loaded_early():
    assert all(getattr(tiergate, name).__name__ == name for name in tiergate.__all__)
    assert not hasattr(tiergate, "missing")
    code = "import sys, tiergate; print(*(m for m in sys.modules if m.startswith('tiergate.')))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
