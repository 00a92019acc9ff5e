"""Reads `rules/`: each rule's defaults and texts, the evidence and the metrics."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from tiergate.config.model import Config, Rule
from tiergate.data import data_path
from tiergate.registry import RULES

# Codes that a config can change, then those that only name a reason for a review.
RULE_CODES = tuple(rule.code for rule in RULES)
REASON_CODES = ("WAIVER", "CONFIG", "UNPARSED")
CODES = RULE_CODES + REASON_CODES


class Measure(NamedTuple):
    """One of the evidence E1-E6 or the metrics M1-M3."""

    code: str
    title: str
    what: str
    threshold: float = 0
    unit: str = ""


def default_config() -> Config:
    evidence = {code: measure.threshold for code, measure in evidence_measures().items()}
    return Config(rules=default_rules(), evidence=evidence)


@cache
def default_rules() -> Mapping[str, Rule]:
    return {code: _rule(code) for code in CODES}


@cache
def evidence_measures() -> Mapping[str, Measure]:
    return _measures("evidence")


def metric_measures() -> Mapping[str, Measure]:
    return _measures("metrics")


def reference_of(code: str) -> Mapping[str, Any]:
    """Return the second document of a rule's file: what only its explanation needs."""
    return _document(code, 1)


def _document(name: str, position: int) -> Mapping[str, Any]:
    """Parse one document of a file alone, since a verdict never needs the long examples."""
    import yaml

    with open(data_path("rules", f"{name}.yaml"), encoding="utf-8") as file:
        text = file.read().split("\n---\n", 1)[position]
    document: Mapping[str, Any] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return document


@cache
def _compiled() -> Mapping[str, Mapping[str, Any]]:
    """The first documents, as the wheel's build left them. A checkout has none."""
    try:
        with open(data_path("rules", "defaults.json"), "rb") as file:
            return dict(json.load(file))
    except FileNotFoundError:
        return {}


def _defaults(name: str) -> Mapping[str, Any]:
    return _compiled().get(name) or _document(name, 0)


def _rule(code: str) -> Rule:
    fields: dict[str, Any] = {"thresholds": {}, "weights": {}, **_defaults(code)}
    fields["weights"] = {"violated": 0, "improved": 0, **fields["weights"]}
    fields["questions"] = tuple(fields["questions"])
    return Rule(code=code, enabled=True, **fields)


def _measures(name: str) -> Mapping[str, Measure]:
    return {code: Measure(code, **fields) for code, fields in _defaults(name).items()}
