"""`tiergate claude-hook`: the Stop hook of Claude Code, answered by exit status.

On exit 2 Claude Code hands stderr to Claude, which goes on working. On exit 0 it shows the user a
`systemMessage` from stdout. Any other status is an error.
"""

import argparse
import os
import sys

from tiergate.agents.events import read_event
from tiergate.agents.hook import HookOptions, answer
from tiergate.agents.protocols import CLAUDE, COPILOT, Moment
from tiergate.authorship import AGENT_VARIABLE
from tiergate.cli.agent_hook import print_reply, read_stdin

_KEEP_WORKING = 2
_DEFAULT_AGENT = "claude-code"
_EXAMPLE = """\
example, in .claude/settings.json:
  {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "tiergate claude-hook"}]}]}}

`tiergate init --agent claude` installs a hook that answers more events.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLE
    parser.add_argument(
        "--agent", help=f"the name to record (default: ${AGENT_VARIABLE}, else {_DEFAULT_AGENT})"
    )


def run(arguments: argparse.Namespace) -> int:
    event = read_event(read_stdin(), CLAUDE)
    if event.moment not in (Moment.START, Moment.PROMPT):
        event = event._replace(moment=Moment.STOP)
    default = _DEFAULT_AGENT if event.host is CLAUDE else event.host.name
    record_as = arguments.agent or os.environ.get(AGENT_VARIABLE) or default
    reply = answer(event, HookOptions(CLAUDE, record_as, asks_for_review=False))
    if reply.to_agent and event.host is not COPILOT:  # to Copilot, status 2 is only a warning
        print(reply.to_agent, file=sys.stderr)
        return _KEEP_WORKING
    print_reply(event, reply)
    return 0
