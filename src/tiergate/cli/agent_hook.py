"""`tiergate agent-hook NAME`: answer a coding agent's hook event in that agent's protocol."""

import argparse
import json
import os
import sys

from tiergate.agents.events import HookEvent, read_event
from tiergate.agents.hook import HookOptions, answer
from tiergate.agents.protocols import CURSOR, PROTOCOLS, Moment, Reply
from tiergate.authorship import AGENT_VARIABLE
from tiergate.errors import InputError

_EXAMPLE = """\
`tiergate init --agent NAME` puts this command in the agent's settings. The agent writes
each event to stdin as JSON.

exit status: 0 with the answer on stdout, 1 if nothing was judged
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLE
    parser.add_argument("name", metavar="NAME", choices=PROTOCOLS, help=", ".join(PROTOCOLS))
    parser.add_argument("--agent", help=f"the name to record (default: ${AGENT_VARIABLE}, or NAME)")


def run(arguments: argparse.Namespace) -> int:
    configured = PROTOCOLS[arguments.name]
    event = read_event(read_stdin(), configured)
    if event.moment is None:
        print("tiergate: nothing was judged: the hook has no use for this event.", file=sys.stderr)
        return 0
    record_as = arguments.agent or os.environ.get(AGENT_VARIABLE) or event.host.name
    print_reply(event, answer(event, HookOptions(configured, record_as)))
    return 0


def read_stdin() -> bytes:
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError("stdin holds no hook event. By hand, run `tiergate check --worktree`.")
    return sys.stdin.buffer.read()


def print_reply(event: HookEvent, reply: Reply) -> None:
    output = event.host.output(event.moment or Moment.STOP, reply)
    if event.host is CURSOR and event.moment is Moment.PROMPT:
        output = {"continue": True}
    if output:
        print(json.dumps(output))
    if reply.to_person and not event.host.has_system_messages:
        print(reply.to_person, file=sys.stderr)  # it reaches the agent's log of hooks
