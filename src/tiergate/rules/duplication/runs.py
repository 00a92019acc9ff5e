"""A run of tokens, and the lines and functions that it covers."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from typing import NamedTuple

from tiergate.analysis.fingerprints import GRAM
from tiergate.analysis.outline import Function, count_between
from tiergate.analysis.side import SourceFile

_MIN_LOGIC_SHARE = 0.4


class Run(NamedTuple):
    """Tokens of a file, from `start` up to `end`."""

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
    def line(self) -> int:
        return self.file.outline.token_lines[self.start]

    @property
    def end_line(self) -> int:
        """Closing brackets are not tokens, but their lines are part of the run."""
        outline = self.file.outline
        last = outline.token_lines[self.end - 1]
        following = outline.token_lines[self.end] if self.end < len(outline.tokens) else None
        below = bisect_left(outline.code_lines, last + 1)
        for line in outline.code_lines[below : below + GRAM]:
            if line != last + 1 or line == following or last == following:
                break
            last = line
        return last

    @property
    def lines(self) -> int:
        outline, span = self.file.outline, (self.line, self.end_line)
        declared = count_between(outline.declaration_lines, *span)
        return count_between(outline.code_lines, *span) - declared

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

    @property
    def is_data(self) -> bool:
        data = count_between(self.file.outline.data_lines, self.line, self.end_line)
        return self.lines - data < self.lines * _MIN_LOGIC_SHARE
