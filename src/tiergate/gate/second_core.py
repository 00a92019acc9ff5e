"""Runs some of the rules on a large change in a second process, which inherits its trees."""

from functools import partial
from typing import NamedTuple

from tiergate.analysis.comparison import Comparison
from tiergate.gate.checks import run_checks
from tiergate.model import Finding, Skipped
from tiergate.registry import Registration
from tiergate.workers import in_background, worker_count


class _Result(NamedTuple):
    findings: list[Finding]
    unread: list[Skipped]
    notes: list[str]
    facts: dict[str, bytes]


def check_on_two_cores(comparison: Comparison) -> list[Finding]:
    """Give what `run_checks` gives, in the same order."""
    rules = comparison.config.registry
    here, apart = ([r for r in rules.values() if r.runs_apart is it] for it in (False, True))
    if worker_count() < 2 or not (here and apart):
        return run_checks(comparison)
    _ = comparison.functions  # Rules in both processes need them.
    _let_go(comparison)
    with in_background(partial(_check, comparison), [apart], even_one=True) as pending:
        findings = run_checks(comparison, here)
        [other] = pending
    comparison.after.blobs.cache.borrow(other.facts)
    comparison.unread += [gap for gap in other.unread if gap not in comparison.unread]
    comparison.notes += [note for note in other.notes if note not in comparison.notes]
    order = list(rules)
    return sorted([*findings, *other.findings], key=lambda found: order.index(found.code))


def _check(comparison: Comparison, rules: list[Registration]) -> _Result:
    try:
        findings = run_checks(comparison, rules)
    finally:
        _let_go(comparison)
    facts = comparison.after.blobs.cache.take_unwritten()
    return _Result(findings, comparison.unread, comparison.notes, facts)


def _let_go(comparison: Comparison) -> None:
    """Two processes can share neither git's pipes nor the database, so each opens its own."""
    comparison.change.repository.close()
    comparison.after.blobs.cache.disconnect()
