"""R3: a cache or a history that outlives calls has a bound."""

from tiergate.analysis.comparison import Comparison
from tiergate.rules.bounded_memory.candidates import edited_collections


def screen(comparison: Comparison) -> bool:
    return any(comparison.once(edited_collections).values())
