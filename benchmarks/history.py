"""`tiergate history` beside `git log -p -U0` on the same commits, whole process.

    python benchmarks/history.py REPOSITORY [-n 3000] [--runs 5] [--dense]

--dense first copies the history with one author who commits every five minutes, so that every
diff has to be read. Exits 1 if tiergate takes over twice git's time, or 200 MB.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from typing import NamedTuple

MAX_RATIO = 2
MAX_MEGABYTES = 200


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # with the processes that it started
    megabytes: float  # of the largest of them


def cost_of(command: list[str], folder: Path, scratch: Path) -> Cost:
    # An installed package has its bytecode; a checkout may be set never to write any.
    environ = {**os.environ, "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    environ.pop("PYTHONDONTWRITEBYTECODE", None)
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, env=environ, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    megabytes = usage.ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)


def git(folder: Path, *arguments: str, stdin: bytes | None = None) -> bytes:
    return subprocess.check_output(["git", *arguments], cwd=folder, input=stdin)


def dense_copy(source: Path, copy: Path) -> Path:
    git(source, "clone", "-q", "--shared", "--bare", ".", str(copy))
    stream = git(copy, "fast-export", "--no-data", "--reencode=yes", "HEAD")
    clock = count(1_700_000_000, 300)
    stream = re.sub(
        rb"(?m)^author .*> \d+ [+-]\d+(?=\ncommitter )",
        lambda _: b"author one <one@example.com> %d +0000" % next(clock),
        stream,
    )
    git(copy, "fast-import", "--quiet", "--force", stdin=stream)
    return copy


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("repository", type=Path)
    parser.add_argument("-n", type=int, default=3000)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--dense", action="store_true")
    arguments = parser.parse_args()
    commands = (
        ["git", "log", "-p", "-U0", "--no-merges", f"-n{arguments.n}"],
        [sys.executable, "-m", "tiergate", "history", f"-n{arguments.n}", "--format=json"],
    )
    with tempfile.TemporaryDirectory() as name:
        scratch, folder = Path(name), arguments.repository
        if arguments.dense:
            folder = dense_copy(folder, scratch / "dense")
        total = int(git(folder, "rev-list", "--count", "--no-merges", f"-n{arguments.n}", "HEAD"))
        _warm_up, *rounds = (
            [cost_of(command, folder, scratch) for command in commands]
            for _ in range(arguments.runs + 1)
        )
    peer, ours = (
        Cost(*map(statistics.median, zip(*costs, strict=True)))
        for costs in zip(*rounds, strict=True)
    )
    print(f"{total} commits, median of {arguments.runs} runs")
    for label, (seconds, cpu, megabytes) in (("git log", peer), ("tiergate", ours)):
        print(f"{label:9} {seconds:5.2f} s  {cpu:5.2f} s CPU  {megabytes:4.0f} MB")
    ratio = ours.seconds / peer.seconds
    print(f"{'ratio':9} {ratio:5.2f}    {ours.cpu_seconds / peer.cpu_seconds:5.2f}")
    return int(ratio > MAX_RATIO or ours.megabytes > MAX_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
