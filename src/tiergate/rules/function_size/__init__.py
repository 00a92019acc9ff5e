"""R7: a function is neither very long, nor fairly long and of many concerns."""

from tiergate.analysis.comparison import Comparison


def screen(comparison: Comparison) -> bool:
    """Say whether a touched function, on either side, has more code lines than the lower limit."""
    for units in comparison.functions.touched:
        for unit in units:
            limits = comparison.config.rule_at("R7", unit.file.path).thresholds
            if unit.function.lines > min(limits["max_lines"], limits["max_mixed_lines"]):
                return True
    return False
