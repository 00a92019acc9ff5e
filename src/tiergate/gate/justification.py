"""What speaks for a structural violation, and so puts it before a person."""

from collections.abc import Iterator, Mapping, Sequence

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.outline import count_between
from tiergate.analysis.side import SourceFile
from tiergate.config.model import PRINCIPLES, STRUCTURE
from tiergate.model import Effect, Evidence, Finding
from tiergate.syntax.tree import Kind, Node

_EVIDENCE_FOR_ANY_PLACE = ("E1", "E2", "E4")
_MAX_REPAIR_LINES = 10  # A longer edit or branch does more than guard, bound or name something.


def justify(
    comparison: Comparison,
    findings: Sequence[Finding],
    evidence: Mapping[str, Evidence],
    claims: Sequence[Finding],
) -> list[Finding]:
    """Return the findings, each violation of structure with the codes that justify it."""
    config = comparison.config
    strong = {code for code, measured in evidence.items() if measured.strength == "strong"}
    improvements = [
        found
        for found in findings
        if found.effect is Effect.IMPROVED
        and config.rules[found.code].tier > STRUCTURE
        and config.registry[found.code].is_benefit
    ]

    def justified(violation: Finding) -> Finding:
        offered = [*improvements, *(claim for claim in claims if claim.path == violation.path)]
        codes = {f.code for f in offered if violation.code in config.registry[f.code].justifies}
        for cause in _causes(comparison, violation, improvements):
            codes |= {cause.code} | strong.intersection([config.registry[cause.code].evidence])
        codes |= strong.intersection(_EVIDENCE_FOR_ANY_PLACE)
        return violation._replace(justified_by=tuple(sorted(codes)))

    return [
        justified(found)
        if found.effect is Effect.VIOLATED and config.rules[found.code].tier == STRUCTURE
        else found
        for found in findings
    ]


def _causes(
    comparison: Comparison, violation: Finding, improvements: Sequence[Finding]
) -> list[Finding]:
    """Return the improvements in its function, if they are most of what the violation gained."""
    place = violation.path, violation.symbol
    nearby = [
        found for found in improvements if found.symbol and (found.path, found.symbol) == place
    ]
    changed = next((c for c in comparison.source if c.after and c.after.path == place[0]), None)
    if not nearby or changed is None or changed.after is None:
        return []
    file, span = changed.after, range(violation.line, max(violation.line, violation.end_line) + 1)
    added = {line for lines in changed.added for line in lines if line in span}
    repairs = {line for found in nearby for line in _lines_of(comparison, changed, found, span)}
    spent, gained = _code_lines(file, added & repairs), _code_lines(file, added)
    if changed.before:
        removed = (n for hunk in changed.hunks if hunk.added.start in span for n in hunk.removed)
        gained -= _code_lines(changed.before, set(removed))
    return nearby if spent and 2 * spent >= gained else []


def _lines_of(
    comparison: Comparison, changed: ChangedFile, improvement: Finding, span: range
) -> Iterator[int]:
    """A finding points to one line, but its repair is the edit there and others of its kind."""
    line = improvement.line
    distances = {edit: max(edit.start - line, line - edit[-1]) for edit in changed.added}
    for edit, distance in distances.items():
        if max(len(edit), distance) <= _MAX_REPAIR_LINES and distance == min(distances.values()):
            yield from edit
    is_repair = _guards if comparison.config.rules[improvement.code].tier == PRINCIPLES else _names
    nodes = changed.after.nodes_on(span.start, span[-1]) if changed.after else ()
    for node in filter(is_repair, nodes):
        if node.end_line - node.line < _MAX_REPAIR_LINES:
            yield from range(node.line, node.end_line + 1)


def _guards(node: Node) -> bool:
    if node.kind is not Kind.IF or node.otherwise:
        return node.kind is Kind.ASSERT
    return any(step.kind in (Kind.THROW, Kind.RETURN) for step in node.then.own())


def _names(node: Node) -> bool:
    value = node.initial if node.kind in (Kind.DECLARE, Kind.ASSIGN) else None
    return value is not None and value.kind is Kind.NUMBER


def _code_lines(file: SourceFile, lines: set[int]) -> int:
    return sum(count_between(file.outline.code_lines, line, line) for line in lines)
