"""The names, numbers and decorators on the edited lines, which cheap screens look at."""

from itertools import chain

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import Kind, Node

_WANTED = frozenset({Kind.NAME, Kind.MEMBER, Kind.NUMBER, Kind.DECORATED})


def edited_nodes(comparison: Comparison) -> dict[SourceFile, list[Node]]:
    touched = dict(chain(*comparison.touched_code))
    return {
        file: _on_lines(touched.get(file, []), set(chain(*lines)))
        for changed in comparison.source
        for file, lines in ((changed.before, changed.removed), (changed.after, changed.added))
        if file
    }


def _on_lines(nodes: list[Node], lines: set[int]) -> list[Node]:
    def is_edited(node: Node) -> bool:
        first = node.line
        if first in lines or node.kind in (Kind.NAME, Kind.NUMBER):
            return first in lines
        last = node.definition.line if node.kind is Kind.DECORATED else node.end_line
        return not lines.isdisjoint(range(first, last + 1))

    return [n for n in nodes if n.kind in _WANTED and is_edited(n) and not n.is_callee]
