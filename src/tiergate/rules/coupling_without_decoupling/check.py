"""The findings of HS2."""

from collections.abc import Iterator, Mapping, Sequence

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.findings import finding
from tiergate.analysis.imports import edges
from tiergate.config.model import Rule
from tiergate.model import Effect, Evidence, Finding


def check(
    comparison: Comparison,
    rule: Rule,
    findings: Sequence[Finding],
    evidence: Mapping[str, Evidence],
) -> Iterator[Finding]:
    for found in findings:
        if (
            found.code == "R8"
            and found.effect is Effect.VIOLATED
            and not (found.borderline or _decouples(comparison, found))
        ):
            other = found.related[0].path
            message = f"couples {found.path} to {other}, and removes no import of either"
            yield finding(rule, Effect.VIOLATED, "", 0, message)
            return


def _decouples(comparison: Comparison, violation: Finding) -> bool:
    file = comparison.after.file(violation.path)
    paths = (violation.path, violation.related[0].path)
    involved = {file.resolver.unit_of(path) if file else path for path in paths}
    gone = comparison.once(edges).only().before
    return any(not involved.isdisjoint((*edge.ends, *edge.units)) for edge in gone)
