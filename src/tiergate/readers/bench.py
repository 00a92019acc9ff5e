"""Compares two runs of the same benchmarks."""

import os
import re
from collections.abc import Iterable, Iterator
from statistics import geometric_mean, median
from typing import NamedTuple

from tiergate.errors import InputError, UnreadableError
from tiergate.languages.manifests import Table, string, table, tables
from tiergate.readers.formats import parse_json
from tiergate.readers.reports import FilePath, amount, read_report

_FORMATS = (
    "the JSON of `pytest --benchmark-json` or `hyperfine --export-json`, "
    "or the output of `go test -bench`"
)
_SHORTEST_TIME = 1e-30


class _Run(NamedTuple):
    tool: str
    times: dict[str, float]  # by benchmark, in the tool's own unit


def run_time_change(before_path: FilePath, after_path: FilePath) -> float:
    """Return the change in percent, as the geometric mean over the benchmarks that both hold."""
    before, after = (read_report(path, _parse, _FORMATS) for path in (before_path, after_path))
    both = f"{os.fspath(before_path)} and {os.fspath(after_path)}"
    if before.tool != after.tool:
        raise InputError(f"{both} come from {before.tool} and {after.tool}. Use one tool for both.")
    pairs = [
        (time, after.times[name]) for name, time in before.times.items() if name in after.times
    ]
    if before.tool == "hyperfine" and len(before.times) == len(after.times) == 1:
        # The name is the command line, which differs when two builds are timed.
        pairs = list(zip(before.times.values(), after.times.values(), strict=True))
    if not pairs:
        raise InputError(f"{both} have no benchmark in common. Run the same ones, named alike.")
    # Rounded, or an exact -20% could miss its threshold by the error of a logarithm.
    return round(100 * (geometric_mean(new / old for old, new in pairs) - 1), 6)


def _parse(text: str) -> _Run:
    if not text.lstrip().startswith("{"):
        return _run("go test", _go_times(text))
    document = parse_json(text)
    if "benchmarks" in document:
        times = [
            _time(string(each.get("fullname") or each.get("name")), table(each, "stats"))
            for each in tables(document["benchmarks"])
        ]
        return _run("pytest-benchmark", times)
    results = tables(document.get("results"))
    for each in results:
        _refuse_failed_runs(each)
    return _run("hyperfine", [_time(string(each.get("command")), each) for each in results])


def _refuse_failed_runs(result: Table) -> None:
    """With --ignore-failure, hyperfine times a command that fails, which is usually quicker."""
    codes = result.get("exit_codes")
    for code in codes if isinstance(codes, list) else ():
        if code != 0:
            ending = "was killed" if code is None else f"exited with status {code}"
            command = string(result.get("command"))
            raise UnreadableError(f"{command!r} {ending}, so its time says nothing")


def _time(name: str, statistics: Table) -> tuple[str, float]:
    value = statistics.get("median", statistics.get("mean"))
    return name, amount(value, f"the time of {name!r}")


def _run(tool: str, times: Iterable[tuple[str, float]]) -> _Run:
    repeats: dict[str, list[float]] = {}
    for name, time in times:
        if time < _SHORTEST_TIME:
            raise UnreadableError(f"{name!r} took no time, so nothing can be compared with it")
        repeats.setdefault(name, []).append(time)
    if not repeats:
        raise UnreadableError("no benchmark results were found")
    return _Run(tool, {name: median(each) for name, each in repeats.items()})


def _go_times(text: str) -> list[tuple[str, float]]:
    if re.search(r"(?m)^(--- )?FAIL\b", text):
        raise UnreadableError("the run failed, so its times say nothing")
    times = list(_go_results(text))
    # Go ends every name with the number of cores, which may differ between the two machines.
    endings = {name.rpartition("-")[2] for name, _ in times}
    if len(endings) == 1 and endings.pop().isdigit():
        return [(name.rpartition("-")[0], time) for name, time in times]
    return times


def _go_results(text: str) -> Iterator[tuple[str, float]]:
    package = name = ""
    for number, line in enumerate(text.splitlines(), 1):
        words = line.split()
        if line.startswith("pkg:"):
            package = words[-1]
        elif re.match(r"\s*Benchmark", line):
            name = words[0]  # a benchmark that prints has its result on a later line
        if name and "ns/op" in words[2:]:
            time = words[words.index("ns/op", 2) - 1]
            yield f"{package} {name}", amount(time, f"the time on line {number}")
            name = ""
