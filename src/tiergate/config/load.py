"""Finds the config that applies."""

from tiergate.config.catalog import default_rules, evidence_measures
from tiergate.config.model import Config


def default_config() -> Config:
    evidence = {code: measure.threshold for code, measure in evidence_measures().items()}
    return Config(rules=default_rules(), evidence=evidence)
