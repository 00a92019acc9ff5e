"""The wall time and the peak memory of a whole process."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

_SAMPLE_SECONDS = 0.05
_BYTES_PER_MAXRSS = 1 if sys.platform == "darwin" else 1024
# A process inherits its parent's peak memory, so a small one of our own starts it and times it.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as file:
    print(time.perf_counter() - start, usage.ru_maxrss, usage.ru_utime + usage.ru_stime, file=file)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class BenchmarkError(Exception):
    """A figure could not be taken honestly."""


class Command(NamedTuple):
    words: Sequence[str]
    did_the_work: Callable[[str], bool]  # given all that it printed


class Sample(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float
    process_megabytes: float = 0  # of its largest process


def measure(
    command: Command, folder: Path, environ: Mapping[str, str], *, watch_memory: bool = False
) -> Sample:
    """Run a command. Memory is that of its largest process.

    `watch_memory` also sums the memory of all its processes while they run, which slows them.
    """
    with tempfile.TemporaryDirectory() as notes:
        usage, output = Path(notes, "usage"), Path(notes, "output")
        with output.open("wb") as sink:
            launcher = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _LAUNCHER, usage, *command.words],
                cwd=folder,
                env=environ,
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
                process_group=0,
            )
        summed_bytes = _wait(launcher, watch_memory)
        printed = output.read_text(errors="replace")
        if launcher.returncode not in (0, 1) or not command.did_the_work(printed):
            raise BenchmarkError(
                f"`{' '.join(command.words)}` exited {launcher.returncode} "
                f"without doing the work. It ended:\n{printed[-1500:]}"
            )
        seconds, largest, cpu_seconds = map(float, usage.read_text().split())
    largest *= _BYTES_PER_MAXRSS
    return Sample(seconds, max(summed_bytes, largest) / 1e6, cpu_seconds, largest / 1e6)


def _wait(launcher: subprocess.Popen[bytes], watch_memory: bool) -> int:
    peak = 0
    try:
        while watch_memory and launcher.poll() is None:
            peak = max(peak, _bytes_in_group(launcher.pid))
            time.sleep(_SAMPLE_SECONDS)
        launcher.wait()
    except KeyboardInterrupt:
        os.killpg(launcher.pid, signal.SIGKILL)  # in a group of its own, it gets no Ctrl-C
        raise
    return peak


def _bytes_in_group(leader: int) -> int:
    """Sum the proportional set sizes, so that shared pages count once. Zero without /proc."""
    total = 0
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):  # it has just ended
            if int(process.name) != leader and os.getpgid(int(process.name)) == leader:
                sizes = (process / "smaps_rollup").read_text()
                total += 1024 * int(sizes.split("\nPss:")[1].split()[0])
    return total
