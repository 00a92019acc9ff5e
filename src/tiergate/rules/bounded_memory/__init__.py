"""R3: a cache or a history that outlives calls has a bound."""

from tiergate.analysis.candidates import edited_collections
from tiergate.analysis.comparison import Comparison


def screen(comparison: Comparison) -> bool:
    return any(comparison.once(edited_collections).values())
