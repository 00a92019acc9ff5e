"""The names, numbers and decorators on the edited lines, which cheap screens look at."""

from itertools import chain

from tiergate.analysis.comparison import Comparison
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import Kind, Node

_WANTED = frozenset({Kind.NAME, Kind.MEMBER, Kind.NUMBER, Kind.DECORATED})


def edited_nodes(comparison: Comparison) -> dict[SourceFile, list[Node]]:
    touched = dict(chain(*comparison.touched_code))
    return {
        file: _on_lines(file, touched.get(file, []), set(chain(*lines)))
        for changed in comparison.source
        for file, lines in ((changed.before, changed.removed), (changed.after, changed.added))
        if file
    }


def _on_lines(file: SourceFile, nodes: list[Node], lines: set[int]) -> list[Node]:
    def is_edited(node: Node) -> bool:
        first = node.line
        if first in lines or node.kind in (Kind.NAME, Kind.NUMBER):
            return first in lines
        last = node.definition.line if node.kind is Kind.DECORATED else node.end_line
        return not lines.isdisjoint(range(first, last + 1))

    wanted = [node for node in nodes if node.kind in _WANTED]
    is_all_edited = wanted and lines.issuperset(range(1, _last_line(file) + 1))
    return [node for node in wanted if (is_all_edited or is_edited(node)) and not node.is_callee]


def _last_line(file: SourceFile) -> int:
    return file.blob.text.count(b"\n", 0, -1) + 1
