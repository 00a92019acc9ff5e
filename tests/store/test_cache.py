"""Whatever state the cache is in, the verdict is the same and the next run works."""

import contextlib
import json
import os
import random
import signal
import sqlite3
import subprocess
import sys

import pytest

import tiergate
from tests.gate.code import COPY, CYCLE, FEES, ONE_WAY, function, having, outcome
from tiergate.store import cache

CHECK = [sys.executable, "-m", "tiergate", "check", "--format", "json", "--no-record"]


def others(count):
    return {f"shop/part{n}.py": function(f"part{n}", 60) for n in range(count)}


@pytest.fixture
def verdict(repo):
    """Stage a change that needs both the index and the import graph, and judge it uncached."""
    repo.commit(FEES | ONE_WAY | others(5))
    repo.stage(COPY | CYCLE)
    uncached = tiergate.check(repo.path, use_cache=False)
    assert having(uncached) == ["HS1", "HS2", "R6", "R8"]
    return uncached


def folder(repo):
    return repo.path / ".git" / "tiergate"


def warmed(repo):
    tiergate.check(repo.path)
    (file,) = folder(repo).glob("facts-*.sqlite")
    return file


def is_sound(file):
    with contextlib.closing(sqlite3.connect(file)) as database:
        (rows,) = database.execute("SELECT count(*) FROM fingerprints").fetchone()
        return rows > 0 and database.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_cold_warm_and_uncached_agree(repo, verdict):
    assert not folder(repo).exists()
    assert tiergate.check(repo.path) == tiergate.check(repo.path) == verdict
    assert is_sound(warmed(repo))


def test_across_branches_and_configs(repo):
    start = repo.commit(others(2))
    variants = [
        (FEES, "REJECT HS1 R6"),
        ({}, "PASS"),
        ({"lib/moved.py": FEES["shop/fees.py"]}, "REJECT HS1 R6"),
        ({"shop/fees.py": function("other", 30)}, "PASS"),
        ({"a/b.py": FEES["shop/fees.py"], ".tiergate.yaml": "exclude: [a/]\n"}, "PASS"),
        ({"a/b.py": FEES["shop/fees.py"], ".gitattributes": "a/* linguist-vendored\n"}, "PASS"),
        ({"a/b.py": FEES["shop/fees.py"]}, "REJECT HS1 R6"),
    ]
    commits = []
    for files, expected in variants:
        repo.git("checkout", "-q", "--detach", start)
        repo.commit(files)
        commits.append((repo.commit(COPY), expected))
    for commit, expected in commits + commits[::-1]:
        cached = tiergate.check(repo.path, commit=commit)
        assert outcome(cached) == expected
        assert cached == tiergate.check(repo.path, commit=commit, use_cache=False)


def test_the_indexed_tree_may_have_been_pruned(repo, verdict):
    warmed(repo)
    repo.git("reset", "-q")
    repo.git("rm", "-q", "shop/part0.py")
    repo.git("commit", "-q", "--amend", "-m", "again")
    repo.git("reflog", "expire", "--expire=now", "--all")
    repo.git("gc", "-q", "--prune=now")
    repo.stage({})
    assert tiergate.check(repo.path) == verdict


@pytest.mark.parametrize(
    "damage",
    [
        lambda raw: b"",
        lambda raw: b"not a database" * 500,
        lambda raw: raw[: len(raw) // 2],
        lambda raw: raw[:4096] + bytes(len(raw) - 4096),
        lambda raw: raw.replace(b"CREATE TABLE facts", b"CREATE TA\xffLE facts"),
        lambda raw: raw.replace(b"utf_8", b"utf_9"),
    ],
    ids=["emptied", "overwritten", "cut short", "zeroed", "its schema", "its values"],
)
def test_a_damaged_cache_is_rebuilt(repo, verdict, damage):
    file = warmed(repo)
    file.write_bytes(damage(file.read_bytes()))
    assert tiergate.check(repo.path) == verdict
    assert is_sound(file)


def test_a_value_under_the_wrong_key_is_noticed(repo, verdict):
    with contextlib.closing(sqlite3.connect(warmed(repo))) as database:
        database.executescript("UPDATE facts SET value = (SELECT min(value) FROM facts)")
    assert tiergate.check(repo.path) == verdict


def test_any_one_page_may_be_lost(repo, verdict):
    file, noise = warmed(repo), random.Random(0).randbytes(4096)
    raw = file.read_bytes()
    for start in range(0, len(raw), len(noise)):
        file.write_bytes(raw[:start] + noise + raw[start + len(noise) :])
        assert tiergate.check(repo.path) == verdict


def test_a_locked_cache_is_done_without_and_left_alone(repo, verdict, monkeypatch):
    monkeypatch.setattr(cache, "_LOCK_WAIT_SECONDS", 0.05)
    file = warmed(repo)
    with contextlib.closing(sqlite3.connect(file, isolation_level=None)) as holder:
        holder.executescript("DELETE FROM trees; DELETE FROM indexed; BEGIN EXCLUSIVE")
        assert tiergate.check(repo.path) == verdict
    assert is_sound(file)


def test_a_file_in_place_of_the_folder(repo, verdict):
    folder(repo).write_text("in the way")
    assert tiergate.check(repo.path) == verdict


def test_one_cache_of_another_version_is_kept(repo, verdict):
    folder(repo).mkdir()
    for age, name in enumerate(["facts-new.sqlite", "facts-old.sqlite", "facts-old.sqlite-wal"]):
        (folder(repo) / name).write_text("facts of another analyser")
        os.utime(folder(repo) / name, (0, 1000 - age))
    assert tiergate.check(repo.path) == verdict
    names = {file.name for file in folder(repo).iterdir()}
    assert len(names) == 2 and "facts-new.sqlite" in names


def test_past_its_bound_it_starts_again_and_spares_other_state(repo, verdict):
    file, tries = warmed(repo), folder(repo) / "iterations.sqlite"
    size = file.stat().st_size
    tries.write_text("not a cache")
    os.truncate(file, cache.MAX_CACHE_BYTES + 1)
    assert tiergate.check(repo.path) == verdict
    assert (file.stat().st_size, tries.read_text()) == (size, "not a cache")


def start(repo, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(CHECK, cwd=repo.path, **pipes | options)


def answer(process):
    out, err = process.communicate(timeout=120)
    assert (process.returncode, err) == (1, b"")
    return json.loads(out)["reason_codes"]


def test_gates_at_once_on_a_cold_cache(repo):
    repo.commit(FEES | others(100))
    repo.stage(COPY)
    assert list(map(answer, [start(repo) for _ in range(3)])) == [["HS1", "R6"]] * 3
    assert is_sound(warmed(repo))


@pytest.mark.parametrize("room", [0, 50_000])
def test_a_disk_that_fills_up(repo, verdict, room):
    resource = pytest.importorskip("resource")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    # Python would leave its own caches of bytecode cut short.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    process = start(repo, preexec_fn=limit_files, env=environment)
    assert answer(process) == list(verdict.reason_codes)
    assert tiergate.check(repo.path) == verdict


@pytest.fixture
def indexing(repo):
    """A gate on a terminal that has begun a cold index, and that terminal."""
    repo.commit(FEES | others(400))
    repo.stage(COPY)
    screen, terminal = os.openpty()
    process = start(
        repo,
        stderr=terminal,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    assert b"Indexing" in os.read(screen, 1000)
    yield process, screen
    os.close(screen)


@pytest.mark.posix
def test_ctrl_c_during_a_cold_index(repo, indexing):
    process, screen = indexing
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to workers and git too
    out, _ = process.communicate(timeout=60)
    shown = os.read(screen, 10_000)
    assert (process.returncode, out) == (2, b"")
    assert shown.count(b"interrupted") == 1 and b"Traceback" not in shown
    assert outcome(tiergate.check(repo.path)) == "REJECT HS1 R6"


@pytest.mark.posix
def test_a_killed_gate_leaves_no_worker_holding_its_output(repo, indexing):
    process, _ = indexing
    process.kill()
    assert process.communicate(timeout=60) == (b"", None)
    assert outcome(tiergate.check(repo.path)) == "REJECT HS1 R6"
