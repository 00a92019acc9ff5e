"""Commits each plant to a scratch clone, and asks the gate."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from benchmarks.recall import cycles, twins, violations
from benchmarks.recall.corpus import Corpus, Plant
from benchmarks.recall.source import SourceFile
from tiergate.gate.judge import judge
from tiergate.git import sources
from tiergate.git.throwaway import Throwaway
from tiergate.model import Decision, Effect, Verdict


class Kind(NamedTuple):
    plants: Callable[[Corpus, Random], Iterator[Plant]]
    rule: str | None = None  # None for an innocent twin


KINDS = {
    "copy": Kind(violations.copy, "R6"),
    "copy-renamed": Kind(violations.copy_renamed, "R6"),
    "copy-relaid": Kind(violations.copy_relaid, "R6"),
    "grow": Kind(violations.grow, "R7"),
    "cycle": Kind(cycles.cycle, "R8"),
    "threshold": Kind(violations.threshold, "R9"),
    "source-text-test": Kind(violations.source_text_test, "R10"),
    "ungated-delete": Kind(violations.ungated_delete, "R1"),
    "move": Kind(twins.move),
    "rename": Kind(twins.rename),
    "reformat": Kind(twins.reformat),
    "edit-both-copies": Kind(twins.edit_both_copies),
}


class Trial(NamedTuple):
    language: str
    kind: str
    plant: Plant
    commit: str
    verdict: Verdict

    @property
    def is_innocent(self) -> bool:
        return KINDS[self.kind].rule is None

    @property
    def is_right(self) -> bool:
        """A violation must be found by its own rule, in a planted file. A twin must get through."""
        if self.is_innocent:
            return self.verdict.decision is not Decision.REJECT
        is_tolerated = (self.language, self.kind) == ("rust", "cycle")
        wanted = KINDS[self.kind].rule, Effect.NOTE if is_tolerated else Effect.VIOLATED
        return any(
            (finding.code, finding.effect) == wanted
            and finding.path in self.plant.files
            and not (finding.borderline and self.kind == "grow")
            for finding in self.verdict.findings
        )

    @property
    def is_false_alarm(self) -> bool:
        """Say whether a twin was held to violate a rule, even if it was not rejected."""
        return self.is_innocent and any(f.effect is Effect.VIOLATED for f in self.verdict.findings)


def choose_plants(corpus: Corpus, kind: str, count: int, seed: int) -> list[Plant]:
    """Each kind has its own random numbers, so running it alone gives the same plants."""
    plants = KINDS[kind].plants(corpus, Random(f"{seed} {kind}"))
    return list(islice(filter(_is_valid, plants), count))


def judge_plant(scratch: Throwaway, base: str, corpus: Corpus, plant: Plant) -> tuple[str, Verdict]:
    parent = scratch.commit(plant.setup, base, "Prepare the plant") if plant.setup else base
    commit = scratch.commit(plant.files, parent, plant.about)
    return commit, judge(sources.commit(scratch.repository, commit), corpus.config)


def _is_valid(plant: Plant) -> bool:
    files = [*plant.setup.items(), *plant.files.items()]
    return all(raw is None or SourceFile(path, raw).is_valid for path, raw in files)
