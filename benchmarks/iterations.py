"""How the iterations report scales, and what recording a try adds to a check.

    python benchmarks/iterations.py [--runs 5]

Exits 1 if a report over 100,000 tries takes more than 12 times as long as one over 10,000.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tiergate.config.load import default_config
from tiergate.git import sources
from tiergate.git.repository import Repository
from tiergate.iterations import auto
from tiergate.iterations.model import DAY, MINUTE, Outcome, Session, Try, now
from tiergate.iterations.tracker import Tracker
from tiergate.model import Decision, Verdict
from tiergate.report.iterations import render

SIZES = (10_000, 100_000)
MAX_RATIO = 12


def sessions(total_tries: int) -> Iterator[Session]:
    """Yield half a year of sessions of ten agents, with 1 to 7 tries each."""
    chance, today = random.Random(0), now()
    while total_tries:
        count = min(total_tries, chance.randint(1, 7))
        started = today - chance.randrange(DAY, 180 * DAY)
        results = [chance.random() < 0.5 for _ in range(count)]
        tries = tuple(
            Try(started + n * MINUTE, passed, () if passed else (f"R{chance.randint(1, 10)}",))
            for n, passed in enumerate(results)
        )
        yield Session(
            id=str(total_tries),
            agent=f"agent-{chance.randrange(10)}",
            started=started,
            updated=tries[-1].at,
            max_iterations=15,
            circuit_breaker=3,
            type=chance.choice(("bugfix", "feature", "refactor")),
            complexity=chance.choice(("low", "high")),
            outcome=Outcome.SUCCESS if results[-1] else chance.choice(list(Outcome)),
            tries=tries,
        )
        total_tries -= count


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def report_as_command(folder: Path) -> None:
    command = [sys.executable, "-m", "tiergate", "iterations", "report", "--format", "json"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def report_in_process(folder: Path) -> None:
    render(Tracker(folder).report(), "json")


def seconds_to_record(folder: Path, content: int) -> float:
    (folder / "notes.txt").write_text(str(content))
    subprocess.run(["git", "add", "notes.txt"], cwd=folder, check=True)
    with Repository.discover(folder) as repository:
        change, config = sources.staged(repository), default_config()
        return seconds(partial(auto.record, change, config, Verdict(Decision.PASS), agent="timed"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = range(parser.parse_args().runs)
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(size)) for size in SIZES]
        for folder, size in zip(folders, SIZES, strict=True):
            subprocess.run(["git", "init", "-q", folder], check=True)
            Tracker(folder).merge(sessions(size))
        ratios = []
        for report in (report_as_command, report_in_process):
            # The sizes take turns, so that a busy machine slows both alike.
            rounds = [[seconds(partial(report, folder)) for folder in folders] for _ in runs]
            small, large = map(statistics.median, zip(*rounds, strict=True))
            ratios.append(large / small)
            print(f"{report.__name__}: {small:.3f} s and {large:.3f} s, ratio {ratios[-1]:.1f}")
        recording = statistics.median(seconds_to_record(folders[-1], run) for run in runs)
        megabytes = (folders[-1] / ".git/tiergate/iterations.db").stat().st_size / 1e6
        print(f"recording a try in the larger store ({megabytes:.1f} MB): {recording * 1e3:.1f} ms")
    return int(ratios[0] > MAX_RATIO)


if __name__ == "__main__":
    raise SystemExit(main())
