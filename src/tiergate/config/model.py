"""The settings that a change is judged by."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from tiergate.config.agents import AgentMarks
from tiergate.config.globs import matches
from tiergate.config.history import HistorySettings
from tiergate.config.iterations import IterationSettings
from tiergate.model import Role, Severity
from tiergate.registry import RULES, Registration

CONFIG_FILE = ".tiergate.yaml"
CONFIG_VERSION = 1
HARD_STOPS, STRUCTURE, MAINTAINABILITY, PRINCIPLES = 1, 2, 3, 4  # the tiers
Profile = Literal["default", "strict"]
_BUILT_IN = {rule.code: rule for rule in RULES}


class Rule(NamedTuple):
    """A rule or hard stop from `rules/`, with the user's settings applied."""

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
    severity: Severity = ""


class Forbidden(NamedTuple):
    """Files that match the glob `importer` may not import files that match `imported`."""

    importer: str
    imported: str
    reason: str = ""


class Override(NamedTuple):
    """Settings that hold only for the files that match `paths`."""

    paths: tuple[str, ...]
    rules: Mapping[str, Rule]  # only those that it names, each on top of the top-level settings


class CustomRule(NamedTuple):
    """What a team's own rule looks for, and where. Its texts and severity are in its `Rule`."""

    id: str
    languages: tuple[str, ...]
    query: Mapping[str, Any]  # ast-grep's `rule`, with its `constraints` and `utils`
    line: int  # of the query in the config
    pattern_lines: Mapping[str, int]  # of each pattern in the query
    paths: tuple[str, ...] = ()  # globs; none stands for every path
    roles: tuple[str, ...] = ()  # none stands for source, and what `paths` names
    invalid: tuple[str, ...] = ()  # examples that it must match
    valid: tuple[str, ...] = ()  # examples that it must not match
    config_name: str = CONFIG_FILE


class Config(NamedTuple):
    """The defaults, with the settings of `.tiergate.yaml` applied."""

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
    overrides: tuple[Override, ...] = ()
    registry: Mapping[str, Registration] = _BUILT_IN
    custom: Mapping[str, CustomRule] = {}
    agents: Mapping[str, AgentMarks] = {}  # besides those that are known
    not_judged: Literal["note", "review"] = "note"

    def rule_at(self, code: str, path: str) -> Rule:
        """Return a rule's settings for a file. The last override that matches wins."""
        for override in reversed(self.overrides):
            if code in override.rules and matches(path, override.paths):
                return override.rules[code]
        return self.rules[code]

    def is_enabled_anywhere(self, code: str) -> bool:
        tables = (self.rules, *(override.rules for override in self.overrides))
        return any(code in rules and rules[code].enabled for rules in tables)

    @property
    def strict(self) -> bool:
        return self.profile == "strict"
