"""Time tiergate beside jscpd and fallow, on real commits and on made ones, and see how it scales.

Run it from the root of tiergate's checkout, on an idle machine:

    python -m benchmarks.speed --jscpd jscpd --real ../beads --real ../claudecodeui
    python -m benchmarks.speed --jscpd jscpd --real ../beads --only commits --commits 10
    python -m benchmarks.speed --django ../django --hono ../hono --jscpd jscpd --fallow fallow
    python -m benchmarks.speed --only inputs --runs 1

Without --only, every part runs for which the checkouts are given. They are only read. Each time is
that of a whole process. The parts `commits`, `real-replay` and `first-commit` run tiergate once on
each subject, and their memory is that of the largest process. In the others a time is the median
of rounds on new content, after one round that is not timed, in which memory is summed over a
tool's processes. A tool that does not show that it did the work stops the run. Exits 1 if a target
is missed.
"""

import argparse
import os
import shutil
import sys
import sysconfig
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed import parts, real
from benchmarks.speed.inputs import INPUTS
from benchmarks.speed.measure import BenchmarkError, Sample, measure
from benchmarks.speed.results import Figure, Result, Target, figure_of
from tiergate.cli.output import progress_bar
from tiergate.errors import TiergateError
from tiergate.report.escape import json_document
from tiergate.report.tables import text_table

SCHEMA_VERSION = 1
_CHECKOUTS = ("django", "hono", "real")


class Part(NamedTuple):
    steps: Callable[[parts.Setup], Iterator[parts.Step]]
    needs: tuple[str, ...]
    targets: tuple[Target, ...]
    runs: int = 5


PARTS = {
    "django": Part(
        parts.django,
        ("django", "jscpd"),
        (
            Target("django warm", "jscpd warm", 0.12),
            Target("django cold", "jscpd cold", 0.5),
            Target("django warm", None, 200),
            Target("django cold", None, 200),
        ),
    ),
    "hono": Part(
        parts.hono,
        ("hono", "fallow"),
        (Target("hono warm", "fallow warm", 0.25), Target("hono cold", "fallow cold", 1)),
    ),
    "big-repository": Part(
        parts.big_repository,
        ("django",),
        (
            Target("tenfold repository warm", "django warm", 2),
            Target("tenfold repository cold", "django cold", 12),
        ),
    ),
    "big-change": Part(
        parts.big_change, ("django",), (Target("tenfold change warm", "django warm", 12),)
    ),
    "blocks": Part(
        parts.blocks,
        ("django",),
        (Target(f"{parts.BLOCKS * parts.SCALE} blocks", f"{parts.BLOCKS} blocks", 12),),
    ),
    "inputs": Part(
        parts.inputs,
        (),
        tuple(
            Target(f"{size * parts.SCALE} {name}", f"{size} {name}", 12)
            for name, (_, size) in INPUTS.items()
        ),
    ),
    "audit": Part(
        parts.audit,
        ("django",),
        (
            Target("django audit cold", "django cold", 5),
            Target("django audit cold", None, 200, per_process=True),
        ),
        runs=1,
    ),
    "replay": Part(
        parts.replay, ("hono", "fallow"), (Target("hono replay cold", "fallow warm", 20),)
    ),
}
REAL_PARTS = {
    "commits": real.commits,
    "real-replay": real.replay,
    "first-commit": real.first_commit,
}
_NEEDS = dict.fromkeys(REAL_PARTS, ("real", "jscpd")) | {n: p.needs for n, p in PARTS.items()}
_NEEDS["first-commit"] = ("real",)


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if min(1 if arguments.runs is None else arguments.runs, arguments.commits or 1) < 1:
        parser.error("--runs and --commits must be at least 1")
    given = {name for name in _CHECKOUTS if getattr(arguments, name)}
    chosen = arguments.only or [n for n in _NEEDS if given >= set(_NEEDS[n]) & set(_CHECKOUTS)]
    needs = {"tiergate", *(need for name in chosen for need in _NEEDS[name])}
    results: dict[str, Result] = {}
    try:
        paths = {
            need: _located(need, getattr(arguments, need)) for need in sorted(needs - {"real"})
        }
        clones = [_located("real", one) for one in arguments.real or [None] if "real" in needs]
        with tempfile.TemporaryDirectory(prefix="tiergate-speed-") as scratch:
            setup = parts.Setup(Path(scratch), **paths)
            for name in chosen:
                results[name] = (
                    REAL_PARTS[name](setup, clones, arguments.commits)
                    if name in REAL_PARTS
                    else _run(name, setup, arguments.runs or PARTS[name].runs)
                )
                # Shown at once, so that a later part that fails or is stopped loses nothing.
                table = _text(name, results[name])
                print(table, end="\n\n", file=sys.stderr if arguments.json else None, flush=True)
    except (BenchmarkError, TiergateError, OSError) as error:
        print(f"speed: {error}", file=sys.stderr)
        return 2
    if arguments.json:
        print(_json(results, arguments.runs))
    return int(any(v > t.limit for result in results.values() for t, v in result.targets.items()))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.speed",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    installed = os.path.join(sysconfig.get_path("scripts"), "tiergate")
    parser.add_argument("--django", metavar="DIR", help="a checkout of Django 5.2")
    parser.add_argument("--hono", metavar="DIR", help="a checkout of hono, with its history")
    parser.add_argument(
        "--real", action="append", metavar="DIR", help="a clone with its history; can be repeated"
    )
    parser.add_argument(
        "--commits", type=int, metavar="N", help="of each clone (default: 100, and 120 to replay)"
    )
    parser.add_argument("--jscpd", metavar="PROGRAM", help="jscpd 5.4.3")
    parser.add_argument("--fallow", metavar="PROGRAM", help="fallow 3.54.0")
    parser.add_argument("--tiergate", metavar="PROGRAM", default=installed)
    parser.add_argument("--only", action="append", choices=_NEEDS, help="can be repeated")
    parser.add_argument("--runs", type=int, help="timed rounds (default: 5, and 1 for audit)")
    parser.add_argument("--json", action="store_true")
    return parser


def _located(name: str, given: str | None) -> Path:
    if given is None:
        raise BenchmarkError(f"give --{name}, or choose with --only the parts that do not need it.")
    found = given if name in _CHECKOUTS else shutil.which(given)
    if not found or not os.path.exists(found):
        raise BenchmarkError(f"cannot find --{name} {given}. Check the path.")
    return Path(found).absolute()


def _run(name: str, setup: parts.Setup, runs: int) -> Result:
    """Each part takes its own baseline, so that both sides of a ratio meet the same load."""
    samples: dict[str, list[Sample]] = defaultdict(list)
    progress = progress_bar(name)
    for number in range(runs + 1):
        progress(number, runs + 1)
        for figure, clone, command in PARTS[name].steps(setup):
            sample = measure(command, clone.root, clone.environ, watch_memory=number == 0)
            samples[figure].append(sample)
    progress(1, 1)
    figures = {
        figure: figure_of(taken[1:])._replace(megabytes=figure_of(taken).megabytes)
        for figure, taken in samples.items()
    }
    return Result(figures, {target: _value(target, figures) for target in PARTS[name].targets})


def _value(target: Target, figures: Mapping[str, Figure]) -> float:
    figure = figures[target.figure]
    if target.against:
        return figure.seconds / figures[target.against].seconds
    return figure.process_megabytes if target.per_process else figure.megabytes


def _text(name: str, result: Result) -> str:
    header = name, "Seconds (median)", "Range", "CPU", "MB"
    rows = [
        (label, f"{seconds:.3f}", f"{fastest:.3f}-{slowest:.3f}", f"{cpu:.3f}", f"{megabytes:.0f}")
        for label, (seconds, fastest, slowest, megabytes, cpu, _) in result.figures.items()
    ]
    lines = text_table([header, *rows], right=(1, 2, 3, 4))
    lines += [f"  {label} = {value:.3f}" for label, value in result.ratios.items()]
    for (figure, against, limit, per_process), value in result.targets.items():
        measured = f"/ {against} = {value:.3f}" if against else f"uses {value:.0f} MB"
        measured += " a process" * per_process
        verdict = "met" if value <= limit else "MISSED"
        lines.append(f"  {figure} {measured}, at most {limit:g}: {verdict}")
    return "\n".join(lines)


def _json(results: Mapping[str, Result], runs: int | None) -> str:
    described = {
        name: {
            "figures": {label: figure._asdict() for label, figure in figures.items()},
            "targets": [
                target._asdict() | {"value": value, "met": value <= target.limit}
                for target, value in targets.items()
            ],
            "ratios": ratios,
        }
        for name, (figures, targets, ratios) in results.items()
    }
    header = {"schema_version": SCHEMA_VERSION, "runs": runs, "cores": os.cpu_count()}
    return json_document(header | {"parts": described})


if __name__ == "__main__":
    sys.exit(main())
