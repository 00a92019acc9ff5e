"""R12: a check is suppressed, removed, made unable to fail, or set to demand less."""

from collections.abc import Iterator

from tiergate.analysis.comparison import Comparison
from tiergate.config.model import Rule
from tiergate.model import Finding
from tiergate.rules.silenced_checks import edited_settings, edited_suppressions


def check(comparison: Comparison, rule: Rule) -> Iterator[Finding]:
    # Each half loads parsers that the other does not need.
    if files := list(edited_suppressions(comparison)):
        from tiergate.rules.silenced_checks.suppressions import suppression_findings

        yield from suppression_findings(comparison, rule, files)
    if edited := list(edited_settings(comparison)):
        from tiergate.rules.silenced_checks.settings import setting_findings
        from tiergate.rules.silenced_checks.steps import PairedChecks

        checks = PairedChecks(comparison, edited)
        yield from checks.findings(rule)
        yield from setting_findings(comparison, rule, edited, checks)
