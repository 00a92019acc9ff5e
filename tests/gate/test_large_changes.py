"""Changes of great size: batches, budgets of work, the limit on bytes, and lack of memory."""

import os
import subprocess
import sys
import threading

import pytest

import tiergate
from tests.gate.code import COPY, DELETE, FEES, SOURCE_TEXT_TEST, function, outcome
from tiergate import limits, workers
from tiergate.analysis import bulk
from tiergate.gate import batches, second_core
from tiergate.registry import RULES

PROJECT = {
    **FEES,
    **{f"{path.removesuffix('.py')}_too.py": text for path, text in COPY.items()},
    "shop/a.py": "from shop import b\ndef one(order):\n    return order.total > 75 and b.two()\n",
    "shop/b.py": "from shop import a\ndef two(order):\n    return a.one(order)\n",
    "shop/purge.py": DELETE,
    "shop/waived.py": DELETE.replace("(folder)\n", "(folder)  # tiergate: allow R1 it is ours\n"),
    "shop/broken.py": "def broken(:\n",
    "tests/test_fees.py": SOURCE_TEXT_TEST,
}


@pytest.fixture
def batch_sizes(monkeypatch):
    """Make any addition large, and return the number of files in each batch that is judged."""
    sizes = []

    def spy(work, tasks):
        sizes.extend(map(len, tasks))
        return workers.in_background(work, tasks)

    monkeypatch.setattr(batches, "in_background", spy)
    monkeypatch.setattr(limits, "BYTES_PER_BATCH", 200)
    return sizes


@pytest.mark.parametrize("worktree", [False, True])
def test_batches_give_the_verdict_of_the_whole(repo, monkeypatch, batch_sizes, worktree):
    repo.commit({"shop/old.py": "def old():\n    return 1\n"})
    files = PROJECT | {"shop/old.py": "def old():\n    return 1\n" + DELETE}
    (repo.write if worktree else repo.stage)(files)
    whole = tiergate.check(repo.path, worktree=worktree)
    assert {"R1", "R6", "R8", "R9", "R10"} <= {found.code for found in whole.findings}
    monkeypatch.setattr(limits, "BATCHED_FROM_BYTES", 1)
    assert tiergate.check(repo.path, worktree=worktree) == whole
    assert len(batch_sizes) > 2
    assert sum(batch_sizes) == len(PROJECT)


def test_code_that_may_have_moved_is_not_judged_apart(judged, monkeypatch, batch_sizes):
    monkeypatch.setattr(limits, "BATCHED_FROM_BYTES", 1)
    other = function("other", 10)
    verdict = judged({"shop/a.py": other + DELETE}, {"shop/a.py": other, "shop/b.py": DELETE})
    assert (outcome(verdict), batch_sizes) == ("PASS", [])


def test_a_test_file_that_its_batch_cannot_read_is_named(repo, monkeypatch, batch_sizes):
    repo.commit(FEES)
    repo.stage(
        {
            "cart/sum_test.go": 'package cart\nimport "testing"\nfunc TestSum(t *testing.T) {}\n',
            "cart/deep_test.go": "package cart\nvar x = " + "(" * 700 + "1" + ")" * 700 + "\n",
            "cart/broken_test.go": "package cart\nfunc TestBroken( {\n",
        }
    )
    whole = tiergate.check(repo.path, use_cache=False)
    assert {file.path for file in whole.skipped} == {"cart/deep_test.go", "cart/broken_test.go"}
    monkeypatch.setattr(limits, "BATCHED_FROM_BYTES", 1)
    assert tiergate.check(repo.path, use_cache=False) == whole
    assert sum(batch_sizes) == 3


@pytest.fixture
def two_cores(monkeypatch, tmp_path):
    """Return a function that makes any change large, and gives a log of process ids."""
    log, run_checks = tmp_path / "processes", second_core.run_checks

    def spy(*arguments):
        with log.open("a") as file:
            file.write(f"{os.getpid()}\n")
        return run_checks(*arguments)

    def begin():
        monkeypatch.setattr(limits, "TWO_CORES_FROM_LINES", 0)
        monkeypatch.setattr(limits, "TWO_CORES_FROM_BYTES", 0)
        monkeypatch.setattr(second_core, "run_checks", spy)
        for module in (workers, second_core):
            monkeypatch.setattr(module, "worker_count", lambda: 2)
        return log

    return begin


ON_BOTH_CORES = PROJECT | {
    "shop/long.py": function("long", 300),
    "tests/test_idle.py": "def test_idle():\n    assert True\n",
}


@pytest.mark.posix
@pytest.mark.parametrize("use_cache", [False, True])
def test_two_processes_give_the_verdict_of_one(repo, two_cores, use_cache):
    repo.commit(FEES)
    repo.stage(ON_BOTH_CORES)
    plain = tiergate.check(repo.path, use_cache=False)
    assert {"R1", "R6", "R7", "R10", "R11"} <= {found.code for found in plain.findings}
    log = two_cores()
    assert tiergate.check(repo.path, use_cache=use_cache) == plain
    assert len(set(log.read_text().split())) == 2


@pytest.mark.posix
def test_a_budget_that_runs_out_in_the_second_process_is_reported(repo, monkeypatch, two_cores):
    repo.commit(FEES)
    repo.stage(ON_BOTH_CORES)
    monkeypatch.setattr(limits, "MAX_NODE_VISITS", 0)
    monkeypatch.setattr(limits, "MAX_NODE_VISITS_PER_BYTE", 0)
    two_cores()
    assert any(file.why.startswith("R11 ran out") for file in tiergate.check(repo.path).skipped)


def test_nothing_is_asked_later_of_a_rule_that_runs_apart():
    apart = [rule for rule in RULES if rule.runs_apart]
    assert apart
    assert not any(rule.evidence or rule.justifies for rule in apart)


def test_parsing_in_a_thread_changes_nothing(repo, monkeypatch):
    repo.commit(FEES)
    repo.stage(PROJECT | COPY | {"shop/deep.py": "x = " + "(" * 700 + ")" * 700})
    plain = tiergate.check(repo.path, use_cache=False)
    threads = threading.active_count()
    monkeypatch.setattr(bulk, "_BYTES_WORTH_A_THREAD", 0)
    assert tiergate.check(repo.path, use_cache=False) == plain
    assert "shop/deep.py" in {skipped.path for skipped in plain.skipped}
    assert threading.active_count() == threads  # or else no worker could be forked


def test_a_rule_that_runs_out_of_work_names_its_files(judged, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NODE_VISITS", 0)
    monkeypatch.setattr(limits, "MAX_NODE_VISITS_PER_BYTE", 0)
    verdict = judged({"README.md": "A shop.\n"}, {"shop/purge.py": DELETE})
    assert outcome(verdict) == "REVIEW UNPARSED"
    assert {skipped.path for skipped in verdict.skipped} == {"shop/purge.py"}
    assert any(skipped.why.startswith("R1 ran out") for skipped in verdict.skipped)


def test_too_much_source_is_refused_but_moved_and_vendored_code_is_not(repo, monkeypatch):
    code = function("long", 40)
    monkeypatch.setattr(limits, "MAX_CHANGE_BYTES", len(code) - 1)
    repo.commit({"shop/a.py": code})
    repo.stage({"shop/a.py": None, "shop/b.py": code, "vendor/c.py": f"{code}\n"})
    assert repo.run("check").status == 0
    repo.stage({"shop/d.py": f"{code}\n\n"})
    result = repo.run("check")
    assert (result.status, result.out) == (2, "")
    assert "Split the change" in result.err


SHORT_OF_MEMORY = """
import resource, sys
import tiergate.cli.check, tiergate.gate.batches
from tiergate import limits, workers
from tiergate.cli.main import run_as_program

def leave(megabytes):
    taken = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (taken + megabytes * 2**20,) * 2)

%s
sys.argv[1:] = ["check"]
run_as_program()
"""
IN_A_WORKER = """
limits.BATCHED_FROM_BYTES = limits.BYTES_PER_BATCH = 1
limits.KEPT_FOR_BATCHES_BYTES = 0  # so that it is the worker that parses
workers.worker_count = lambda: 2
begin = workers._begin_work
workers._begin_work = lambda work: (begin(work), leave(20))
"""
WHILE_LOWERING = """
from tiergate.syntax.lowering import Lowerer
module = Lowerer.module
Lowerer.module = lambda *arguments: (leave(0), module(*arguments))[1]
"""
IN_NATIVE_CODE = """
from tiergate.languages import parsing
parsing.has_room = lambda size: (leave(0), True)[1]
leave(1000)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
@pytest.mark.parametrize(
    "setup",
    ["leave(20)", WHILE_LOWERING, IN_A_WORKER, IN_NATIVE_CODE],
    ids=["parser", "rules", "worker", "crash"],
)
def test_running_out_of_memory_is_an_error_and_no_verdict(repo, setup):
    repo.stage({"shop/a.py": "f(a, b, [1, 2])\n" * 8_000, "shop/b.py": DELETE})
    script = [sys.executable, "-c", SHORT_OF_MEMORY % setup]
    environ = os.environ | {"MALLOC_ARENA_MAX": "1"}  # A thread's heap would be room to spare.
    done = subprocess.run(script, cwd=repo.path, env=environ, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "memory" in done.stderr
    assert "Traceback" not in done.stderr
