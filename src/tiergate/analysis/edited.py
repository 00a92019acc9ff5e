"""The nodes on the edited lines, which cheap screens look at."""

from collections.abc import Container, Iterable, Iterator
from itertools import chain

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.side import SourceFile
from tiergate.analysis.touched import TouchedCode
from tiergate.syntax.tree import Kind, Node


def edited_nodes(
    comparison: Comparison, changed: ChangedFile, kinds: Container[Kind]
) -> Iterator[tuple[SourceFile, list[Node]]]:
    """Yield each version of a file, with its edited nodes of these kinds."""
    edited = comparison.once(_edited_by_file)
    for file in filter(None, (changed.before, changed.after)):
        yield file, [node for node in edited.get(file, ()) if node.kind in kinds]


def _edited_by_file(comparison: Comparison) -> dict[SourceFile, Iterable[Node]]:
    touched = dict(chain(*comparison.touched_code))
    return {
        file: _on_lines(file, touched[file], ranges)
        for changed in comparison.source
        for file, ranges in ((changed.before, changed.removed), (changed.after, changed.added))
        if file and file in touched and ranges
    }


def _on_lines(file: SourceFile, code: TouchedCode, ranges: list[range]) -> Iterable[Node]:
    lines, starts = set(chain(*ranges)), file.blob.line_starts
    if lines.issuperset(range(1, file.blob.text.count(b"\n", 0, -1) + 2)):
        return code

    def is_edited(node: Node) -> bool:
        first = node.line
        if first in lines or node.kind in (Kind.NAME, Kind.NUMBER):
            return first in lines
        last = node.definition.line if node.kind is Kind.DECORATED else node.end_line
        return not lines.isdisjoint(range(first, last + 1))

    spans = (range(starts[each.start - 1], starts[each.stop - 1]) for each in ranges)
    return list(filter(is_edited, code.around(list(chain(*spans)))))
