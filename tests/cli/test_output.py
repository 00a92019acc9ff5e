import argparse
import io
import os
import subprocess
import sys

import pytest

from tiergate.cli.output import add_output_arguments, emit, progress_bar
from tiergate.errors import OutputError, UsageError

EMIT_THEN_EXIT_1 = """
import argparse, sys
from tiergate.cli.output import emit
emit(argparse.Namespace(format="text", output="-", reports=[]), lambda *_: "report")
sys.stdout.flush()
sys.exit(1)
"""


class Stream(io.TextIOWrapper):
    def __init__(self, encoding, terminal):
        super().__init__(io.BytesIO(), encoding, newline="", write_through=True)
        self.terminal = terminal

    def isatty(self):
        return self.terminal

    @property
    def written(self):
        return self.buffer.getvalue()


@pytest.fixture
def attach(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TERM", "xterm")

    def attach_stream(name="stdout", encoding="utf-8", terminal=False):
        stream = Stream(encoding, terminal)
        monkeypatch.setattr(sys, name, stream)
        return stream

    return attach_stream


def run(*flags, render=lambda format, colour: f"{format} {'colour' if colour else 'plain'}"):
    parser = argparse.ArgumentParser()
    add_output_arguments(parser, ("text", "json", "html"))
    emit(parser.parse_args(flags), render)


def test_one_run_writes_several_reports_and_stdout_holds_only_its_own(attach, tmp_path):
    stdout = attach(terminal=True)
    run("--format", "json", "--report", "html=a=b.html", "--report", "text=log")
    assert stdout.written == b"json plain\n"
    assert (tmp_path / "a=b.html").read_text() == "html plain\n"
    assert (tmp_path / "log").read_text() == "text plain\n"


def test_output_goes_to_the_file_in_place_of_stdout(attach, tmp_path):
    stdout = attach(terminal=True)
    run("-o", "report")
    assert (stdout.written, (tmp_path / "report").read_text()) == (b"", "text plain\n")


@pytest.mark.parametrize(
    ("terminal", "variables", "expected"),
    [
        (True, {}, b"text colour\n"),
        (True, {"NO_COLOR": ""}, b"text colour\n"),
        (True, {"NO_COLOR": "1"}, b"text plain\n"),
        (True, {"TERM": "dumb"}, b"text plain\n"),
        (False, {}, b"text plain\n"),
    ],
)
def test_colour_is_for_terminals_that_want_it(attach, monkeypatch, terminal, variables, expected):
    stdout = attach(terminal=terminal)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    run()
    assert stdout.written == expected


@pytest.mark.parametrize(
    ("format", "expected"), [("text", rb"\xe9 \udcff"), ("html", "é ".encode() + rb"\udcff")]
)
def test_an_ascii_terminal_gets_escapes_while_documents_stay_utf8(attach, format, expected):
    stdout = attach(encoding="ascii")
    run("--format", format, render=lambda *_: "é \udcff")
    assert stdout.written == expected + b"\n"


@pytest.mark.parametrize("word", ["json", "json=", "json=-", "pdf=a.pdf"])
def test_a_malformed_report_flag_shows_the_right_form(word, capsys):
    with pytest.raises(SystemExit, match="2"):
        run("--report", word)
    assert "such as json=report.json" in capsys.readouterr().err


def test_two_formats_may_not_share_a_file(attach, tmp_path):
    with pytest.raises(UsageError, match="its own file"):
        run("-o", "report", "--report", "json=./report")
    assert not (tmp_path / "report").exists()


@pytest.mark.parametrize("path", ["missing/report.json", ".", "/dev/full"])
def test_an_unwritable_file_is_named_and_costs_no_other_report(attach, tmp_path, path):
    if path == "/dev/full" and not os.path.exists(path):
        pytest.skip("no device that acts as a full disk")
    stdout = attach()
    with pytest.raises(OutputError, match=f"could not write the json report to '{path}' \\("):
        run("--report", f"json={path}", "--report", "html=page")
    assert stdout.written == b"text plain\n"
    assert (tmp_path / "page").exists()


def test_a_closed_pipe_keeps_the_exit_status_and_prints_nothing():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-c", EMIT_THEN_EXIT_1], stdout=pipe, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (1, b"")


def test_progress_is_drawn_at_most_once_per_percent_and_erased_at_the_end(attach):
    stderr = attach("stderr", terminal=True)
    show = progress_bar("Indexing")
    for done in range(1001):
        show(done, 1000)
    assert b"Indexing [############............] 500/1000" in stderr.written
    assert stderr.written.count(b"Indexing") == 100
    assert stderr.written.endswith(b"\r\x1b[K")


def test_progress_is_silent_off_a_terminal(attach):
    stderr = attach("stderr")
    progress_bar("Indexing")(1, 2)
    assert stderr.written == b""
