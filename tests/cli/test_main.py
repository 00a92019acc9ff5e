"""The error boundary: one message and exit 2, never a traceback."""

import errno
import os
import subprocess
import sys

import pytest

from tiergate.cli import explain
from tiergate.cli.main import COMMANDS
from tiergate.errors import InputError

TIERGATE = (sys.executable, "-m", "tiergate")


@pytest.fixture
def run_raising(repo, monkeypatch):
    def run(error):
        def fail(_):
            raise error

        monkeypatch.setattr(explain, "run", fail)
        return repo.run("explain", "R6")

    return run


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(repo, command):
    result = repo.run(command, "--help")
    assert result.status == 0
    assert f"usage: tiergate {command}" in result.out


@pytest.mark.parametrize("words", [(), ("nonsense",), ("explain", "--nonsense")])
def test_bad_usage_points_to_the_help(repo, words):
    result = repo.run(*words)
    assert (result.status, result.out) == (2, "")
    assert result.err.count("\n") == 1
    assert "--help" in result.err


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (KeyboardInterrupt(), "interrupted"),
        (OSError(errno.ENOSPC, "No space left", b"/disk/x"), "/disk/x: No space left. Free some"),
        (MemoryError(), "out of memory"),
        (ZeroDivisionError("bug"), "nothing was judged: ZeroDivisionError: bug"),
    ],
)
def test_whatever_goes_wrong(run_raising, error, message):
    result = run_raising(error)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_debug_shows_the_traceback(run_raising, monkeypatch):
    monkeypatch.setenv("TIERGATE_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        run_raising(ZeroDivisionError())


def test_a_path_in_a_message_stays_text(run_raising):
    result = run_raising(InputError("no \x1b[2Jcaf\udce9\n::error::forged"))
    assert result.err == "tiergate: no \\x1b[2Jcaf\\xe9\n\\x3a:error::forged\n"


def test_an_ascii_terminal(repo):
    result = repo.spawn("explain", "é", env={"PYTHONIOENCODING": "ascii:strict"})
    assert result.status == 2
    assert result.err.isascii()
    assert "\\xe9" in result.err.lower() or "\\xc9" in result.err.lower()


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*TIERGATE, "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_under_both_streams():
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*TIERGATE, "explain", "R6"], stdout=full, stderr=full)
    assert done.returncode == 2
