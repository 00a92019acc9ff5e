"""Gives each rule a budget of work. It counts steps and not time, so verdicts repeat."""

from collections.abc import Iterator
from contextlib import contextmanager

from tiergate import limits
from tiergate.analysis.comparison import Comparison
from tiergate.model import Skipped
from tiergate.registry import Registration
from tiergate.syntax.budget import BUDGET, OutOfBudgetError


@contextmanager
def budgeted(comparison: Comparison, rule: Registration) -> Iterator[None]:
    """If the rule runs out, leave the block and name the files that it was reading."""
    outer = BUDGET.left
    size = comparison.once(code_bytes)
    BUDGET.left = limits.MAX_NODE_VISITS + limits.MAX_NODE_VISITS_PER_BYTE * size
    try:
        yield
    except OutOfBudgetError:
        why = f"{rule.code} ran out of its work budget, and may have missed something here"
        read = {file.path for file, role in comparison.roles.items() if role in rule.reads}
        code = (c.after or c.before for c in (*comparison.source, *comparison.tests) if c.hunks)
        paths = read.intersection(file.path for file in code if file) or read
        named = set(comparison.unread)
        comparison.unread += sorted({Skipped(path, why) for path in paths} - named)
    finally:
        BUDGET.left = outer


def code_bytes(comparison: Comparison) -> int:
    changed = (*comparison.source, *comparison.tests)
    return sum(len(file.blob.raw) for c in changed if (file := c.after or c.before))
