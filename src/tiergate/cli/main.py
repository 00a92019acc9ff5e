"""Finds the command, runs it, and turns every error into a message and an exit status."""

import argparse
import atexit
import contextlib
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn, TextIO

from tiergate import __version__
from tiergate.cli.streams import writing_to
from tiergate.errors import TiergateError, UsageError
from tiergate.memory import continue_in_a_child, has_room, is_memory_limited

# Each is a module of this package with `add_arguments(parser)` and `run(arguments) -> int`.
# Only the one that is asked for is imported, which keeps start-up short.
COMMANDS = {
    "check": "judge a change: staged, a commit, a range, a patch or the working tree",
    "replay": "judge each of the last N commits: what would the gate have blocked?",
    "audit": "list the debt that stands at a commit, worst first, and its trend",
    "history": "look for debugging loops, drift, amnesia and false claims in recent commits",
    "scope": "declare which files the work on this branch should touch",
    "iterations": "record tries, stop stuck loops, report per agent",
    "explain": "show what a rule means, with examples",
    "init": "set up the hook and a config in this repository",
    "doctor": "check that the hooks, the config and the CI jobs really run the gate",
    "agent-hook": "answer a coding agent's hook with the verdict on its session's work",
    "claude-hook": "the same for Claude Code's Stop hook alone, by exit status",
    "test-rules": "run the examples of the config's custom rules",
    "golden": "run a set of changes whose verdicts are known",
}
EXIT_ERROR = 2
# To a coding agent, status 2 means "keep working", so these commands fail with 1.
_AGENT_HOOKS = ("agent-hook", "claude-hook")
_EXIT_HOOK_ERROR = 1
_OUT_OF_MEMORY = "ran out of memory. Split the change, or `exclude` its largest files."
_LAST_WORDS = f"tiergate: {_OUT_OF_MEMORY}\n".encode()
_LEAST_FREE_BYTES = 16 * 1024 * 1024
_HELP_COLUMNS = 80
_OBJECTS_PER_COLLECTION = 2_000_000

_Command = Callable[[argparse.Namespace], int]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See `{self.prog} --help`.")


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Given no width, argparse imports shutil and three compressors to ask for one.
        super().__init__(prog, width=_HELP_COLUMNS)


def build_parser(command: str | None) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="tiergate",
        formatter_class=_Formatter,
        description="Judge each change PASS, REVIEW or REJECT.",
        epilog="Run `tiergate COMMAND --help` for its flags and examples.",
    )
    parser.add_argument("--version", action="version", version=f"tiergate {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name in [command] if command in COMMANDS else COMMANDS:
        summary = COMMANDS[name]
        subparser = commands.add_parser(
            name,
            help=summary,
            description=summary[0].upper() + summary[1:],
            formatter_class=_Formatter,
        )
        if name == command:
            module = importlib.import_module(f"tiergate.cli.{name.replace('-', '_')}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None, run: _Command | None = None) -> int:
    """`run` takes the place of the command's own, for a program that shares its flags."""
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the terminal may know only ASCII
    try:
        return _run(words, run)
    except TiergateError as error:
        cause = str(error)
    except KeyboardInterrupt:
        cause = "interrupted before it was done."
    except OSError as error:
        cause = _OUT_OF_MEMORY if error.errno == errno.ENOMEM else _describe(error)
    except MemoryError:
        cause = _OUT_OF_MEMORY
    except Exception as error:
        if os.environ.get("TIERGATE_DEBUG"):
            raise
        cause = _describe_unexpected(error)
    gc.collect()  # If memory ran out, the message needs what the syntax trees still hold.
    if words and words[0] in _AGENT_HOOKS:
        return _fail(f"nothing was judged: {cause}", _EXIT_HOOK_ERROR)
    return _fail(cause, EXIT_ERROR)


def run_as_program() -> NoReturn:
    """Spare a short process the collector's passes and the interpreter's tidying at exit."""
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    failure = _EXIT_HOOK_ERROR if set(sys.argv[1:2]) & set(_AGENT_HOOKS) else EXIT_ERROR
    try:
        if is_memory_limited():
            continue_in_a_child(_LAST_WORDS, failure)
        status = main()
    except (MemoryError, ImportError, OSError, SystemError):  # `main` had no room to report it.
        if os.environ.get("TIERGATE_DEBUG"):
            raise
        os.write(2, _LAST_WORDS)
        os._exit(failure)
    atexit._run_exitfuncs()
    os._exit(status)


def _run(words: list[str], run: _Command | None) -> int:
    try:
        arguments = build_parser(words[0] if words else None).parse_args(words)
        status: int = (run or arguments.run)(arguments)
        return status
    finally:
        _flush(sys.stdout)


def _flush(stream: TextIO | None) -> None:
    if stream is None:  # started with it closed
        return
    with writing_to(stream):
        stream.flush()


def _describe(error: OSError) -> str:
    where = f"{os.fsdecode(error.filename)}: " if isinstance(error.filename, str | bytes) else ""
    way_out = "Free some space" if error.errno == errno.ENOSPC else "Mend that"
    return f"{where}{error.strerror or error}. {way_out}, then run again."


def _describe_unexpected(error: Exception) -> str:
    """Libraries that run out of memory raise errors of many kinds."""
    if not has_room(_LEAST_FREE_BYTES):
        return _OUT_OF_MEMORY
    return (
        f"internal error, nothing was judged: {type(error).__name__}: {error}. "
        "Run again with TIERGATE_DEBUG=1 and report the traceback."
    )


def _fail(message: str, status: int) -> int:
    """Messages quote paths and refs, which must not steer a terminal or a CI runner."""
    from tiergate.report.escape import terminal

    lines = map(terminal, f"tiergate: {message}".split("\n"))
    if sys.stderr:
        with contextlib.suppress(OSError):
            sys.stderr.write("\n".join(lines) + "\n")
        with contextlib.suppress(OSError):
            _flush(sys.stderr)
    return status
