"""The settings that a change is judged by."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from tiergate.config.history import HistorySettings
from tiergate.config.iterations import IterationSettings
from tiergate.model import Role

CONFIG_FILE = ".tiergate.yaml"
Profile = Literal["default", "strict"]


class Rule(NamedTuple):
    """A rule or hard stop from `rules/`, with the user's overrides applied."""

    code: str
    title: str
    tier: int
    enabled: bool
    thresholds: Mapping[str, float]
    weights: Mapping[str, int]  # "violated", "improved"; R1 also has "critical"
    what: str
    why: str
    fix: str
    tradeoff: str
    questions: tuple[str, ...]
    settled_by: str


class Forbidden(NamedTuple):
    """Files that match the glob `importer` may not import files that match `imported`."""

    importer: str
    imported: str
    reason: str = ""


class Config(NamedTuple):
    """The defaults, with the overrides of `.tiergate.yaml` applied."""

    rules: Mapping[str, Rule]
    evidence: Mapping[str, float]  # "E1" to "E6": the size of change that counts, above zero
    profile: Profile = "default"
    roles: Mapping[Role, tuple[str, ...]] = {}  # globs
    exclude: tuple[str, ...] = ()  # globs
    layers: tuple[tuple[str, ...], ...] = ()  # globs per layer, highest first
    forbidden: tuple[Forbidden, ...] = ()
    history: HistorySettings = HistorySettings()
    iterations: IterationSettings = IterationSettings()
    file: str = CONFIG_FILE  # where a change would edit it, from the repository's root

    @property
    def strict(self) -> bool:
        return self.profile == "strict"
