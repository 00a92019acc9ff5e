"""Refuses the Python source that would crash or stall the grammar's parser."""

import re

from tiergate import limits
from tiergate.errors import UnreadableError


def check_source(source: bytes) -> None:
    _check_indentation(source)
    _check_comment_runs(source)


def _check_indentation(source: bytes) -> None:
    """The grammar's scanner overruns its stack of indents at about 500 and kills the process."""
    if b"\t" not in source and b" " * limits.MAX_INDENT_LEVELS not in source:
        return
    levels = [0]
    for indent in re.findall(rb"(?m)^[ \t\f]*+(?=[^\s#])", source):
        width = len(indent) + 7 * indent.count(b"\t")
        while levels[-1] > width:
            levels.pop()
        if levels[-1] < width:
            levels.append(width)
        if len(levels) - 1 > limits.MAX_INDENT_LEVELS:
            raise UnreadableError(f"more than {limits.MAX_INDENT_LEVELS} levels of indentation")


def _check_comment_runs(source: bytes) -> None:
    """A run costs the square of its length, so several shorter ones share the same budget."""
    if source.count(b"#") <= limits.MAX_COMMENT_RUN:
        return
    runs = re.findall(rb"(?m)^[ \t\f]*+#.*+(?:\n\s*+#.*+)*+", source)
    if sum(len(re.findall(b"#.*", run)) ** 2 for run in runs) > limits.MAX_COMMENT_RUN**2:
        raise UnreadableError(
            f"runs of comments that cost more than {limits.MAX_COMMENT_RUN:,} lines in a row"
        )
