"""How many code lines a change adds to source and to tests."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tiergate.analysis.comparison import ChangedFile, Comparison
from tiergate.analysis.outline import count_between
from tiergate.analysis.side import SourceFile
from tiergate.languages.source_lines import count_code_lines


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
        for changed in comparison.unbatched.tests
    )
    tests += inline_tests + comparison.batch_totals.test_lines
    return Growth(sum(map(_source_growth, comparison.source)), tests)


def code_lines_added(comparison: Comparison) -> int:
    """Count the code lines that a change writes in source, whatever it removes."""
    return sum(
        count_between(_code_lines(changed.after), span.start, span.stop - 1)
        for changed in comparison.source
        for span in changed.added
    )


def _source_growth(changed: ChangedFile) -> int:
    lines = len(_code_lines(changed.after)) - len(_code_lines(changed.before))
    return without_reformatting(changed, lines)


def without_reformatting(changed: ChangedFile, lines: int) -> int:
    """Limit the lines that a file gains to what was written in it."""
    if lines <= 0 or changed.before is None or changed.after is None:
        return lines
    return min(lines, written(changed.before, changed.after, changed.removed, changed.added))


def written(before: SourceFile, after: SourceFile, old: list[range], new: list[range]) -> int:
    """Return the most lines that the `new` lines can truly add to the `old` ones.

    A new line brings a token, which renaming a local does not, and lines bring words, which no
    formatter does.
    """
    shapes = _shapes_on(after, new) - _shapes_on(before, old)
    words = words_on(after, _code_in(after, new)) - words_on(before, _code_in(before, old))
    return min(shapes.total() + declarations_on(after, new), words.total())


def _shapes_on(file: SourceFile, spans: list[range]) -> Counter[int]:
    outline = file.outline
    return Counter(outline.shapes[at] for span in spans for at in outline.tokens_on(span))


def declarations_on(file: SourceFile, spans: list[range]) -> int:
    """Count the lines of imports and types, which have no tokens in the outline."""
    lines = file.outline.declaration_lines
    return sum(count_between(lines, span.start, span.stop - 1) for span in spans)


def _code_in(file: SourceFile, spans: list[range]) -> set[int]:
    return {line for span in spans for line in span}.intersection(file.outline.code_lines)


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
    return sum(count_code_lines(file.blob.parsed, file.blob.lines, lines) for lines in ranges)
