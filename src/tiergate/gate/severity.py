"""What the config's `severity` does to a finding."""

from tiergate.model import Effect, Finding, Severity

_MILDEST_FIRST = ("note", "review", "", "reject")


def graded(finding: Finding, severity: Severity) -> Finding:
    """Give a violation the severity that the config sets for it."""
    if severity == "note":
        return finding._replace(severity=severity, effect=Effect.NOTE, critical=False)
    if severity == "review":
        return finding._replace(severity=severity, critical=False)
    if severity == "reject":
        return finding._replace(severity=severity, effect=Effect.VIOLATED)
    return finding


def is_lowered(finding: Finding) -> bool:
    return finding.severity in ("review", "note")


def gravity(severity: Severity) -> int:
    return _MILDEST_FIRST.index(severity)
