"""Real histories, each against one run of jscpd over the whole of its newest checkout."""

import math
import re
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.changes import DJANGO
from benchmarks.speed.clone import Scratch
from benchmarks.speed.measure import Command, Sample, measure
from benchmarks.speed.parts import Setup, check_commit, judged, replay_of
from benchmarks.speed.results import Figure, Result, Target, figure_of
from tiergate.cli.output import progress_bar

COMMITS = 100
REPLAYED = 120
ORDINARY_LINES = 2000  # A commit that changes more is in the median, but has no limit of its own.
_COMMITS_PER_PEER_RUN = 10
_ROUNDS = 3  # of a replay or a first commit, since one run can be off by a third
_WORST_SHOWN = 3


class TimedCommit(NamedTuple):
    label: str
    lines: int
    sample: Sample
    ratio: float


def commits(setup: Setup, clones: Sequence[Path], count: int | None) -> Result:
    """Judge each commit after the one before it, so that the cache is as a hook finds it."""
    figures: dict[str, Figure] = {}
    ratios: dict[str, float] = {}
    timed: list[TimedCommit] = []
    for original in clones:
        name = original.name
        peer, own = _time_commits(setup, original, count or COMMITS)
        timed += own
        figures[f"{name} jscpd"] = peer
        figures[f"{name}, {len(own)} commits"] = figure_of([commit.sample for commit in own])
        figures |= {commit.label: figure_of([commit.sample]) for commit in _worst(own)}
        ratios[f"{name} median / jscpd"] = statistics.median(commit.ratio for commit in own)
        ratios[f"{name} 95th percentile / jscpd"] = percentile([c.ratio for c in own], 95)
    ratios["95th percentile of all / jscpd"] = percentile([c.ratio for c in timed], 95)
    seconds = [commit.sample.seconds for commit in timed]
    ratios["95th percentile of all, in seconds"] = percentile(seconds, 95)
    figures["all commits"] = figure_of([commit.sample for commit in timed])
    targets = {Target("median of all", "jscpd", 0.3): statistics.median(c.ratio for c in timed)}
    if ordinary := [commit for commit in timed if commit.lines < ORDINARY_LINES]:
        largest = max(ordinary, key=lambda commit: commit.sample.megabytes)
        targets |= {Target(commit.label, "jscpd", 3): commit.ratio for commit in _worst(timed)}
        targets[Target(largest.label, None, 200)] = largest.sample.megabytes
    return Result(figures, targets, ratios)


def replay(setup: Setup, clones: Sequence[Path], count: int | None) -> Result:
    figures: dict[str, Figure] = {}
    targets: dict[Target, float] = {}
    for original in clones:
        clone = setup.clone_of(original)
        number = len(_last_commits(clone, count or REPLAYED))
        peers, replays = [_jscpd(setup, clone)], []
        for _ in range(_ROUNDS):
            clone.clear_tiergate_cache()
            replays.append(_sample(clone, replay_of(setup, "HEAD", number)))
            peers += (_jscpd(setup, clone) for _ in range(2))
        peer, own = figure_of(peers), figure_of(replays)
        label = f"{original.name} replay -n {number}, cold"
        figures |= {f"{original.name} jscpd": peer, label: own}
        targets[Target(label, "jscpd", 30)] = own.seconds / peer.seconds
        targets[Target(label, None, 400)] = own.megabytes
    return Result(figures, targets)


def first_commit(setup: Setup, clones: Sequence[Path], count: int | None) -> Result:
    """Judge all the files of each newest commit as if they were new."""
    figures: dict[str, Figure] = {}
    targets: dict[Target, float] = {}
    for original in clones:
        clone = setup.clone_of(original)
        root = clone.git("commit-tree", "-m", "Start", "HEAD^{tree}")
        indexes, checks = [], []
        for _ in range(_ROUNDS):
            clone.clear_tiergate_cache()
            indexes.append(_build_index(setup, clone, "HEAD"))
            clone.clear_tiergate_cache()
            checks.append(_sample(clone, check_commit(setup, root)))
        index, own = figure_of(indexes), figure_of(checks)
        label = f"{original.name} first commit"
        figures |= {f"{original.name} cold index": index, label: own}
        targets[Target(label, "cold index", 5)] = own.seconds / index.seconds
        targets[Target(label, None, 500)] = own.megabytes
    return Result(figures, targets)


def percentile(values: Sequence[float], rank: int) -> float:
    """The least of the values that `rank` percent of them do not exceed."""
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


def _time_commits(setup: Setup, original: Path, count: int) -> tuple[Figure, list[TimedCommit]]:
    clone = setup.clone_of(original)
    shas = _last_commits(clone, count)
    _build_index(setup, clone, f"{shas[0]}~")
    _jscpd(setup, clone)  # Not timed, since it is the first to read the files.
    progress = progress_bar(original.name)
    peer_samples, samples = [], []
    for number, sha in enumerate(shas):
        if number % _COMMITS_PER_PEER_RUN == 0:
            peer_samples.append(_jscpd(setup, clone))
        samples.append(_sample(clone, check_commit(setup, sha)))
        progress(number + 1, len(shas))
    peer = figure_of([*peer_samples, _jscpd(setup, clone)])
    timed = []
    for sha, sample in zip(shas, samples, strict=True):
        counts = clone.git("diff", "--shortstat", f"{sha}~", sha)
        lines = sum(map(int, re.findall(r"(\d+) (?:insertion|deletion)", counts)))
        label = f"{original.name} {sha[:9]}, {lines} lines"
        timed.append(TimedCommit(label, lines, sample, sample.seconds / peer.seconds))
    return peer, timed


def _worst(timed: Sequence[TimedCommit]) -> list[TimedCommit]:
    ordinary = (commit for commit in timed if commit.lines < ORDINARY_LINES)
    return sorted(ordinary, key=lambda commit: -commit.ratio)[:_WORST_SHOWN]


def _last_commits(clone: Scratch, count: int) -> list[str]:
    """Oldest first. The root is left to `first_commit`."""
    flags = "--first-parent", "--min-parents=1", "--reverse", f"-n{count}"
    return clone.git("rev-list", *flags, "HEAD").split()


def _build_index(setup: Setup, clone: Scratch, ref: str) -> Sample:
    """Judge one new function, whose search for copies has to index the commit below it."""
    # A project may mark all but its own language as vendored.
    as_source = {"summaries/.gitattributes": "* -linguist-vendored\n"}
    below = clone.commit(as_source, clone.git("rev-parse", ref))
    files = DJANGO.changed({"summaries/totals.py": ""}, setup.new_run())
    words = f"check --commit {clone.commit(files, below)} --format json"
    return _sample(clone, setup.command("tiergate", words, lambda printed: judged(printed, 1)))


def _jscpd(setup: Setup, clone: Scratch) -> Sample:
    command = setup.command("jscpd", "-l 20 --no-colors .", lambda printed: "Total:" in printed)
    return _sample(clone, command)


def _sample(clone: Scratch, command: Command) -> Sample:
    return measure(command, clone.root, clone.environ)
