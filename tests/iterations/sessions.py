"""Sessions written out in short: `session("FFP")` failed twice, then passed."""

import itertools

from tiergate.iterations.model import DAY, Outcome, Session, Try

MONDAY = 20_458 * DAY  # 2026-01-05, 00:00 UTC
_ids = itertools.count()


def session(results, outcome="success", *, started=MONDAY, gap=1000, **fields):
    tries = tuple(Try(started + n * gap, mark == "P") for n, mark in enumerate(results))
    defaults = {
        "id": f"s{next(_ids)}",
        "agent": "builder",
        "started": started,
        "updated": tries[-1].at if tries else started,
        "max_iterations": 15,
        "circuit_breaker": 3,
        "outcome": outcome and Outcome(outcome),
        "tries": tries,
    }
    return Session(**defaults | fields)
