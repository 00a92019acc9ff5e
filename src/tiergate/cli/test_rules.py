"""`tiergate test-rules`: run the examples of the config's custom rules."""

import argparse
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiergate.cli.output import add_output_arguments, emit
from tiergate.config.load import config_at, read_config
from tiergate.config.model import CONFIG_FILE, CustomRule
from tiergate.config.patterns import matchers
from tiergate.errors import UsageError
from tiergate.git.repository import Repository
from tiergate.report import escape
from tiergate.report.style import Style
from tiergate.report.wording import counted

SCHEMA_VERSION = 1
_EXAMPLES = """\
A rule must match each of its `invalid` examples, and none of its `valid` ones.

exit status: 0 all hold, 1 an example fails, 2 the config or a pattern is not valid"""


class _Tested(NamedTuple):
    id: str
    examples: int
    missed: list[str]  # invalid examples that the rule does not match
    wrongly_matched: list[str]

    @property
    def failures(self) -> int:
        return len(self.missed) + len(self.wrongly_matched)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("ids", nargs="*", metavar="ID", help="the rules to test (default: all)")
    parser.add_argument("--config", metavar="FILE", help=f"use FILE in place of {CONFIG_FILE}")
    add_output_arguments(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    results = list(map(_test, _chosen(arguments)))
    failed = sum(result.failures for result in results)

    def render(format: str, colour: bool) -> str:
        if format == "json":
            report = {"schema_version": SCHEMA_VERSION, "failed": failed, "rules": results}
            return escape.json_document(report)
        return "\n".join(line for result in results for line in _lines(result, Style(colour)))

    emit(arguments, render)
    return int(failed > 0)


def _chosen(arguments: argparse.Namespace) -> Sequence[CustomRule]:
    if arguments.config:
        rules = read_config(arguments.config).custom
    else:
        with Repository.discover() as repository:
            rules = config_at(repository).custom
    if not rules:
        raise UsageError(f"{arguments.config or CONFIG_FILE} has no `custom` rules to test.")
    for code in arguments.ids:
        if code not in rules:
            raise UsageError(f"there is no custom rule {code!r}. The ids are {', '.join(rules)}.")
    return [rules[code] for code in arguments.ids or rules]


def _test(rule: CustomRule) -> _Tested:
    compiled = matchers(rule).values()

    def is_matched(code: str) -> bool:
        return any(matcher.matches_example(code) for matcher in compiled)

    missed = [code for code in rule.invalid if not is_matched(code)]
    wrongly_matched = list(filter(is_matched, rule.valid))
    return _Tested(rule.id, len(rule.invalid) + len(rule.valid), missed, wrongly_matched)


def _lines(result: _Tested, style: Style) -> Iterator[str]:
    examples = counted(result.examples, "example")
    if result.failures:
        yield f"{style.tone('bad', 'FAIL')}  {result.id}: {result.failures:,} of {examples}"
    elif result.examples:
        yield f"{style.tone('good', 'ok')}    {result.id}: {examples}"
    else:
        yield f"{style.tone('warn', 'none')}  {result.id}: it compiles, but has no examples"
    for heading, failed in (
        ("It does not match this invalid example:", result.missed),
        ("It matches this valid example:", result.wrongly_matched),
    ):
        for code in failed:
            yield f"      {heading}"
            yield from (
                f"      | {escape.terminal(line.expandtabs())}" for line in code.splitlines()
            )
