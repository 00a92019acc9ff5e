"""Runs the rules that weigh the change as a whole, such as the hard stops.

Their findings have no path, so an override decides instead which files they count. Each setting is
applied to its own files and to those with a stricter one. So files where a rule is off add nothing
to it, and tightening a rule for one folder never lets more through.
"""

from collections.abc import Iterator, Mapping, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.config.model import Rule
from tiergate.gate.budget import budgeted
from tiergate.gate.checks import could_apply, enabled_rules
from tiergate.gate.severity import graded, gravity, is_lowered
from tiergate.model import Effect, Evidence, Finding
from tiergate.registry import Covers, Registration


def run_whole_change_checks(
    comparison: Comparison, findings: Sequence[Finding], evidence: Mapping[str, Evidence]
) -> list[Finding]:
    return [
        finding
        for rule in enabled_rules(comparison)
        if rule.covers is Covers.WHOLE_CHANGE and could_apply(comparison, rule)
        for finding in run_whole_change_check(comparison, rule, findings, evidence)
    ]


def run_whole_change_check(
    comparison: Comparison,
    rule: Registration,
    findings: Sequence[Finding],
    evidence: Mapping[str, Evidence],
) -> list[Finding]:
    """Return what the gravest of the rule's settings finds, of those that find anything."""
    for settings, left_out in _settings_in_force(comparison, rule):
        # A rule without limits counts no lines, and must see the imports of every file.
        part = comparison.without(left_out) if left_out and settings.thresholds else comparison
        weighed = [_as_weighed(found, left_out) for found in findings]
        with budgeted(comparison, rule):
            if found := list(rule.module("check").check(part, settings, weighed, evidence)):
                return [graded(finding, settings.severity) for finding in found]
    return []


def _as_weighed(finding: Finding, left_out: frozenset[str]) -> Finding:
    """A rule sees a violation that is lowered or left out as a note, which stops nothing."""
    if finding.effect is Effect.VIOLATED and (is_lowered(finding) or finding.path in left_out):
        return finding._replace(effect=Effect.NOTE)
    return finding


def _settings_in_force(
    comparison: Comparison, rule: Registration
) -> Iterator[tuple[Rule, frozenset[str]]]:
    """Yield each setting of the changed files, gravest first, with the paths that it leaves out."""
    by_path = {
        file.path: comparison.config.rule_at(rule.code, file.path)
        for file, role in comparison.roles.items()
        if role in rule.reads
    }
    distinct = {id(settings): settings for settings in by_path.values() if settings.enabled}
    for settings in sorted(distinct.values(), key=lambda each: -gravity(each.severity)):
        looser = (path for path, own in by_path.items() if not _is_as_strict(own, settings))
        yield settings, frozenset(looser)


def _is_as_strict(one: Rule, other: Rule) -> bool:
    return (
        one.enabled
        and gravity(one.severity) >= gravity(other.severity)
        and all(limit <= other.thresholds[name] for name, limit in one.thresholds.items())
    )
