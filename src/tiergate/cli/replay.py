"""`tiergate replay`: what would the gate have said about the last commits?"""

import argparse

from tiergate.cli.judging import add_judging_arguments, exit_status
from tiergate.cli.output import add_output_arguments, emit, progress_bar
from tiergate.errors import GitError
from tiergate.gate.replay import replay
from tiergate.git.repository import Repository
from tiergate.report.replay import FORMATS, render

EXAMPLES = """\
examples:
  tiergate replay                          the last 100 first-parent commits
  tiergate replay -n 400 main --format html -o replay.html
  tiergate replay --config trial.yaml      try other thresholds on the same history

Without --config, each commit is judged as `check --commit` would: by its parent's config."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("ref", nargs="?", default="HEAD", metavar="REF", help="the newest commit (default: HEAD)")
    add("-n", type=int, default=100, dest="count", metavar="N", help="how many (default: 100)")
    add_judging_arguments(add, fail_on="never")
    add_output_arguments(parser, FORMATS)


def run(arguments: argparse.Namespace) -> int:
    with Repository.discover() as repository:
        result = replay(
            repository,
            arguments.ref,
            arguments.count,
            config_path=arguments.config,
            profile=arguments.profile,
            progress=progress_bar("Replaying"),
        )
    emit(arguments, lambda format, colour: render(result, format, colour))
    verdicts = [commit.verdict for commit in result.commits if commit.verdict]
    if not verdicts:
        raise GitError(f"no commit could be judged: {result.commits[0].error}")
    return exit_status(arguments, verdicts)
