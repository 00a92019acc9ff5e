"""`tiergate claude-hook`: the gate as a Stop hook of Claude Code.

Claude Code writes the event to stdin as JSON. On exit 2 it hands stderr to Claude, which goes on
working. On exit 0 it shows the user a `systemMessage` from stdout. Any other status is an error.
"""

import argparse
import json
import os
import sys

from tiergate.config.load import config_for
from tiergate.errors import InputError, TiergateError
from tiergate.gate.judge import judge
from tiergate.git import sources
from tiergate.git.repository import Repository
from tiergate.history.hook import advise
from tiergate.iterations.auto import record
from tiergate.iterations.guards import Guard
from tiergate.iterations.model import AGENT_VARIABLE
from tiergate.model import Decision, Verdict
from tiergate.report import escape
from tiergate.report.verdict import render

_LET_STOP = 0
_HOOK_ERROR = 1
_KEEP_WORKING = 2
_DEFAULT_AGENT = "claude-code"
_GIVING_UP = {Guard.CIRCUIT_BREAKER, Guard.MAX_ITERATIONS}
_FIX_IT = (
    "tiergate rejects the uncommitted changes. Apply each fix below before you finish; "
    "`tiergate check --worktree --no-record` shows where you stand."
)
_STILL_REJECTED = "tiergate still rejects the uncommitted changes, and has let Claude stop."
_EXAMPLE = """\
example, in .claude/settings.json:
  {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "tiergate claude-hook"}]}]}}
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLE
    parser.add_argument(
        "--agent", help=f"the name to record (default: ${AGENT_VARIABLE}, else {_DEFAULT_AGENT})"
    )


def run(arguments: argparse.Namespace) -> int:
    try:
        return _answer(arguments.agent or os.environ.get(AGENT_VARIABLE) or _DEFAULT_AGENT)
    except Exception as error:  # the usual exit 2 would send Claude back to work without end
        cause = str(error) if isinstance(error, TiergateError) else repr(error)
        shown = escape.visible(cause, keep="\n")
        print(f"tiergate: nothing was judged: {shown}", file=sys.stderr)
        return _HOOK_ERROR


def _answer(agent: str) -> int:
    folder, sent_back = _read_event()
    verdict = _judge_work(folder, agent, sent_back)
    if verdict is None or verdict.decision is Decision.PASS:
        return _LET_STOP
    report = render(verdict, "text", False).rstrip()
    if verdict.decision is Decision.REJECT:
        if _worth_another_try(verdict, sent_back):
            print(f"{_FIX_IT}\n\n{report}", file=sys.stderr)
            return _KEEP_WORKING
        report = f"{_STILL_REJECTED}\n\n{report}"
    print(json.dumps({"systemMessage": report}))
    return _LET_STOP


def _read_event() -> tuple[str, bool]:
    """Return where Claude works, and whether a Stop hook has already sent it back this turn."""
    try:
        event = json.loads(sys.stdin.buffer.read())
    except ValueError:
        event = None
    if not isinstance(event, dict):
        raise InputError("stdin holds no hook event. By hand, run `tiergate check --worktree`.")
    folder = event.get("cwd") or os.environ.get("CLAUDE_PROJECT_DIR") or "."
    return str(folder), bool(event.get("stop_hook_active"))


def _judge_work(folder: str, agent: str, sent_back: bool) -> Verdict | None:
    with Repository.discover(folder) as repository:
        change = sources.worktree(repository)
        if change.is_empty:
            return None
        config, notes = config_for(change)
        verdict = advise(change, config, judge(change, config))
        verdict = verdict._replace(notes=(*notes, *verdict.notes))
        # Coming back with nothing changed is a try too, or the breaker would never trip.
        return record(change, config, verdict, agent=agent, count_repeats=sent_back)


def _worth_another_try(verdict: Verdict, sent_back: bool) -> bool:
    if verdict.attempt is None:  # with no record there is no breaker, so block only once
        return not sent_back
    return _GIVING_UP.isdisjoint(verdict.attempt.guards)
