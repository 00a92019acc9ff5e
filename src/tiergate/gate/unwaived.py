"""Measures that evidence and deltas share, less what a waiver sets aside."""

from collections.abc import Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Unit
from tiergate.analysis.imports import edges
from tiergate.model import Effect, Finding
from tiergate.rules.duplication.check import duplication


def waived(findings: Sequence[Finding], code: str) -> list[Finding]:
    return [found for found in findings if found.code == code and found.effect is Effect.WAIVED]


def waived_functions(comparison: Comparison, findings: Sequence[Finding]) -> set[Unit]:
    """The functions that are oversized with a reason."""
    places = {(found.path, found.line, found.symbol) for found in waived(findings, "R7")}
    return {
        unit
        for unit in comparison.functions.touched.after
        if (unit.file.path, unit.function.line, unit.function.name) in places
    }


def duplicated_lines(comparison: Comparison, findings: Sequence[Finding]) -> int:
    """The net rise. It is not looked for when R6 is off, since that needs the index."""
    rise = comparison.once(duplication).rise if comparison.config.rules["R6"].enabled else 0
    # Old copies that drift apart or are laid out anew change the count, and are neither.
    effect = Effect.VIOLATED if rise > 0 else Effect.IMPROVED
    lines = sum(f.amount for f in findings if f.code == "R6" and f.effect is effect)
    return min(rise, lines) if rise > 0 else -lines


def added_imports(comparison: Comparison, findings: Sequence[Finding]) -> int:
    """The net rise in pairs of modules of which one imports the other."""
    gone, new = comparison.once(edges).only()
    return max(0, len(new) - len(waived(findings, "R8"))) - len(gone)
