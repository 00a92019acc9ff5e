"""R2: functions judge a call by its parameters."""

from tiergate.analysis.comparison import Comparison
from tiergate.rules.parameter_checks.screening import is_edited, may_gain_a_check, may_lose_a_check


def screen(comparison: Comparison) -> bool:
    edited = filter(is_edited, comparison.functions.pairs)
    return any(may_lose_a_check(old) or may_gain_a_check(old, new) for old, new in edited)
