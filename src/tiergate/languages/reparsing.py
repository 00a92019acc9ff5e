"""Lets the parser reuse the tree of another version of a file, for the lines that the two share."""

from collections.abc import Sequence
from itertools import accumulate, count
from operator import add

from tree_sitter import Tree

Edits = Sequence[tuple[range, range]]  # lines of one version, and those of the other in their place


def line_starts(source: bytes) -> list[int]:
    """The offset of each line, and one past the last."""
    return [0, *map(add, accumulate(map(len, source.split(b"\n"))), count(1))]


def edited_tree(tree: Tree, old: bytes, new: bytes, edits: Edits) -> Tree | None:
    """Return a copy of the tree that knows of the edits. None unless they are all that differs."""
    old_starts, new_starts = line_starts(old)[:-1], line_starts(new)[:-1]
    copy, old_at, new_at = tree.copy(), 0, 0
    for removed, added in edits:
        if removed.stop > len(old_starts) or added.stop > len(new_starts):
            return None  # The edit reaches a last line that has no line end.
        old_start, old_end = old_starts[removed.start - 1], old_starts[removed.stop - 1]
        start, end = new_starts[added.start - 1], new_starts[added.stop - 1]
        if old[old_at:old_start] != new[new_at:start]:
            return None
        row = added.start - 1
        points = (row, 0), (row + len(removed), 0), (row + len(added), 0)
        copy.edit(start, start + old_end - old_start, end, *points)
        old_at, new_at = old_end, end
    return copy if old[old_at:] == new[new_at:] else None
