"""Time tiergate beside jscpd on Django and fallow on hono, and see how it scales.

Run it from the root of tiergate's checkout, on an idle machine:

    python -m benchmarks.speed --django ../django --hono ../hono --jscpd jscpd --fallow fallow
    python -m benchmarks.speed --django ../django --only big-change --only blocks

The checkouts are only read. A time is the median of whole processes, each on new content, after
one round that is not timed. Memory is the peak over all rounds; in the first it is summed over a
tool's processes. A tool that does not show that it did the work stops the run. Exits 1 if a target
is missed.
"""

import argparse
import os
import shutil
import statistics
import sys
import sysconfig
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed import parts
from benchmarks.speed.measure import BenchmarkError, Sample, measure
from tiergate.cli.output import progress_bar
from tiergate.errors import TiergateError
from tiergate.report.escape import json_document
from tiergate.report.tables import text_table

SCHEMA_VERSION = 1
_CHECKOUTS = ("django", "hono")


class Target(NamedTuple):
    figure: str
    against: str | None  # None for a limit on the figure's memory, in megabytes
    limit: float


class Part(NamedTuple):
    steps: Callable[[parts.Setup], Iterator[parts.Step]]
    needs: tuple[str, ...]
    targets: tuple[Target, ...]


PARTS = {
    "django": Part(
        parts.django,
        ("django", "jscpd"),
        (
            Target("django warm", "jscpd warm", 0.15),
            Target("django cold", "jscpd cold", 0.6),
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
    "replay": Part(
        parts.replay, ("hono", "fallow"), (Target("hono replay cold", "fallow warm", 20),)
    ),
}


class Figure(NamedTuple):
    seconds: float
    fastest: float
    slowest: float
    megabytes: float


class Result(NamedTuple):
    figures: Mapping[str, Figure]
    targets: Mapping[Target, float]


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    chosen = {name: PARTS[name] for name in arguments.only or PARTS}
    needs = {"tiergate", *(need for part in chosen.values() for need in part.needs)}
    results: dict[str, Result] = {}
    try:
        paths = {need: _located(need, getattr(arguments, need)) for need in sorted(needs)}
        with tempfile.TemporaryDirectory(prefix="tiergate-speed-") as scratch:
            setup = parts.Setup(Path(scratch), **paths)
            for name in chosen:
                results[name] = _run(name, setup, arguments.runs)
                # Shown at once, so that a later part that fails or is stopped loses nothing.
                table = _text(name, results[name], arguments.runs)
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
    parser.add_argument("--jscpd", metavar="PROGRAM", help="jscpd 5.4.3")
    parser.add_argument("--fallow", metavar="PROGRAM", help="fallow 3.54.0")
    parser.add_argument("--tiergate", metavar="PROGRAM", default=installed)
    parser.add_argument("--only", action="append", choices=PARTS, help="can be repeated")
    parser.add_argument("--runs", type=int, default=5, help="timed rounds (default: 5)")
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
    figures = {figure: _figure(taken) for figure, taken in samples.items()}
    return Result(figures, {target: _value(target, figures) for target in PARTS[name].targets})


def _figure(samples: Sequence[Sample]) -> Figure:
    times = [sample.seconds for sample in samples[1:]]
    memory = max(sample.megabytes for sample in samples)
    return Figure(statistics.median(times), min(times), max(times), memory)


def _value(target: Target, figures: Mapping[str, Figure]) -> float:
    figure = figures[target.figure]
    return figure.seconds / figures[target.against].seconds if target.against else figure.megabytes


def _text(name: str, result: Result, runs: int) -> str:
    header = name, f"Seconds (median of {runs})", "Range", "MB"
    rows = [
        (label, f"{f.seconds:.3f}", f"{f.fastest:.3f}-{f.slowest:.3f}", f"{f.megabytes:.0f}")
        for label, f in result.figures.items()
    ]
    lines = text_table([header, *rows], right=(1, 2, 3))
    for (figure, against, limit), value in result.targets.items():
        measured = f"/ {against} = {value:.3f}" if against else f"uses {value:.0f} MB"
        verdict = "met" if value <= limit else "MISSED"
        lines.append(f"  {figure} {measured}, at most {limit:g}: {verdict}")
    return "\n".join(lines)


def _json(results: Mapping[str, Result], runs: int) -> str:
    described = {
        name: {
            "figures": {label: figure._asdict() for label, figure in figures.items()},
            "targets": [
                target._asdict() | {"value": value, "met": value <= target.limit}
                for target, value in targets.items()
            ],
        }
        for name, (figures, targets) in results.items()
    }
    header = {"schema_version": SCHEMA_VERSION, "runs": runs, "cores": os.cpu_count()}
    return json_document(header | {"parts": described})


if __name__ == "__main__":
    sys.exit(main())
