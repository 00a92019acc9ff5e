"""What a part of the benchmark reports."""

import statistics
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from benchmarks.speed.measure import Sample


class Target(NamedTuple):
    figure: str
    against: str | None  # None for a limit on the figure's memory, in megabytes
    limit: float
    per_process: bool = False  # the limit on memory is for the largest process


class Figure(NamedTuple):
    seconds: float
    fastest: float
    slowest: float
    megabytes: float
    cpu_seconds: float
    process_megabytes: float = 0


class Result(NamedTuple):
    figures: Mapping[str, Figure]
    targets: Mapping[Target, float]
    ratios: Mapping[str, float] = {}  # those that have no target


def figure_of(samples: Sequence[Sample]) -> Figure:
    """The median times, and the peak memory."""
    times, memory, cpu_times, per_process = zip(*samples, strict=True)
    median = statistics.median
    return Figure(
        median(times), min(times), max(times), max(memory), median(cpu_times), max(per_process)
    )
