"""A file's tokens, lines and functions: the facts that are cached for every blob."""

from __future__ import annotations

import marshal
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

ANY_NAME = 1  # the shape of a token that a copy may rename


def between(lines: Sequence[int], first: int, last: int) -> Sequence[int]:
    """The sorted `lines` from `first` to `last`, both included."""
    return lines[bisect_left(lines, first) : bisect_right(lines, last)]


def count_between(lines: Sequence[int], first: int, last: int) -> int:
    """Count the sorted `lines` from `first` to `last`, both included."""
    return bisect_right(lines, last) - bisect_left(lines, first)


class Function(NamedTuple):
    name: str  # qualified by what holds it; empty if it has none
    start_byte: int
    end_byte: int
    line: int
    end_line: int
    first_token: int
    end_token: int
    lines: int  # of code, a table of data counting as one
    own_lines: int  # the same, without its inner functions
    cyclomatic: int
    cognitive: int  # each branch weighs one more than its nesting
    parameters: int
    is_nested: bool
    is_async: bool

    @property
    def tokens(self) -> slice:
        return slice(self.first_token, self.end_token)

    def moved(self, offset: int, lines: int, tokens: int) -> Function:
        return self._replace(
            start_byte=self.start_byte + offset,
            end_byte=self.end_byte + offset,
            line=self.line + lines,
            end_line=self.end_line + lines,
            first_token=self.first_token + tokens,
            end_token=self.end_token + tokens,
        )


class Outline(NamedTuple):
    """Lists of lines are sorted. Test code inside a source file is in `test_lines` alone."""

    tokens: array[int]  # a checksum of each token's text
    shapes: array[int]  # the same, but ANY_NAME for names
    token_lines: array[int]
    code_lines: array[int]  # a line is here once for each statement that is crammed on to it
    declaration_lines: array[int]  # imports and types
    data_lines: array[int]  # tables, signatures and a class's fields
    table_lines: array[int]  # long literals of plain data or text, but for the first line of each
    test_lines: array[int]
    comments: array[int]  # the start and end byte of each
    functions: tuple[Function, ...]  # in order of their start

    def function_at(self, line: int) -> Function | None:
        """Return the innermost named function at a line, or else the outermost."""
        around = self.functions_on(line, line)
        named = [found for found in around if found.name]
        return named[-1] if named else next(iter(around), None)

    def functions_on(self, first: int, last: int) -> list[Function]:
        """Return the functions that have a line from `first` to `last`, outer before inner."""
        found = []
        for position in reversed(range(bisect_right(self.functions, last, key=attrgetter("line")))):
            function = self.functions[position]
            if function.end_line >= first:
                found.append(function)
            elif not function.is_nested:
                break
        return found[::-1]

    def tokens_on(self, lines: range) -> range:
        return range(
            bisect_left(self.token_lines, lines.start), bisect_left(self.token_lines, lines.stop)
        )

    def pack(self) -> bytes:
        *arrays, functions = self
        return marshal.dumps((list(map(bytes, arrays)), list(map(tuple, functions))))

    @classmethod
    def unpack(cls, packed: bytes) -> Outline:
        arrays, functions = marshal.loads(packed)
        return cls._make([*(array("I", raw) for raw in arrays), (*map(Function._make, functions),)])
