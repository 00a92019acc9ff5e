"""Whether a later edit of a file lands on the lines that an earlier one wrote."""

from difflib import SequenceMatcher

from tiergate.errors import UnreadableError
from tiergate.git.change import FileChange
from tiergate.git.file_diffs import read_source
from tiergate.git.repository import Repository

_Span = tuple[int, int]  # the gaps before the first line and after the last, counted from 0


def edits_same_lines(repository: Repository, earlier: FileChange, later: FileChange) -> bool:
    """Lines next to the earlier edit count too. If a version cannot be read, the file does."""
    blobs = (earlier.old_blob, earlier.new_blob, later.old_blob, later.new_blob)
    try:
        first, second, third, last = (read_source(repository, b).splitlines() for b in blobs)
    except UnreadableError:
        return True
    written = [new for _, new in _edits(first, second)]
    between = _edits(second, third)
    moved = [_moved(span, between) for span in written]
    return any(_touch(old, span) for old, _ in _edits(third, last) for span in moved)


def _edits(old: list[bytes], new: list[bytes]) -> list[tuple[_Span, _Span]]:
    steps = SequenceMatcher(None, old, new).get_opcodes() if old != new else []
    return [((i, j), (k, m)) for kind, i, j, k, m in steps if kind != "equal"]


def _moved(span: _Span, edits: list[tuple[_Span, _Span]]) -> _Span:
    """Follow some lines through edits. Where one rewrites them, its lines take their place."""
    start, end = span
    for (old_start, old_end), (new_start, new_end) in edits:
        if old_start <= span[0]:
            start = span[0] + new_end - old_end if old_end <= span[0] else new_start
        if old_start < span[1] or old_end <= span[0]:
            end = max(span[1], old_end) + new_end - old_end
    return start, end


def _touch(one: _Span, other: _Span) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]
