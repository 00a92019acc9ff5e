"""Runs the registered rules on a change, importing only those that could apply to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.model import Effect, Evidence, Finding
from tiergate.registry import Covers, Registration


def run_checks(comparison: Comparison) -> list[Finding]:
    """Run the rules that look at places in the code."""
    rules = [rule for rule in _enabled(comparison) if rule.covers is not Covers.WHOLE_CHANGE]
    return _findings(comparison, rules)


def run_whole_change_checks(
    comparison: Comparison, findings: Sequence[Finding], evidence: Mapping[str, Evidence]
) -> list[Finding]:
    """Run the rules that weigh what the others found, such as the hard stops."""
    rules = [rule for rule in _enabled(comparison) if rule.covers is Covers.WHOLE_CHANGE]
    return _findings(comparison, rules, findings, evidence)


def claims(comparison: Comparison, findings: Sequence[Finding]) -> Iterator[Finding]:
    """Find the unproven claims of an improvement that could justify a violation."""
    violated = {found.code for found in findings if found.effect is Effect.VIOLATED}
    for rule in _enabled(comparison):
        if not violated.isdisjoint(rule.justifies):
            settings = comparison.config.rules[rule.code]
            yield from rule.module("claims").claims(comparison, settings, findings)


def measured(
    comparison: Comparison, rule: Registration, findings: Sequence[Finding]
) -> float | None:
    """Return what a rule adds to its evidence, even if it is switched off. None is unknown."""
    if not _could_apply(comparison, rule):
        return 0
    value: float | None = rule.module("check").measure(comparison, findings)
    return value


def _enabled(comparison: Comparison) -> Iterator[Registration]:
    config = comparison.config
    return (rule for rule in config.registry.values() if config.is_enabled_anywhere(rule.code))


def _could_apply(comparison: Comparison, rule: Registration) -> bool:
    if not any(role in rule.reads for role in comparison.roles.values()):
        return False
    screen: Callable[[Comparison], bool] | None = getattr(rule.module(), "screen", None)
    return screen is None or comparison.once(screen)


def _findings(
    comparison: Comparison, rules: Iterable[Registration], *more: object
) -> list[Finding]:
    config = comparison.config
    return [
        finding
        for rule in rules
        if _could_apply(comparison, rule)
        for finding in rule.module("check").check(comparison, config.rules[rule.code], *more)
        if config.rule_at(rule.code, finding.path).enabled
    ]
