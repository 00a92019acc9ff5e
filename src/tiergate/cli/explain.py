"""`tiergate explain`: what a code means."""

import argparse

from tiergate.cli.output import add_output_arguments, emit
from tiergate.config.load import config_at, default_config, read_config
from tiergate.config.model import Config
from tiergate.config.patterns import check_patterns
from tiergate.config.schema import config_schema
from tiergate.errors import GitError, UsageError
from tiergate.git.repository import Repository
from tiergate.report import escape, explanation

_EXAMPLES = """\
examples:
  tiergate explain                    list every code
  tiergate explain R7                 its meaning, thresholds, examples, and how to waive it
  tiergate explain R7 --config new.yaml
                                      validate a config and see what it sets
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("codes", nargs="*", metavar="CODE", help="such as R7, HS1, E2 or M3")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--config", metavar="FILE", help="show this config's thresholds")
    source.add_argument(
        "--defaults", action="store_true", help="show the default thresholds, not the repository's"
    )
    source.add_argument(
        "--config-schema", action="store_true", help="print the config's JSON Schema instead"
    )
    add_output_arguments(parser, explanation.FORMATS)


def run(arguments: argparse.Namespace) -> int:
    if arguments.config_schema:
        emit(arguments, lambda _format, _colour: escape.json_document(config_schema()))
        return 0
    config = _config(arguments)
    check_patterns(config)
    known = {code.upper(): code for code in (*config.rules, *explanation.measures(config))}
    for code in arguments.codes:
        if code.upper() not in known:
            raise UsageError(
                f"there is no code {code!r}. The codes are {', '.join(known.values())}."
            )
    codes = [known[code.upper()] for code in arguments.codes]
    emit(arguments, lambda format, colour: explanation.render(codes, config, format, colour))
    return 0


def _config(arguments: argparse.Namespace) -> Config:
    if arguments.config:
        return read_config(arguments.config)
    if arguments.defaults:
        return default_config()
    try:
        with Repository.discover() as repository:
            return config_at(repository)
    except GitError:  # the rules can be read anywhere
        return default_config()
