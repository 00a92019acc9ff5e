"""R2: functions judge a call by its parameters."""

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Sides, Unit
from tiergate.analysis.safety.screening import may_gain_a_check, may_lose_a_check


def screen(comparison: Comparison) -> bool:
    edited = filter(is_edited, comparison.functions.pairs)
    return any(may_lose_a_check(pair) or may_gain_a_check(pair) for pair in edited)


def is_edited(pair: Sides[Unit]) -> bool:
    old, new = pair
    differs = old.shape != new.shape or old.function.cognitive != new.function.cognitive
    return differs and old.node is not None and new.node is not None
