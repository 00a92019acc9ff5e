"""R6: no long run of code is written a second time."""

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.fingerprints import MIN_RUN


def screen(comparison: Comparison) -> bool:
    return could_write_a_copy(comparison) or could_remove_a_copy(comparison)


def could_write_a_copy(comparison: Comparison) -> bool:
    return any(
        sum(len(changed.after.outline.tokens_on(lines)) for lines in changed.added) >= MIN_RUN
        for changed in comparison.source
        if changed.after
    )


def could_remove_a_copy(comparison: Comparison) -> bool:
    removed = sum(len(lines) for changed in comparison.source for lines in changed.removed)
    return removed >= lowest_limit(comparison)


def lowest_limit(comparison: Comparison) -> float:
    """The lowest `max_lines` that holds for any changed file."""
    paths = (file.path for changed in comparison.source for file in changed[:2] if file)
    rules = [comparison.config.rule_at("R6", path) for path in paths]
    return min(rule.thresholds["max_lines"] for rule in rules or [comparison.config.rules["R6"]])
