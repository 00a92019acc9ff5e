"""The output flags that commands share, and writing reports where they ask."""

import argparse
import contextlib
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tiergate.atomic import write_file
from tiergate.cli.streams import writing_to
from tiergate.errors import OutputError, UsageError

STDOUT = "-"
_BAR_WIDTH = 24
_CLEAR_LINE = "\r\x1b[K"


class Destination(NamedTuple):
    format: str
    path: str


def add_output_arguments(parser: argparse.ArgumentParser, formats: Sequence[str]) -> None:
    """Add `--format`, `--output` and `--report`. The first of `formats` is the default."""
    group = parser.add_argument_group("output")
    group.add_argument(
        "--format",
        choices=formats,
        default=formats[0],
        metavar="FORMAT",
        help=f"one of {', '.join(formats)} (default: {formats[0]})",
    )
    group.add_argument(
        "-o", "--output", default=STDOUT, metavar="FILE", help="write to FILE, not to stdout"
    )
    group.add_argument(
        "--report",
        action="append",
        default=[],
        dest="reports",
        type=partial(_destination, formats),
        metavar="FORMAT=FILE",
        help="also write FORMAT to FILE; can be repeated",
    )


def _destination(formats: Sequence[str], word: str) -> Destination:
    name, _, path = word.partition("=")
    if name not in formats or path in ("", STDOUT):
        raise argparse.ArgumentTypeError(
            f"{word!r} is not FORMAT=FILE, such as json=report.json "
            f"(the formats are {', '.join(formats)})"
        )
    return Destination(name, path)


def emit(arguments: argparse.Namespace, render: Callable[[str, bool], str]) -> None:
    """Write `render(format, colour)` to each destination that the flags name.

    One that cannot be written does not cost the others: the error comes after all were tried.
    """
    destinations = [*arguments.reports, Destination(arguments.format, arguments.output)]
    _refuse_shared_files(destinations)
    failures = []
    for name, path in destinations:
        report = render(name, path == STDOUT and name == "text" and _wants_colour())
        if report and not report.endswith("\n"):
            report += "\n"
        try:
            if path == STDOUT:
                _write_stdout(report, for_terminal=name == "text")
            else:
                write_file(path, report.encode("utf-8", "backslashreplace"))
        except OSError as error:
            where = "stdout" if path == STDOUT else repr(path)
            failures.append(f"the {name} report to {where} ({error.strerror or error})")
    if failures:
        raise OutputError(
            f"could not write {' or '.join(failures)}. "
            "Name a file in a folder that exists, is writable and has room."
        )


def _refuse_shared_files(destinations: Sequence[Destination]) -> None:
    format_of: dict[str, str] = {}
    for name, path in destinations:
        if path == STDOUT:
            continue
        other = format_of.setdefault(os.path.realpath(path), name)
        if other != name:
            raise UsageError(
                f"the {other} and {name} reports would both go to {path!r}. Give each its own file."
            )


def _write_stdout(report: str, *, for_terminal: bool) -> None:
    """Write text in the terminal's encoding, and documents in UTF-8, which their readers expect."""
    stream = sys.stdout
    if stream is None:  # started with stdout closed
        return
    with writing_to(stream):
        if for_terminal or not hasattr(stream, "buffer"):
            encoding = stream.encoding or "utf-8"
            stream.write(report.encode(encoding, "backslashreplace").decode(encoding))
        else:
            stream.flush()
            stream.buffer.write(report.encode("utf-8", "backslashreplace"))
        stream.flush()


def _is_terminal(stream: object) -> bool:
    isatty = getattr(stream, "isatty", None)
    return bool(isatty and isatty()) and os.environ.get("TERM") != "dumb"


def _wants_colour() -> bool:
    return _is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")


def progress_bar(label: str) -> Callable[[int, int], None]:
    """Return `show(done, total)`, which draws on stderr if that is a terminal.

    The bar erases itself when `done` reaches `total`.
    """
    visible = _is_terminal(sys.stderr)
    drawn_percent = -1

    def show(done: int, total: int) -> None:
        nonlocal drawn_percent
        percent = 100 if done >= total else 100 * done // total
        if not visible or percent == drawn_percent:
            return
        drawn_percent = percent
        bar = ("#" * (_BAR_WIDTH * percent // 100)).ljust(_BAR_WIDTH, ".")
        line = "" if done >= total else f"{label} [{bar}] {done}/{total}"
        with contextlib.suppress(OSError):  # a terminal that went away must not stop the work
            sys.stderr.write(_CLEAR_LINE + line)
            sys.stderr.flush()

    return show
