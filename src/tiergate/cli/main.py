"""Finds the command, runs it, and turns every error into a message and an exit status."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from tiergate import __version__
from tiergate.errors import TiergateError

# Each is a module of this package with `add_arguments(parser)` and `run(arguments) -> int`.
# Only the one that is asked for is imported, which keeps start-up short.
COMMANDS = {
    "check": "judge a change: staged, a commit, a range, a patch or the working tree",
    "replay": "judge each of the last N commits: what would the gate have blocked?",
    "history": "look for debugging loops, drift, amnesia and false claims in recent commits",
    "scope": "declare which files the work on this branch should touch",
    "iterations": "record tries, stop stuck loops, report per agent",
    "explain": "show what a rule means, with examples",
    "init": "set up the hook and a config in this repository",
    "golden": "run a set of changes whose verdicts are known",
}
EXIT_ERROR = 2


def build_parser(command: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tiergate",
        description="Judge each change PASS, REVIEW or REJECT.",
        epilog="Run `tiergate COMMAND --help` for its flags and examples.",
    )
    parser.add_argument("--version", action="version", version=f"tiergate {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(
            name,
            help=summary,
            description=summary[0].upper() + summary[1:],
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        if name == command:
            module = importlib.import_module(f"tiergate.cli.{name.replace('-', '_')}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        arguments = build_parser(words[0] if words else None).parse_args(words)
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except TiergateError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _fail("interrupted before it was done")
    except OSError as error:
        return _fail(str(error))
    except Exception as error:
        if os.environ.get("TIERGATE_DEBUG"):
            raise
        return _fail(
            f"internal error, nothing was judged: {type(error).__name__}: {error}. "
            "Run again with TIERGATE_DEBUG=1 and report the traceback."
        )
    return status


def _fail(message: str) -> int:
    print(f"tiergate: {message}", file=sys.stderr)
    return EXIT_ERROR
