"""M1-M3: how much surface, risk and cognitive load a change adds."""

from collections.abc import Mapping, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.config.model import Rule
from tiergate.gate.load import load_change
from tiergate.gate.precedence import CRITICAL
from tiergate.gate.surface import physical_lines, surface
from tiergate.model import Effect, Finding, Metrics


def measure(comparison: Comparison, findings: Sequence[Finding], codes: Sequence[str]) -> Metrics:
    return Metrics(
        M1=physical_lines(comparison),
        M2=_risk(comparison.config.rules, findings, codes),
        M3=load_change(comparison, findings),
        surface=surface(comparison),
    )


def _risk(rules: Mapping[str, Rule], findings: Sequence[Finding], codes: Sequence[str]) -> int:
    deciding = rules.keys() & codes  # Evidence can decide too, and has no weight.
    points = 0
    if any(finding.critical for finding in findings):
        points = sum(rules[code].weights.get("critical", 0) for code in CRITICAL)
        deciding -= CRITICAL
    return points + sum(_weight(rules[code], findings) for code in deciding)


def _weight(rule: Rule, findings: Sequence[Finding]) -> int:
    own = [finding for finding in findings if finding.code == rule.code]
    if violations := [finding for finding in own if finding.effect is Effect.VIOLATED]:
        is_justified = all(violation.justified_by for violation in violations)
        return 0 if is_justified else rule.weights["violated"]
    is_improved = any(finding.effect is Effect.IMPROVED for finding in own)
    return rule.weights["improved" if is_improved else "violated"]
