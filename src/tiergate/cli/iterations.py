"""`tiergate iterations`: record the tries of any loop, report on them, and pool records."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial

from tiergate.authorship import AGENT_VARIABLE
from tiergate.cli.output import add_output_arguments, emit
from tiergate.errors import UsageError
from tiergate.iterations.exchange import from_lines
from tiergate.iterations.model import Outcome, Session
from tiergate.iterations.tracker import Tracker
from tiergate.limits import MAX_INPUT_BYTES
from tiergate.report import escape
from tiergate.report.iterations import FORMATS, render
from tiergate.text import decode, read_text

_Action = Callable[[Tracker, argparse.Namespace], None]
_EXAMPLES = """\
`tiergate check` records its own tries. For any other loop:
  id=$(tiergate iterations start --agent builder --task "fix the parser")
  tiergate iterations next "$id" --failed        prints CONTINUE or ESCALATE
  tiergate iterations finish "$id" --outcome blocked

examples:
  tiergate iterations report --since-days 30
  tiergate iterations report --format html -o tries.html
  tiergate iterations export -o laptop.jsonl
  tiergate iterations import laptop.jsonl runner.jsonl
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def action(name: str, act: _Action, summary: str) -> argparse.ArgumentParser:
        subparser = actions.add_parser(name, help=summary, description=summary)
        subparser.add_argument("--config", metavar="FILE", help="use FILE, not .tiergate.yaml")
        subparser.set_defaults(act=act)
        return subparser

    _start_arguments(action("start", _start, "open a session and print its id"))
    _next_arguments(action("next", _next, "record a try and print CONTINUE or ESCALATE"))
    _finish_arguments(action("finish", _finish, "end a session"))
    _report_arguments(action("report", _report, "show the figures for each agent"))
    add_output_arguments(action("export", _export, "write every session as JSON Lines"), ("jsonl",))
    action("import", _import, "add exported sessions; safe to repeat").add_argument(
        "files", nargs="+", metavar="FILE", help="an export; - is stdin"
    )


def run(arguments: argparse.Namespace) -> int:
    arguments.act(Tracker(config=arguments.config, warn=_warn), arguments)
    return 0


def _warn(message: str) -> None:
    print(f"tiergate: {escape.visible(message)}", file=sys.stderr)


def _start_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--agent", help=f"who is trying (default: ${AGENT_VARIABLE})")
    add("--task", default="", help="what is being tried")
    add("--type", default="", help="a label to group by, such as bugfix")
    add("--complexity", default="", help="a label to group by, such as low")
    add("--max-iterations", type=int, metavar="N", help="escalate at N tries without a pass")
    add("--circuit-breaker", type=int, metavar="N", help="escalate at N failures in a row")
    add(
        "--promise",
        action="append",
        default=[],
        metavar="WORD",
        help="a way to be done; repeatable",
    )


def _start(tracker: Tracker, arguments: argparse.Namespace) -> None:
    agent = arguments.agent or os.environ.get(AGENT_VARIABLE)
    if not agent:
        raise UsageError(f"say who is trying, with --agent NAME or ${AGENT_VARIABLE}")
    session_id = tracker.start(
        agent,
        task=arguments.task,
        type=arguments.type,
        complexity=arguments.complexity,
        max_iterations=arguments.max_iterations,
        circuit_breaker=arguments.circuit_breaker,
        promises=arguments.promise,
    )
    print(session_id)


def _next_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="what `start` printed")
    result = parser.add_mutually_exclusive_group(required=True)
    result.add_argument("--passed", action="store_true", help="the try worked")
    result.add_argument("--failed", action="store_true", help="it did not")
    parser.add_argument(
        "--rule", action="append", default=[], metavar="NAME", help="what it broke; repeatable"
    )


def _next(tracker: Tracker, arguments: argparse.Namespace) -> None:
    attempt = tracker.next(arguments.id, passed=arguments.passed, rules=arguments.rule)
    print(escape.terminal(f"ESCALATE {attempt.message}") if attempt.escalate else "CONTINUE")


def _finish_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="what `start` printed")
    parser.add_argument("--outcome", required=True, choices=list(map(str, Outcome)))
    parser.add_argument("--promise", default="", metavar="WORD", help="the promise that was met")


def _finish(tracker: Tracker, arguments: argparse.Namespace) -> None:
    session = tracker.finish(arguments.id, arguments.outcome, promise=arguments.promise)
    count = len(session.tries)
    print(f"Finished: {session.outcome} after {count} {'try' if count == 1 else 'tries'}")


def _report_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--agent", help="only this agent")
    add("--since-days", type=float, metavar="N", help="only sessions started in the last N days")
    add("--type", help="only sessions of this type")
    add("--complexity", help="only sessions of this complexity")
    add_output_arguments(parser, FORMATS)


def _report(tracker: Tracker, arguments: argparse.Namespace) -> None:
    report = tracker.report(
        agent=arguments.agent,
        since_days=arguments.since_days,
        type=arguments.type,
        complexity=arguments.complexity,
    )
    emit(arguments, partial(render, report))


def _export(tracker: Tracker, arguments: argparse.Namespace) -> None:
    document = "".join(tracker.export_lines())
    emit(arguments, lambda _format, _colour: document)


def _import(tracker: Tracker, arguments: argparse.Namespace) -> None:
    done = tracker.merge(session for path in arguments.files for session in _read_export(path))
    print(f"Sessions: {done.added} added, {done.updated} updated, {done.unchanged} already here")
    if done.expired:
        _warn(
            f"left out {done.expired} older than {tracker.settings.retention_days} days. "
            "To keep them, raise iterations.retention_days in .tiergate.yaml and import again."
        )


def _read_export(path: str) -> Iterator[Session]:
    if path == "-":
        return from_lines(decode(sys.stdin.buffer.read()).split("\n"), "stdin")
    return from_lines(read_text(path, MAX_INPUT_BYTES).split("\n"), path)
