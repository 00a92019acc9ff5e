"""A budget of nodes to visit, which stops an analysis whose cost grows faster than its input."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfBudgetError(Exception):
    """The walks of one analysis have visited all the nodes that it was allowed."""


class _WalkBudget(threading.local):
    left = math.inf  # A walk checks this as it starts, and takes from it as it ends.


BUDGET = _WalkBudget()


@contextmanager
def uncharged() -> Iterator[None]:
    """For work that a cache may spare: were it charged, a cold and a warm check could differ."""
    left, BUDGET.left = BUDGET.left, math.inf
    try:
        yield
    finally:
        BUDGET.left = left
