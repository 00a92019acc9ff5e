"""R13: a failure is not swallowed, and a function in use does not become a stub."""

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.identity import Sides, Unit
from tiergate.analysis.sites import Site, find_sites
from tiergate.rules.hidden_failures.handlers import KINDS, Handler, handlers_at, near_handlers

_MOST_STUB_TOKENS = 80  # A stub is little more than a signature.


def screen(comparison: Comparison) -> bool:
    may_be_stubs = (is_as_short_as_a_stub(new) for _, new in comparison.functions.pairs)
    return any(may_be_stubs) or any(comparison.once(handlers_to_compare))


def handlers_to_compare(comparison: Comparison) -> Sides[list[Site[Handler]]]:
    """Return the handlers in the touched code, or none if each of them does something."""
    before, after = sites = find_sites(comparison, KINDS, handlers_at, near_handlers)
    return sites if any(site.fact.is_silent for site in (*before, *after)) else Sides([], [])


def is_as_short_as_a_stub(unit: Unit) -> bool:
    return unit.function.end_token - unit.function.first_token <= _MOST_STUB_TOKENS
