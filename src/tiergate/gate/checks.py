"""Runs the registered rules on a change, importing only those that could apply to it."""

from collections.abc import Callable, Iterator, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.gate.budget import budgeted
from tiergate.gate.severity import graded
from tiergate.model import Effect, Finding
from tiergate.registry import Covers, Registration

_BETWEEN_FILES = (Covers.COPY, Covers.IMPORT, Covers.DEPENDENCY, Covers.WHOLE_CHANGE)


def run_checks(comparison: Comparison, only: Sequence[Registration] = ()) -> list[Finding]:
    """Run the rules that look at places in the code, each as the config sets it for the place."""
    findings: list[Finding] = []
    for rule in enabled_rules(comparison):
        if rule.covers is not Covers.WHOLE_CHANGE and (not only or rule in only):
            with budgeted(seen := _seen_by(comparison, rule), rule):
                # What a rule found before its budget ran out stands.
                findings.extend(_findings(seen, rule) if could_apply(seen, rule) else ())
    return findings


def compares_files(rule: Registration) -> bool:
    """Such a rule must see all the new files of a change at once."""
    return rule.covers in _BETWEEN_FILES


def claims(comparison: Comparison, findings: Sequence[Finding]) -> Iterator[Finding]:
    """Find the unproven claims of an improvement that could justify a violation."""
    violated = {found.code for found in findings if found.effect is Effect.VIOLATED}
    for rule in enabled_rules(comparison):
        if not violated.isdisjoint(rule.justifies):
            settings = comparison.config.rules[rule.code]
            for claim in rule.module("claims").claims(comparison, settings, findings):
                if comparison.config.rule_at(rule.code, claim.path).enabled:
                    yield claim


def measured(
    comparison: Comparison, rule: Registration, findings: Sequence[Finding]
) -> float | None:
    """Return what a rule adds to its evidence, even if it is switched off. None is unknown."""
    in_batches = comparison.batch_measures.get(rule.code, 0)
    comparison = _seen_by(comparison, rule)
    value: float | None = None
    with budgeted(comparison, rule):
        applies = in_batches or could_apply(comparison, rule)
        value = rule.module("check").measure(comparison, findings) if applies else 0
    return None if value is None else value + in_batches


def enabled_rules(comparison: Comparison) -> Iterator[Registration]:
    config = comparison.config
    return (rule for rule in config.registry.values() if config.is_enabled_anywhere(rule.code))


def could_apply(comparison: Comparison, rule: Registration) -> bool:
    if not any(role in rule.reads for role in comparison.roles.values()):
        return False
    screen: Callable[[Comparison], bool] | None = getattr(rule.module(), "screen", None)
    return screen is None or comparison.once(screen)


def _seen_by(comparison: Comparison, rule: Registration) -> Comparison:
    comparison = comparison if compares_files(rule) else comparison.unbatched
    return comparison.with_generated if rule.reads_generated else comparison


def _findings(comparison: Comparison, rule: Registration) -> Iterator[Finding]:
    config = comparison.config
    for found in rule.module("check").check(comparison, config.rules[rule.code]):
        settings = config.rule_at(rule.code, found.path)
        if settings.enabled:
            yield graded(found, settings.severity) if found.effect is Effect.VIOLATED else found
