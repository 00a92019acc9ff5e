"""`tiergate check`, from the command line to the verdict."""

import json
import os
import signal
import subprocess
import sys

import pytest

from tests.git.support import output, state_of
from tiergate.limits import MAX_SOURCE_BYTES

SMALL = "def double(value):\n    return value * 2\n"
THRESHOLD = "def is_slow(elapsed):\n    return elapsed > 750\n"
STEPS = "".join(f"    total = order.step_{n}(total, rate)\n" for n in range(25))
FUNCTION = f"def settle(order, rate):\n    total = order.start()\n{STEPS}    return total\n"
COPY = {"shop/refunds.py": FUNCTION}
COMMAND = (sys.executable, "-m", "tiergate", "check")


@pytest.fixture
def shop(repo):
    repo.commit({"shop/orders.py": FUNCTION})
    return repo


def check(repo, *flags):
    return repo.run("check", "--format", "json", *flags)


def outcome(result):
    return result.status, result.json["decision"]


@pytest.mark.parametrize(
    ("content", "decision", "statuses"),
    [(SMALL, "PASS", [0, 0, 0]), (THRESHOLD, "REVIEW", [0, 1, 0]), (FUNCTION, "REJECT", [1, 1, 0])],
    ids=["pass", "review", "reject"],
)
def test_exit_status(shop, content, decision, statuses):
    shop.stage({"shop/new.py": content})
    results = [check(shop, *flags) for flags in ([], ["--fail-on=review"], ["--fail-on=never"])]
    assert [outcome(result) for result in results] == [(status, decision) for status in statuses]


def test_every_way_to_name_a_change_gives_one_verdict(shop, tmp_path):
    shop.write(COPY | {"shop/speed.py": THRESHOLD})
    results = [check(shop, "--worktree")]
    shop.stage({})
    patch = output(shop, "git", "diff", "--cached")
    (tmp_path / "change.diff").write_bytes(patch.decode().replace("\n", "\r\n").encode("utf-16"))
    results += [
        check(shop),
        check(shop, "--no-cache"),
        check(shop, "--patch", tmp_path / "change.diff"),
        shop.spawn("check", "--format", "json", "--patch", "-", stdin=patch),
    ]
    shop.commit()
    results += [check(shop, "--commit", "HEAD"), check(shop, "--base", "HEAD~1", "--head", "main")]
    keys = ("decision", "reason_codes", "metrics", "findings")
    first, *others = ([result.status, *(result.json[key] for key in keys)] for result in results)
    assert first[:3] == [1, "REJECT", ["HS1", "R6"]]
    assert others == [first] * len(others)


@pytest.mark.parametrize("flags", [(), ("--worktree",), ("--base", "HEAD")])
def test_nothing_to_judge_is_no_pass_and_fails_in_ci(shop, monkeypatch, flags):
    assert outcome(check(shop, *flags)) == (0, None)
    assert "PASS" not in shop.run("check", *flags).out
    monkeypatch.setenv("CI", "true")
    result = check(shop, *flags)
    assert outcome(result) == (2, None)
    assert "--base REF" in result.err


def test_in_ci_the_jobs_change_is_judged_with_or_without_the_flag(shop, monkeypatch, tmp_path):
    before = shop.git("rev-parse", "HEAD")
    (tmp_path / "event.json").write_text(json.dumps({"before": before, "ref": "refs/heads/main"}))
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_EVENT_NAME", "push")
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(tmp_path / "event.json"))
    monkeypatch.setenv("GITHUB_SHA", shop.commit(COPY))
    assert outcome(check(shop, "--ci")) == outcome(check(shop)) == (1, "REJECT")


def test_a_push_of_several_refs_falls_with_the_worst(shop):
    old = shop.git("rev-parse", "HEAD")
    good, bad = shop.commit({"shop/maths.py": SMALL}), shop.commit(COPY)
    updates = f"good {good} good {old}\nbad {bad} bad {good}\n".encode()
    result = shop.spawn("check", "--pre-push", "--format", "json", stdin=updates)
    assert outcome(result) == (1, "REJECT")
    assert any("Also pushed" in note and "PASS" in note for note in result.json["notes"])


def test_a_release_job_may_push_a_tag(shop, monkeypatch):
    shop.git("update-ref", "refs/remotes/origin/main", "HEAD")
    monkeypatch.setenv("CI", "true")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "HEAD")
    assert outcome(check(shop, "--pre-push")) == (0, None)


def test_a_merge_is_not_blamed_for_the_other_branch(shop):
    shop.git("checkout", "-qb", "other")
    shop.commit(COPY)
    shop.git("checkout", "-q", "main")
    shop.commit({"shop/maths.py": SMALL})
    shop.git("merge", "--no-commit", "other")
    assert outcome(check(shop)) == (0, "PASS")
    shop.stage({"shop/third.py": FUNCTION})
    result = check(shop)
    assert [f["path"] for f in result.json["findings"] if f["code"] == "R6"] == ["shop/third.py"]


@pytest.mark.parametrize(
    ("name", "encoding", "line_end"),
    [
        ('a "b" é.py', "utf-8-sig", "\r\n"),
        ("\udcff.py", "utf-16", "\r\n"),
        ("new\nline.py", "latin-1", "\r"),
    ],
)
def test_no_name_encoding_or_attribute_hides_a_copy(shop, name, encoding, line_end):
    content = f"# café\n{FUNCTION}".rstrip().replace("\n", line_end).encode(encoding)
    shop.stage({".gitattributes": "*.py -diff\n", f"shop/{name}": content})
    result = check(shop)
    assert outcome(result) == (1, "REJECT")
    assert [f["line"] for f in result.json["findings"] if f["code"] == "R6"] == [2]
    assert shop.run("check").status == 1


@pytest.mark.parametrize("flags", [(), ("--worktree",)])
@pytest.mark.parametrize(
    "content", [b"x = 1\n" * (MAX_SOURCE_BYTES // 5), bytes(range(256))], ids=["huge", "binary"]
)
def test_source_that_was_not_read_is_no_pass(shop, content, flags):
    shop.stage({"shop/odd.py": content})
    report = check(shop, *flags).json
    assert (report["decision"], report["reason_codes"]) == ("REVIEW", ["UNPARSED"])
    assert [skipped["path"] for skipped in report["skipped"]] == ["shop/odd.py"]


def test_profile_and_config(shop, tmp_path):
    shop.stage({"shop/maths.py": SMALL})
    assert outcome(check(shop, "--profile", "strict")) == (1, "REJECT")
    shop.stage(COPY)
    (tmp_path / "lax.yaml").write_text("exclude: [shop/refunds.py]\n")
    assert outcome(check(shop, "--config", tmp_path / "lax.yaml")) == (0, "PASS")


def test_supplied_evidence(shop, tmp_path):
    shop.stage({"shop/maths.py": SMALL})
    flags = []
    for side, hits, seconds in (("before", 1, 2.0), ("after", 0, 1.0)):
        coverage, bench = tmp_path / f"{side}.info", tmp_path / f"{side}.json"
        coverage.write_text(f"SF:shop/orders.py\nDA:1,1\nDA:2,{hits}\nend_of_record\n")
        bench.write_text(json.dumps({"results": [{"command": "run", "mean": seconds}]}))
        flags += [f"--coverage-{side}", coverage, f"--bench-{side}", bench]
    report = check(shop, *flags).json
    assert [report["evidence"][code]["value"] for code in ("E1", "E4")] == [-50, -50]
    assert report["reason_codes"] == ["E1"]


def test_tries_are_recorded_unless_asked_not_to(shop):
    shop.stage(COPY)
    assert not check(shop, "--no-record", "--no-cache").json.get("attempt")
    assert not (shop.path / ".git" / "tiergate").exists()
    assert check(shop, "--agent", "robot").json["attempt"]["number"] == 1
    assert "robot" in shop.run("iterations", "report").out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--commit", "absent"), "'absent' is no commit"),
        (("--base", ""), "'' is no commit"),
        (("--head", "HEAD"), "--head needs --base"),
        (("--worktree", "--ci"), "not allowed with"),
        (("--ci",), "no variables"),
        (("--patch", "absent.diff"), "cannot read absent.diff"),
        (("--patch", "shop/orders.py"), "holds no unified diff"),
        (("--coverage-before", "a.xml"), "--coverage-after go together"),
    ],
)
def test_what_cannot_be_judged(shop, flags, cause):
    result = check(shop, *flags)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_only_the_gates_own_state_is_written(shop):
    shop.stage(COPY)
    shop.write({"shop/speed.py": THRESHOLD})
    before = state_of(shop.path)
    assert [check(shop).status, check(shop, "--worktree").status] == [1, 1]
    state = shop.path / ".git" / "tiergate"
    assert {p: v for p, v in state_of(shop.path).items() if state not in p.parents} == before


@pytest.mark.posix
def test_a_git_directory_that_cannot_be_written(shop):
    shop.stage(COPY)
    git_dir = shop.path / ".git"
    if os.geteuid() == 0:  # permissions do not bind root
        (git_dir / "tiergate").write_text("in the way")
    git_dir.chmod(0o555)
    try:
        assert outcome(check(shop)) == (1, "REJECT")
    finally:
        git_dir.chmod(0o755)


def test_gates_at_once_and_then_on_damaged_state(shop):
    shop.stage(COPY)
    gates = [subprocess.Popen(COMMAND, cwd=shop.path, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [gate.wait() for gate in gates] == [1, 1, 1]
    for path in state_of(shop.path / ".git" / "tiergate"):
        path.write_bytes(b"damage" * 1000)
    assert outcome(check(shop)) == outcome(check(shop)) == (1, "REJECT")


def test_a_closed_pipe_keeps_the_verdicts_status(shop):
    shop.stage(COPY)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(COMMAND, cwd=shop.path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_an_ascii_terminal_in_a_subfolder(shop):
    shop.stage({"shop/reçus.py": FUNCTION})
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for flags in ((), ("--worktree",)):
        done = subprocess.run(
            [*COMMAND, *flags], cwd=shop.path / "shop", env=ascii_only, capture_output=True
        )
        assert (done.returncode, done.stderr) == (1, b"")
        assert b"shop/re\\xe7us.py" in done.stdout


@pytest.mark.posix
def test_ctrl_c(shop, tmp_path):
    pipe = tmp_path / "patch"
    os.mkfifo(pipe)
    gate = subprocess.Popen(
        [*COMMAND, "--patch", pipe],
        cwd=shop.path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
    )
    with pipe.open("wb"):  # opens once the gate is reading
        gate.send_signal(signal.SIGINT)
    assert gate.communicate()[1] == b"tiergate: interrupted before it was done.\n"
    assert gate.returncode == 2


def test_a_staged_check_does_not_import_what_is_slow(shop):
    shop.stage({"shop/maths.py": SMALL})
    result = shop.spawn("check", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in result.err.splitlines()}
    assert (result.status, "unidiff" in imported) == (0, True)
    assert not imported & {"git", "jinja2"}
