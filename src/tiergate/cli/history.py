"""`tiergate history`: the four detectors, health and the five metrics."""

import argparse

from tiergate.cli.output import add_output_arguments, emit, progress_bar
from tiergate.errors import UsageError
from tiergate.history.model import HistoryReport
from tiergate.report.history import FORMATS, render, text

_EXAMPLES = """\
examples:
  tiergate history                          the last 1,000 commits
  tiergate history --since 1w --author ana  one author's week
  tiergate history --agent claude           what one coding agent wrote
  tiergate history main..HEAD --quick       this branch, in one line
  tiergate history --verify -n 20           also build and test each commit that claims success
  tiergate history --format html -o history.html"""
_FAILING = {"never": (), "critical": ("critical",), "warning": ("critical", "warning")}
_NOT_FOR_THE_HOOK = ("ref", "count", "since", "until", "author", "agent", "verify", "messages_only")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("ref", nargs="?", metavar="REF", help="a commit, a branch or A..B (default: HEAD)")
    add("-n", dest="count", type=int, metavar="N", help="look at the last N commits")
    add("--since", metavar="TIME", help="by author date: 2025-03-01, 12h, '2 weeks ago'")
    add("--until", metavar="TIME", help="by author date; a day includes its end")
    add("--author", metavar="TEXT", help="only authors whose name or email holds TEXT")
    add("--agent", metavar="NAME", help="only commits with the marks of this coding agent, or none")
    add(
        "--scope",
        action="append",
        default=[],
        metavar="PATH",
        help="report files touched outside PATH; can be repeated",
    )
    add("--messages-only", action="store_true", help="read no diffs; infer from subjects")
    add("--verify", action="store_true", help="run the config's commands on each claim of success")
    add("--quick", action="store_true", help="one line: how many issues, and the top one")
    add("--hook", action="store_true", help="the sessions of what is staged and the last commit")
    add("--fail-on", choices=_FAILING, default="never", help="the health at which to exit 1")
    add("--config", metavar="FILE", help="use FILE in place of .tiergate.yaml")
    add_output_arguments(parser, FORMATS)


def run(arguments: argparse.Namespace) -> int:
    report, is_blocked = _for_hook(arguments) if arguments.hook else (_analyse(arguments), False)

    def render_as(format: str, colour: bool) -> str:
        if format == "text" and arguments.quick:
            return text.one_line(report, colour)
        if format == "text" and arguments.hook:
            return text.for_hook(report, colour, is_blocked=is_blocked)
        return render(report, format, colour)

    emit(arguments, render_as)
    return int(is_blocked or report.health in _FAILING[arguments.fail_on])


def _analyse(arguments: argparse.Namespace) -> HistoryReport:
    from tiergate.history.api import analyse_history

    return analyse_history(
        ref=arguments.ref or "HEAD",
        count=arguments.count,
        since=arguments.since,
        until=arguments.until,
        author=arguments.author,
        agent=arguments.agent,
        scope=arguments.scope,
        messages_only=arguments.messages_only,
        verify=arguments.verify,
        config=arguments.config,
        progress=progress_bar("Verifying claims"),
    )


def _for_hook(arguments: argparse.Namespace) -> tuple[HistoryReport, bool]:
    """Only what the author can still change may block: the staged change, or a range's commits."""
    from tiergate.config.load import config_for
    from tiergate.git.repository import Repository
    from tiergate.git.select import select
    from tiergate.history.recent import report_near
    from tiergate.history.scope import scope_of

    if any(getattr(arguments, name) for name in _NOT_FOR_THE_HOOK):
        raise UsageError(
            "--hook chooses its own commits and runs no commands. Leave out REF, -n, --since, "
            "--until, --author, --agent, --verify and --messages-only, or leave out --hook."
        )
    with Repository.discover() as repository:
        change = select(repository)
        config, _ = config_for(change, path=arguments.config)
        scope = scope_of(repository, arguments.scope) if arguments.scope else None
        report = report_near(change, config, scope)
    own = [found for found in report.findings if change.head or not found.commit.sha]
    return report, bool(own) and config.history.decision == "reject"
