"""`tiergate audit`: the debt that stands, worst first."""

import argparse

from tiergate.cli.judging import add_config_arguments
from tiergate.cli.output import add_output_arguments, emit, progress_bar
from tiergate.debt.audit import audit
from tiergate.git.repository import Repository
from tiergate.report.audit import FORMATS, render

EXAMPLES = """\
examples:
  tiergate audit                           the debt at HEAD, worst first
  tiergate audit v2.0 --format json        all of it, at a tag
  tiergate audit --trend 12 --format html -o debt.html

It reads the commit, never the working tree, and exits 0 whatever it finds."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    add = parser.add_argument
    add("ref", nargs="?", default="HEAD", metavar="REF", help="the commit (default: HEAD)")
    add("--trend", type=int, metavar="N", help="also count the debt at N points of history")
    add_config_arguments(add)
    add_output_arguments(parser, FORMATS)


def run(arguments: argparse.Namespace) -> int:
    with Repository.discover() as repository:
        result = audit(
            repository,
            arguments.ref,
            config_path=arguments.config,
            profile=arguments.profile,
            trend=arguments.trend,
            progress_for=progress_bar,
        )
    emit(arguments, lambda format, colour: render(result, format, colour))
    return 0
