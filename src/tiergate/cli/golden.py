"""`tiergate golden`: run a set of changes whose verdicts are known."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

from tiergate.cli.output import add_output_arguments, emit, progress_bar
from tiergate.config.model import Profile
from tiergate.data import data_path
from tiergate.gate.golden import GoldenResult, run_case
from tiergate.gate.golden_cases import read_set
from tiergate.model import Effect
from tiergate.report import escape
from tiergate.report.style import Style
from tiergate.report.tables import text_table

SCHEMA_VERSION = 1
_HEADER = ("Case", "Decision", "Codes", "M1", "M2", "M3", "Result")
_EXAMPLES = """\
Each case is a folder with before/, after/ and expected.yaml, in which only `decision` is required.
Exits 1 if a verdict is not the expected one.

examples:
  tiergate golden                                      the set that comes with tiergate
  tiergate golden gate-cases --config .tiergate.yaml   your own cases under your own config
  tiergate golden gate-cases/big-handler               one case
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument(
        "folder", nargs="?", metavar="DIR", help="a set, or one case (default: tiergate's own set)"
    )
    parser.add_argument(
        "--profile",
        choices=get_args(Profile),
        help="judge by this profile; under strict, only the decisions are compared",
    )
    parser.add_argument(
        "--config", metavar="FILE", help="judge by FILE, not by each case's before/.tiergate.yaml"
    )
    add_output_arguments(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    cases = read_set(Path(arguments.folder or data_path("golden_set")))
    progress = progress_bar("Judging")
    outcomes = []
    for done, case in enumerate(cases, 1):
        outcomes.append(run_case(case, profile=arguments.profile, config=arguments.config))
        progress(done, len(cases))

    def render(name: str, colour: bool) -> str:
        if name == "json":
            return _json(outcomes)
        return "\n".join(_text(outcomes, Style(colour), arguments.profile == "strict"))

    emit(arguments, render)
    return int(any(outcome.mismatches for outcome in outcomes))


def _text(outcomes: Sequence[GoldenResult], style: Style, decisions_only: bool) -> Iterator[str]:
    header, *rows = text_table([_HEADER, *map(_row, outcomes)], right=(3, 4, 5))
    yield style.bold(header)
    for row, outcome in zip(rows, outcomes, strict=True):
        yield style.tone("bad", row) if outcome.mismatches else row
        if outcome.mismatches:
            yield from (f"    {escape.terminal(line)}" for line in _explanation(outcome))
    agreed = sum(not outcome.mismatches for outcome in outcomes)
    total = f"{agreed} of {len(outcomes)} as expected" + " (decisions only)" * decisions_only
    yield ""
    yield style.tone("good" if agreed == len(outcomes) else "bad", total, bold=True)


def _row(outcome: GoldenResult) -> tuple[str, ...]:
    verdict, metrics = outcome.verdict, outcome.verdict.metrics
    return (
        outcome.name,
        verdict.decision,
        " ".join(verdict.reason_codes),
        f"{metrics.M1:+}",
        f"{metrics.M2:+}",
        f"{metrics.M3:+.0f}%",
        "MISMATCH" if outcome.mismatches else "ok",
    )


def _explanation(outcome: GoldenResult) -> Iterator[str]:
    yield from outcome.mismatches
    for finding in outcome.verdict.findings:
        if finding.effect is not Effect.NOTE:
            place = f" at {finding.path}:{finding.line}" if finding.path else ""
            yield f"{finding.code} {finding.effect}{place}: {finding.message}"
    yield from (f"{file.path} was not read: {file.why}" for file in outcome.verdict.skipped)


def _json(outcomes: Sequence[GoldenResult]) -> str:
    failed = sum(bool(outcome.mismatches) for outcome in outcomes)
    return escape.json_document(
        {
            "schema_version": SCHEMA_VERSION,
            "passed": len(outcomes) - failed,
            "failed": failed,
            "cases": [_json_case(outcome) for outcome in outcomes],
        }
    )


def _json_case(outcome: GoldenResult) -> dict[str, object]:
    verdict, metrics, expected = outcome.verdict, outcome.verdict.metrics, outcome.expected
    return {
        "id": outcome.name,
        "summary": expected.summary,
        "passed": not outcome.mismatches,
        "decision": verdict.decision,
        "reason_codes": list(verdict.reason_codes),
        "metrics": {"M1": metrics.M1, "M2": metrics.M2, "M3": metrics.M3},
        "expected": {
            key: getattr(expected, key) for key in ("decision", "reason_codes", "M1", "M2", "M3")
        },
        "mismatches": list(outcome.mismatches),
    }
