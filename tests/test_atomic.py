import errno
import os
import subprocess
import sys
import threading

import pytest

from tiergate.atomic import write_file

LIMITED = """
import resource, sys
from tiergate.atomic import write_file
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
write_file(sys.argv[1], b"x" * 1000)
"""


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "report").write_bytes(b"earlier")
    return tmp_path / "report"


def test_a_failed_export_keeps_the_earlier_file_and_leaves_no_draft(repo, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    repo.run("iterations", "start", "--agent", "builder")
    repo.commit({"tries.jsonl": "earlier"})
    monkeypatch.setattr(os, "fsync", full_disk)
    result = repo.run("iterations", "export", "-o", "tries.jsonl")
    assert result.status == 2 and "tries.jsonl" in result.err
    assert repo.git("status", "--short") == ""


@pytest.mark.posix
def test_a_write_that_is_cut_short_keeps_the_earlier_content(earlier):
    done = subprocess.run([sys.executable, "-B", "-c", LIMITED, earlier], capture_output=True)
    assert f"File too large: '{earlier}'".encode() in done.stderr
    assert earlier.read_bytes() == b"earlier" and list(earlier.parent.iterdir()) == [earlier]


@pytest.mark.posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("content", [b"new", b"newer and longer"])
def test_links_and_the_mode_stay(earlier, link, content):
    earlier.chmod(0o640)
    link(earlier, earlier.with_name("link"))
    write_file(earlier.with_name("link"), content)
    assert earlier.read_bytes() == content and earlier.stat().st_mode & 0o777 == 0o640


def test_a_new_file_gets_the_usual_mode(earlier):
    write_file(earlier.with_name("new"), b"")
    assert earlier.with_name("new").stat().st_mode == earlier.stat().st_mode


@pytest.mark.posix
def test_a_named_pipe_is_written_through(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=write_file, args=(pipe, b"report"))
    writer.start()
    assert pipe.read_bytes() == b"report" and pipe.is_fifo()
    writer.join()


@pytest.mark.posix
def test_dev_stdout_adds_to_the_log_that_it_leads_to(earlier):
    script = "from tiergate.atomic import write_file; write_file('/dev/stdout', b' report')"
    with earlier.open("ab") as log:
        subprocess.run([sys.executable, "-c", script], stdout=log, check=True)
        log.write(b" later")
    assert earlier.read_bytes() == b"earlier report later"
