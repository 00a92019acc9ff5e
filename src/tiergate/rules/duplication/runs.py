"""A run of tokens, and the lines and functions that it covers."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

from tiergate.analysis.outline import Function, between
from tiergate.analysis.side import SourceFile

CLOSERS = frozenset(map(crc32, (b"}", b"]", b"end")))


class Run(NamedTuple):
    """Tokens of a file, from `start` up to `end`. It may be empty."""

    file: SourceFile
    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def tokens(self) -> array[int]:
        return self.file.outline.tokens[self.start : self.end]

    @property
    def shapes(self) -> array[int]:
        return self.file.outline.shapes[self.start : self.end]

    @property
    def token_lines(self) -> array[int]:
        return self.file.outline.token_lines[self.start : self.end]

    @property
    def line(self) -> int:
        return self.file.outline.token_lines[self.start]

    @property
    def end_line(self) -> int:
        """Closing brackets are no tokens, but their lines are part of the run."""
        outline = self.file.outline
        lines, code = outline.token_lines, outline.code_lines
        last = lines[self.end - 1]
        following = lines[self.end] if self.end < len(lines) else None
        below = bisect_right(code, last)
        while following != last and below < len(code) and following != code[below] == last + 1:
            last, below = last + 1, below + 1
        return last

    @property
    def code_lines(self) -> Sequence[int]:
        return between(self.file.outline.code_lines, self.line, self.end_line)

    @property
    def is_whole_lines(self) -> bool:
        return starts_a_line(self.file, self.start) and starts_a_line(self.file, self.end)

    @property
    def functions(self) -> list[Function]:
        return self.file.outline.functions_on(self.line, self.end_line)

    @property
    def function(self) -> Function | None:
        """The function that holds most of it; of several, the innermost."""

        def held(function: Function) -> tuple[int, int]:
            shared = min(self.end, function.end_token) - max(self.start, function.first_token)
            return shared, function.start_byte

        best = max(self.functions, key=held, default=None)
        return best if best and held(best)[0] > 0 else None

    def overlap(self, other: Run) -> int:
        """Count the tokens that are in both."""
        shared = min(self.end, other.end) - max(self.start, other.start)
        return max(0, shared) if self.file is other.file else 0


def on_lines(file: SourceFile, first: int, last: int) -> Run:
    lines = file.outline.token_lines
    return Run(file, bisect_left(lines, first), bisect_right(lines, last))


def starts_a_line(file: SourceFile, token: int) -> bool:
    lines = file.outline.token_lines
    return token in (0, len(lines)) or lines[token - 1] != lines[token]
