"""How bad a finding is, and how much it matters. docs/audit.md gives the formula."""

import math
from collections.abc import Iterable, Mapping

from tiergate.config.model import Config
from tiergate.debt.model import Debt
from tiergate.model import Effect, Finding
from tiergate.registry import Covers

_LEAST_POINTS = 15  # for a rule that adds nothing to the risk of a change
_LEAST_POINTS_TO_REJECT = 100  # where the config says that the rule rejects
_SHARE_IN_DOUBT = 0.5  # of the points, for a finding that is only just one
_REQUEST_FACTOR = 2  # Whoever can send the request can do the harm.


def ranked(config: Config, findings: Iterable[Finding], commits: Mapping[str, int]) -> list[Debt]:
    debts = []
    for found in findings:
        is_copy = config.registry[found.code].covers is Covers.COPY
        paths = (found.path, *(place.path for place in found.related if is_copy))
        busiest, points = max(commits.get(path, 0) for path in paths), points_of(config, found)
        debts.append(Debt(found, points, busiest, round(points * math.log2(2 + busiest))))
    debts.sort(key=_worst_first)
    # A rule's further findings in a file count half, so that one file does not fill the list.
    worst = {(debt.finding.code, debt.finding.path): debt for debt in reversed(debts)}
    weighed = (
        d if worst[d.finding.code, d.finding.path] is d else d._replace(score=round(d.score / 2))
        for d in debts
    )
    return sorted(weighed, key=_worst_first)


def _worst_first(debt: Debt) -> tuple[int, str, int, str]:
    return -debt.score, debt.finding.path, debt.finding.line, debt.finding.code


def points_of(config: Config, found: Finding) -> int:
    """Start from the rule's weight in M2, and grow with how far a size is over its limit."""
    if found.effect is not Effect.VIOLATED:
        return 0
    rule = config.rule_at(found.code, found.path)
    points: float = rule.weights.get("violated") or _LEAST_POINTS
    if "critical" in rule.weights:  # Short of that, the rule only asks a question.
        points = rule.weights["critical"] if found.critical else points * _SHARE_IN_DOUBT
    if found.from_request:
        points *= _REQUEST_FACTOR
    if found.severity == "reject":
        points = max(points, _LEAST_POINTS_TO_REJECT)
    size = found.amount / max(1, rule.thresholds.get("max_lines", 1))
    covers = config.registry[found.code].covers
    if covers is Covers.COPY:
        points *= math.sqrt(size)
    elif covers is Covers.FUNCTION:  # Only the lines over the limit are debt.
        points *= max(_SHARE_IN_DOUBT, 2 * math.sqrt(max(0, size - 1)))
    return max(1, round(points * (_SHARE_IN_DOUBT if found.borderline else 1)))
