"""The names, numbers and decorators on the edited lines, which cheap screens look at."""

from itertools import chain

from tiergate.analysis.comparison import Comparison, overlaps
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import Kind, Node


def edited_nodes(comparison: Comparison) -> dict[SourceFile, list[Node]]:
    touched = dict(chain(*comparison.touched_code))
    return {
        file: [node for node in touched.get(file, ()) if _is_on(lines, node)]
        for changed in comparison.source
        for file, lines in ((changed.before, changed.removed), (changed.after, changed.added))
        if file
    }


def _is_on(lines: list[range], node: Node) -> bool:
    if node.kind is Kind.DECORATED:
        return overlaps(lines, node.line, node.definition.line)
    is_wanted = node.kind in (Kind.NAME, Kind.MEMBER, Kind.NUMBER) and not node.is_callee
    return is_wanted and overlaps(lines, node.line, node.end_line)
