"""The nodes on the edited lines, which cheap screens look at."""

from collections.abc import Container, Iterator
from itertools import chain

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.side import SourceFile
from tiergate.syntax.tree import Kind, Node


def edited_nodes(
    comparison: Comparison, changed: ChangedFile, kinds: Container[Kind]
) -> Iterator[tuple[SourceFile, list[Node]]]:
    """Yield each version of a file, with its edited nodes of these kinds."""
    touched = comparison.once(_touched_by_file)
    for file, ranges in ((changed.before, changed.removed), (changed.after, changed.added)):
        if file:
            nodes = [node for node in touched.get(file, ()) if node.kind in kinds]
            yield file, _on_lines(file, nodes, set(chain(*ranges))) if nodes else []


def _touched_by_file(comparison: Comparison) -> dict[SourceFile, list[Node]]:
    return dict(chain(*comparison.touched_code))


def _on_lines(file: SourceFile, nodes: list[Node], lines: set[int]) -> list[Node]:
    def is_edited(node: Node) -> bool:
        first = node.line
        if first in lines or node.kind in (Kind.NAME, Kind.NUMBER):
            return first in lines
        last = node.definition.line if node.kind is Kind.DECORATED else node.end_line
        return not lines.isdisjoint(range(first, last + 1))

    last_line = file.blob.text.count(b"\n", 0, -1) + 1
    return nodes if lines.issuperset(range(1, last_line + 1)) else list(filter(is_edited, nodes))
