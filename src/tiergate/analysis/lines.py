"""How many code lines a change adds to source and to tests."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.side import SourceFile
from tiergate.languages.source_lines import is_code_line


class Growth(NamedTuple):
    source: int
    tests: int

    @property
    def total(self) -> int:
        return self.source + self.tests


def growth(comparison: Comparison) -> Growth:
    inline_tests = sum(
        len(_test_lines(changed.after)) - len(_test_lines(changed.before))
        for changed in comparison.source
    )
    tests = sum(
        code_lines_in(changed.after, changed.added) - code_lines_in(changed.before, changed.removed)
        for changed in comparison.tests
    )
    return Growth(sum(map(_source_growth, comparison.source)), tests + inline_tests)


def _source_growth(changed: ChangedFile) -> int:
    """Count at most one new line for each new word, so that reformatting is not growth."""
    before, after = _code_lines(changed.before), _code_lines(changed.after)
    lines = len(after) - len(before)
    if lines <= 0 or not before:
        return lines
    added = {line for span in changed.added for line in span}.intersection(after)
    removed = {line for span in changed.removed for line in span}.intersection(before)
    words = words_on(changed.after, added).total() - words_on(changed.before, removed).total()
    return min(lines, max(0, words))


def _code_lines(file: SourceFile | None) -> Sequence[int]:
    return file.outline.code_lines if file else ()


def _test_lines(file: SourceFile | None) -> Sequence[int]:
    return file.outline.test_lines if file else ()


def words_on(file: SourceFile | None, lines: Iterable[int]) -> Counter[bytes]:
    """The names, keywords and numbers on some lines, which no formatter adds or removes."""
    text = file.blob.lines if file else []
    chosen = b" ".join(text[line - 1] for line in lines if line <= len(text))
    return Counter(re.findall(rb"[\w\x80-\xff]+", chosen))


def code_lines_in(file: SourceFile | None, ranges: list[range]) -> int:
    """Count by looking at these lines alone, since test files are long and edits short."""
    if file is None:
        return 0
    blob = file.blob
    return sum(is_code_line(blob.parsed, blob.lines, line) for lines in ranges for line in lines)
