import contextlib
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from tiergate.iterations.model import Outcome, Session, Try
from tiergate.iterations.store import Store, StoreError
from tiergate.iterations.tracker import Tracker

RECORDER = """
import sys
from tiergate.iterations.tracker import Tracker
tracker = Tracker()
print(flush=True)
sys.stdin.read()
own = tracker.start("own")
for _ in range(3):
    tracker.next(own, passed=True)
    print(tracker.next("shared", passed=True).number)
"""
# So many rows that SQLite spills them into the file before the commit.
KILLED_WRITER = """
import os, signal
from tiergate.iterations.model import Session, Try
from tiergate.iterations.store import Store
def work(tables):
    tables.delete_idle_since(2**62)
    tables.save(Session("half", "a", 0, 0, 1, 1, tries=(Try(0, True, ("x" * 900,)),) * 5000))
    os.kill(os.getpid(), signal.SIGKILL)
Store(".git/tiergate", wait_seconds=1, warn=print).write(work)
"""


@pytest.fixture
def database(repo):
    (repo.path / ".git/tiergate").mkdir()
    return repo.path / ".git/tiergate/iterations.db"


def execute(database, script):
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)


def test_format_1_still_opens(repo, database):
    execute(database, Path(__file__).with_name("format_1.sql").read_text())
    repo.commit({"empty.txt": ""})
    tracker = Tracker(repo.path, warn=pytest.fail)
    ended, _, watched = tracker.sessions()
    tries = (Try(2000, False, ("R6",)), Try(3000, True, (), ("R7",)))
    assert ended == Session(
        "ended", "builder", 1000, 4000, 15, 3, "parser", "fix", "low", ("DONE",), "DONE"
    )._replace(outcome=Outcome.SUCCESS, tries=tries)
    assert watched.outcome is Outcome.SUCCESS
    assert tracker.next("by-hand", passed=False).guards == ("circuit_breaker",)


def test_sixteen_processes_lose_nothing(repo):
    tracker = Tracker(repo.path)
    tracker.merge([Session("shared", "all", 2**45, 2**45, 99, 99)])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with contextlib.ExitStack() as stack:
        recorders = [
            stack.enter_context(
                subprocess.Popen([sys.executable, "-c", RECORDER], cwd=repo.path, **pipes)
            )
            for _ in range(16)
        ]
        for recorder in recorders:
            recorder.stdout.readline()
        for recorder in recorders:  # all are ready: let them go together
            recorder.stdin.close()
        numbers = [int(line) for recorder in recorders for line in recorder.stdout]
    assert sorted(numbers) == list(range(1, 49))
    assert sorted(len(each.tries) for each in tracker.sessions()) == [3] * 16 + [48]


@pytest.mark.posix
def test_a_process_killed_mid_write_leaves_the_store_whole(repo, database):
    tracker = Tracker(repo.path, warn=pytest.fail)
    tracker.next(tracker.start("builder"), passed=True)
    before, size = tracker.sessions(), database.stat().st_size
    killed = subprocess.run([sys.executable, "-c", KILLED_WRITER], cwd=repo.path)
    assert killed.returncode == -signal.SIGKILL
    assert database.stat().st_size > size
    assert tracker.sessions() == before
    assert tracker.next(before[0].id, passed=True).number == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_bytes(b"not a database" * 100),
        lambda file: file.write_bytes(file.read_bytes()[:5000]),
        lambda file: file.write_bytes(file.read_bytes()[:4096].ljust(file.stat().st_size, b"\xff")),
        lambda file: execute(file, "DROP TABLE tries"),
        lambda file: execute(file, "PRAGMA user_version = 0"),
        lambda file: execute(file, "UPDATE sessions SET promises = '['"),
    ],
    ids=["overwritten", "cut short", "pages lost", "table lost", "no version", "bad row"],
)
def test_a_damaged_store_is_set_aside(repo, database, damage):
    repo.run("iterations", "start", "--agent", "builder")
    damage(database)
    damaged = database.read_bytes()
    result = repo.run("iterations", "report", "--format", "json")
    [aside] = database.parent.glob("*.damaged-*")
    assert (result.status, result.json["agents"]) == (0, [])
    assert aside.name in result.err and aside.read_bytes() == damaged
    assert repo.run("iterations", "start", "--agent", "builder").err == ""


@pytest.mark.parametrize("action", [["report"], ["start", "--agent", "builder"]])
def test_a_newer_store_is_left_untouched(repo, database, action):
    execute(database, "CREATE TABLE future (x); PRAGMA user_version = 3")
    before = database.read_bytes()
    result = repo.run("iterations", *action)
    assert result.status == 2 and "newer tiergate" in result.err
    assert database.read_bytes() == before and list(database.parent.iterdir()) == [database]


def test_a_locked_store_is_not_taken_for_damaged(repo, database):
    Tracker(repo.path).start("builder")
    store = Store(str(database.parent), wait_seconds=0.01, warn=pytest.fail)
    with contextlib.closing(sqlite3.connect(database, isolation_level=None)) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="Another process"):
            store.write(lambda tables: None)


def test_reading_creates_nothing(repo):
    assert "No sessions" in repo.run("iterations", "report").out
    assert not (repo.path / ".git/tiergate").exists()
