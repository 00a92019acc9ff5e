"""What is measured. In each round the content is new, and the tools take turns."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.speed.changes import DJANGO, HONO, identical_blocks
from benchmarks.speed.clone import Clone, Scratch
from benchmarks.speed.inputs import INPUTS
from benchmarks.speed.measure import Command

FILES = 4
SCALE = 10
BLOCKS = 400
REPLAYED = 400


class Step(NamedTuple):
    """A command to time, in a clone that is ready for it."""

    figure: str
    clone: Scratch
    command: Command


class Setup:
    """The tools, and clones that are made when first needed."""

    def __init__(self, scratch: Path, **paths: Path) -> None:
        self._scratch, self._paths = scratch, paths
        self._runs = count(1)

    @cached_property
    def django(self) -> Clone:
        return Clone(self._paths["django"], self._scratch / "django", DJANGO)

    @cached_property
    def hono(self) -> Clone:
        return Clone(self._paths["hono"], self._scratch / "hono", HONO)

    @cached_property
    def tenfold(self) -> Clone:
        clone = Clone(self._paths["django"], self._scratch / "tenfold", DJANGO)
        clone.multiply(SCALE)
        return clone

    @cached_property
    def empty(self) -> Scratch:
        return Scratch(self._scratch / "empty")

    def clone_of(self, original: Path) -> Scratch:
        return Scratch(self._scratch / f"clone{self.new_run()}", original)

    def command(self, tool: str, words: str, did_the_work: Callable[[str], bool]) -> Command:
        return Command([str(self._paths[tool]), *words.split()], did_the_work)

    def new_run(self) -> int:
        return next(self._runs)


def django(setup: Setup) -> Iterator[Step]:
    clone = setup.django
    yield from _cold_and_warm(setup, clone, "django")
    flags = "-f python -l 20 --fail-on-new-clones --no-colors"
    _stage_new(setup, clone)
    cold = setup.command("jscpd", f"{flags} --baseline-from-ref HEAD .", _scanned_all)
    yield Step("jscpd cold", clone, cold)
    _stage_new(setup, clone)
    # The first round, which is not timed, saves the baseline.
    warm = setup.command("jscpd", f"{flags} --changed .", _scanned_all)
    yield Step("jscpd warm", clone, warm)


def hono(setup: Setup) -> Iterator[Step]:
    yield from _cold_and_warm(setup, setup.hono, "hono")
    yield from _fallow(setup)


def big_repository(setup: Setup) -> Iterator[Step]:
    yield from _cold_and_warm(setup, setup.django, "django")
    yield from _cold_and_warm(setup, setup.tenfold, "tenfold repository")


def big_change(setup: Setup) -> Iterator[Step]:
    yield _check(setup, setup.django, "django warm")
    yield _check(setup, setup.django, "tenfold change warm", FILES * SCALE)


def blocks(setup: Setup) -> Iterator[Step]:
    def found_the_copies(printed: str) -> bool:
        return judged(printed, 1) and "R6" in _report(printed)["reason_codes"]

    for number in (BLOCKS, BLOCKS * SCALE):
        setup.django.stage({"django/blocks.py": identical_blocks(number, setup.new_run())})
        command = setup.command("tiergate", "check --format json", found_the_copies)
        yield Step(f"{number} blocks", setup.django, command)


def inputs(setup: Setup) -> Iterator[Step]:
    scratch = setup.empty
    base = scratch.commit({"README.md": "A project with nothing in it yet.\n"})
    for name, (write, size) in INPUTS.items():
        for number in (size, size * SCALE):
            scratch.clear_tiergate_cache()
            command = check_commit(setup, scratch.commit(write(number), base))
            yield Step(f"{number} {name}", scratch, command)


def check_commit(setup: Setup, commit: str) -> Command:
    words = f"check --commit {commit} --format json"
    return setup.command("tiergate", words, lambda printed: "decision" in _report(printed))


def replay_of(setup: Setup, commit: str, count: int) -> Command:
    def judged_all(printed: str) -> bool:
        commits = _report(printed).get("commits", ())
        return sum(bool(commit["decision"]) for commit in commits) == count

    return setup.command("tiergate", f"replay -n {count} {commit} --format json", judged_all)


def audit(setup: Setup) -> Iterator[Step]:
    """Nearly all of a cold check is the index, which a cold audit builds too."""

    def judged_all(printed: str) -> bool:
        files = _report(printed).get("files", ())
        return {file["path"] for file in files}.issuperset(clone.typical_files(FILES))

    clone = setup.django
    clone.clear_tiergate_cache()
    yield _check(setup, clone, "django cold")
    clone.clear_tiergate_cache()
    command = setup.command("tiergate", f"audit {clone.base} --format json", judged_all)
    yield Step("django audit cold", clone, command)


def replay(setup: Setup) -> Iterator[Step]:
    clone = setup.hono
    clone.clear_tiergate_cache()
    yield Step("hono replay cold", clone, replay_of(setup, clone.base, REPLAYED))
    yield from _fallow(setup)


def _cold_and_warm(setup: Setup, clone: Clone, name: str) -> Iterator[Step]:
    clone.clear_tiergate_cache()
    yield _check(setup, clone, f"{name} cold")
    yield _check(setup, clone, f"{name} warm")


def _check(setup: Setup, clone: Clone, figure: str, files: int = FILES) -> Step:
    _stage_new(setup, clone, files)
    command = setup.command("tiergate", "check --format json", lambda out: judged(out, files))
    return Step(figure, clone, command)


def _fallow(setup: Setup) -> Iterator[Step]:
    clone = setup.hono
    audit = setup.command(
        "fallow", "audit --base HEAD~1", lambda out: f"{FILES} changed files" in out
    )
    clone.clear_fallow_cache()
    for figure in ("fallow cold", "fallow warm"):
        _stage_new(setup, clone)
        clone.git("commit", "-q", "--no-verify", "-m", "Summarise records")
        yield Step(figure, clone, audit)


def _stage_new(setup: Setup, clone: Clone, files: int = FILES) -> None:
    clone.stage(clone.project.changed(clone.typical_files(files), setup.new_run()))


def _report(printed: str) -> dict[str, Any]:
    try:
        report: dict[str, Any] = json.loads(printed)
    except ValueError:
        return {}
    return report


def judged(printed: str, files: int) -> bool:
    report = _report(printed)
    return report.get("source_files") == files and not report["skipped"]


def _scanned_all(printed: str) -> bool:
    """Look in jscpd's table for a total of hundreds of files, not only the changed ones."""
    return re.search(r"Total:\W+\d{3,}", printed) is not None
