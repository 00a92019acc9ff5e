"""The keys `rules` and `overrides` of `.tiergate.yaml`."""

from collections.abc import Iterable, Mapping
from typing import Any

from tiergate.config.document import YamlValue
from tiergate.config.model import Override, Rule
from tiergate.config.shapes import (
    GLOBS,
    Choice,
    Flag,
    ListOf,
    Number,
    Schema,
    Section,
    Setting,
    Shorthand,
)

Given = Mapping[str, Any]  # the keys that a config sets, with their values

SEVERITIES = ("reject", "review", "note")
CUSTOM_ID = r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*"
_BY_TIER = "default"


class _OneWord:
    """`R7: off` or `R7: review`."""

    def read(self, node: YamlValue, name: str) -> Given:
        if node.value in SEVERITIES:
            return {"severity": node.value}
        return {"enabled": Flag().read(node, name)}

    def schema(self) -> Schema:
        return {"enum": [*Flag().schema()["enum"], *SEVERITIES]}


def rules_setting(rules: Iterable[Rule]) -> Setting:
    return Setting(
        _rules_section(rules, with_weights=True),
        "Per rule: `off`, a `severity` (reject, review or note), thresholds and weights. "
        "See `tiergate explain CODE`.",
    )


def overrides_setting(rules: Iterable[Rule]) -> Setting:
    settings = {
        "paths": Setting(GLOBS, "Globs of the files that these settings hold for."),
        "rules": Setting(_rules_section(rules, with_weights=False), "As in the top-level `rules`."),
    }
    return Setting(
        ListOf(Section(settings, required=("paths", "rules"))),
        "Settings of rules for some paths. Of those that name a rule, the last that matches wins.",
        example=[{"paths": ["web/**"], "rules": {"R7": {"severity": "review"}, "R9": False}}],
    )


def with_settings(rules: Mapping[str, Rule], given: Mapping[str, Given]) -> dict[str, Rule]:
    """Return the rules that `given` names, each changed as it says."""
    return {code: _changed(rules[code], **settings) for code, settings in given.items()}


def build_override(rules: Mapping[str, Rule], given: Given) -> Override:
    return Override(given["paths"], with_settings(rules, given["rules"]))


def _changed(
    rule: Rule,
    enabled: bool = True,
    severity: Any = None,
    weights: Mapping[str, int] | None = None,
    **thresholds: float,
) -> Rule:
    return rule._replace(
        enabled=enabled,
        severity="" if severity == _BY_TIER else severity or rule.severity,
        weights={**rule.weights, **(weights or {})},
        thresholds={**rule.thresholds, **thresholds},
    )


def _rules_section(rules: Iterable[Rule], *, with_weights: bool) -> Section:
    settings = {rule.code: _rule_setting(rule, with_weights) for rule in rules}
    a_custom_id = (
        rf"^(?!(R|HS)[0-9]+$|COST$){CUSTOM_ID}$"  # A schema cannot know which are defined.
    )
    return Section(settings, more={"patternProperties": {a_custom_id: {}}})


def _rule_setting(rule: Rule, with_weights: bool) -> Setting:
    settings = {
        name: Setting(Number(isinstance(value, int), minimum=1), default=value)
        for name, value in rule.thresholds.items()
    }
    settings["enabled"] = Setting(Flag(), default=True)
    settings["severity"] = Setting(
        Choice((*SEVERITIES, _BY_TIER)), "What a violation does. By default, the tiers decide."
    )
    if with_weights:  # M2 counts each rule once for the whole change, so no path has its own.
        weights = {name: Setting(Number(True), default=n) for name, n in rule.weights.items()}
        settings["weights"] = Setting(Section(weights), "Points that the rule adds to M2.")
    key, sample = next(iter(rule.thresholds.items()), ("severity", "review"))
    shape = Shorthand(
        Section(settings),
        _OneWord(),
        dict,
        f"For other settings, write `{rule.code}: {{{key}: {sample}}}`.",
    )
    return Setting(shape, rule.title, dict(rule.thresholds) or True)
