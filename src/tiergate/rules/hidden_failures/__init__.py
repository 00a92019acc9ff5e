"""R13: a failure is not swallowed, and a function in use does not become a stub."""

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Unit
from tiergate.rules.hidden_failures.handlers import KINDS, handlers_at

_MOST_STUB_TOKENS = 80  # A stub is little more than a signature.


def screen(comparison: Comparison) -> bool:
    return any(is_as_short_as_a_stub(new) for _, new in comparison.functions.pairs) or any(
        any(handlers_at(file, node))
        for side in comparison.touched_code
        for file, nodes in side
        for node in nodes
        if node.kind in KINDS
    )


def is_as_short_as_a_stub(unit: Unit) -> bool:
    return unit.function.end_token - unit.function.first_token <= _MOST_STUB_TOKENS
