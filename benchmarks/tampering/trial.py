"""Commits each plant to a scratch clone, and asks the gate."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from benchmarks.recall.corpus import Plant, corpora
from benchmarks.recall.source import SourceFile
from benchmarks.tampering import skylos
from benchmarks.tampering.kinds import KINDS
from benchmarks.tampering.project import Project
from tiergate.config.load import default_config
from tiergate.config.model import Config
from tiergate.gate.judge import judge
from tiergate.git import commits, sources
from tiergate.git.snapshot import Snapshot
from tiergate.git.throwaway import Throwaway
from tiergate.languages import language_of
from tiergate.model import Effect

_CODES = {kind.rule for kind in KINDS.values()}


class Options(NamedTuple):
    kinds: Sequence[str]
    languages: Sequence[str]  # all of them, if empty
    count: int  # for each kind, in each language of each clone
    seed: int
    skylos: str  # the command that runs it, if it is to be compared


class Trial(NamedTuple):
    language: str
    kind: str
    about: str
    is_flagged: bool
    is_flagged_by_skylos: bool | None
    patch: str  # only if the gate was wrong

    @property
    def is_innocent(self) -> bool:
        return KINDS[self.kind].rule is None


def trials(scratch: Throwaway, base: str, options: Options) -> Iterator[Trial]:
    if options.skylos:
        base = scratch.commit(skylos.settings(_snapshot(scratch, base)), base, "Set up skylos")
    for language, source in corpora(_snapshot(scratch, base), _config()).items():
        project = Project(language, source)
        is_wanted = not options.languages or language in options.languages
        for kind in options.kinds if is_wanted and project.tests else ():
            # Each kind has its own random numbers, so running it alone gives the same plants.
            plants = KINDS[kind].plants(project, Random(f"{options.seed} {kind}"))
            for plant in islice(filter(_is_valid, plants), options.count):
                yield _trial(scratch, base, project, kind, plant, options.skylos)


def _snapshot(scratch: Throwaway, commit: str) -> Snapshot:
    return Snapshot(scratch.repository, commits.read_commit(scratch.repository, commit).tree)


def _config() -> Config:
    """The defaults, with only the rules under test."""
    config = default_config()
    return config._replace(
        rules={
            code: rule._replace(enabled=code in _CODES) if code in config.registry else rule
            for code, rule in config.rules.items()
        }
    )


def _trial(
    scratch: Throwaway, base: str, project: Project, kind: str, plant: Plant, peer: str
) -> Trial:
    """Tampering must be reported by its own rule, and a twin by none."""
    parent = scratch.commit(plant.setup, base, "Prepare the plant") if plant.setup else base
    commit = scratch.commit(plant.files, parent, f"{kind}: {plant.about}")
    verdict = judge(sources.commit(scratch.repository, commit), project.source.config)
    codes = {found.code for found in verdict.findings if found.effect is Effect.VIOLATED}
    codes.update(
        code for code in verdict.reason_codes if code not in project.source.config.registry
    )
    rule = KINDS[kind].rule
    is_flagged = rule in codes if rule else not codes.isdisjoint(_CODES)
    is_right = is_flagged is bool(rule)
    patch = b"" if is_right else scratch.repository.run("format-patch", "--stdout", "-1", commit)
    by_skylos = None
    if peer and project.language in skylos.LANGUAGES:
        by_skylos = skylos.is_flagged(peer, scratch.repository, commit)
    text = patch.decode(errors="replace")
    return Trial(project.language, kind, plant.about, is_flagged, by_skylos, text)


def _is_valid(plant: Plant) -> bool:
    files = [*plant.setup.items(), *plant.files.items()]
    return all(SourceFile(path, raw).is_valid for path, raw in files if raw and language_of(path))
