"""Reads `rules/`: each rule's defaults and texts, the evidence and the metrics."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import yaml

from tiergate.config.model import Config, Rule
from tiergate.data import data_path

# Codes that a config can change, then those that only name a reason for a review.
RULE_CODES = ("R1", "R2", "R3", "R4", "R5", "R6", "R7", "R8", "R9", "R10", "HS1", "HS2", "COST")
REASON_CODES = ("WAIVER", "CONFIG", "UNPARSED")
CODES = RULE_CODES + REASON_CODES

YamlLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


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
    return {code: _rule(code, _documents(code)[0]) for code in CODES}


@cache
def evidence_measures() -> Mapping[str, Measure]:
    return _measures("evidence")


def metric_measures() -> Mapping[str, Measure]:
    return _measures("metrics")


def reference_of(code: str) -> Mapping[str, Any]:
    """Return the second document of a rule's file: what only its explanation needs."""
    reference: Mapping[str, Any] = yaml.load(_documents(code)[1], YamlLoader)
    return reference


def _documents(name: str) -> list[str]:
    """Split a file without parsing it, since a verdict never needs the long examples."""
    with open(data_path("rules", f"{name}.yaml"), encoding="utf-8") as file:
        return file.read().split("\n---\n", 1)


def _rule(code: str, document: str) -> Rule:
    fields = {"thresholds": {}, "weights": {}, **yaml.load(document, YamlLoader)}
    fields["weights"] = {"violated": 0, "improved": 0, **fields["weights"]}
    fields["questions"] = tuple(fields["questions"])
    return Rule(code=code, enabled=True, **fields)


def _measures(name: str) -> Mapping[str, Measure]:
    entries = yaml.load(_documents(name)[0], YamlLoader)
    return {code: Measure(code, **fields) for code, fields in entries.items()}
