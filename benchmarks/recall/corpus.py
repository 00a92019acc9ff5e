"""The source files of one language in a repository, and what can be planted in them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeVar

from benchmarks.recall.source import Function, SourceFile
from tiergate.config.model import Config
from tiergate.config.roles import Roles
from tiergate.git.snapshot import Snapshot
from tiergate.languages import language_of
from tiergate.languages.headers import is_generated
from tiergate.limits import MAX_SOURCE_BYTES
from tiergate.model import Role

Item = TypeVar("Item")

# R6 does not count lines that only hand a name on.
_FORWARDED_NAME = re.compile(rb"(?m)^\s*(?:\w+ ?[=:] ?)?\w+,$")


class Plant(NamedTuple):
    about: str
    files: Mapping[str, bytes | None]  # the change to judge; None deletes a file
    setup: Mapping[str, bytes] = {}  # committed before it, and not judged


class Corpus:
    def __init__(self, snapshot: Snapshot, config: Config, paths: list[str]) -> None:
        self.snapshot, self.config, self.paths = snapshot, config, paths

    @cached_property
    def files(self) -> dict[str, SourceFile]:
        """The files that are plain to edit: valid, written by people, in UTF-8 with LF."""
        contents = ((path, self.snapshot.read(path) or b"") for path in self.paths)
        files = (SourceFile(path, raw) for path, raw in contents if _is_plain(path, raw))
        return {file.path: file for file in files if file.is_valid}

    @cached_property
    def functions(self) -> list[Function]:
        return [function for file in self.files.values() for function in file.functions]

    def long_functions(self, random: Random) -> Iterator[Function]:
        """Yield the functions whose bodies alone are too long to copy."""
        limit = self.config.rules["R6"].thresholds["max_lines"]
        for function in shuffled(self.functions, random):
            forwarded = len(_FORWARDED_NAME.findall(function.body.text or b""))
            if function.physical_lines > limit and function.sure_lines() - forwarded > limit:
                yield function

    def neighbour_for(self, function: Function, random: Random) -> Function | None:
        """Choose a function of another file, beside which this one can stand under its name."""
        name = function.name.text or b""
        hosts = [other for other in self.functions if function.fits_beside(other)]
        return next((host for host in shuffled(hosts, random) if name not in host.file.raw), None)


def corpora(snapshot: Snapshot, config: Config) -> dict[str, Corpus]:
    roles = Roles(config, snapshot)
    paths = defaultdict(list)
    for path, _ in snapshot.files():
        language = language_of(path)
        if language and roles.of(path) is Role.SOURCE:
            paths[language.name].append(path)
    return {name: Corpus(snapshot, config, paths[name]) for name in sorted(paths)}


def shuffled(items: Iterable[Item], random: Random) -> list[Item]:
    order = list(items)
    random.shuffle(order)
    return order


def _is_plain(path: str, raw: bytes) -> bool:
    return (
        len(raw) < MAX_SOURCE_BYTES // 2  # which leaves room for the plant
        and raw.endswith(b"\n")
        and b"\r" not in raw
        and b"tiergate:" not in raw  # a waiver could cover the plant
        and raw.decode(errors="ignore").encode() == raw
        and not is_generated(raw)
        and not path.endswith(".d.ts")
    )
