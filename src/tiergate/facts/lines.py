"""How many code lines a change adds to source and to tests."""

from __future__ import annotations

from typing import NamedTuple

from tiergate.facts.comparison import ChangedFile, Comparison
from tiergate.facts.side import SourceFile
from tiergate.languages.tables import Part


class Growth(NamedTuple):
    source: int
    tests: int


def growth(comparison: Comparison) -> Growth:
    source = tests = 0
    for changed in comparison.source:
        source += source_growth(changed)
        for sign, file in ((-1, changed.before), (1, changed.after)):
            tests += sign * len(file.outline.test_lines) if file else 0
    for changed in comparison.tests:
        tests += code_lines_in(changed.after, changed.added)
        tests -= code_lines_in(changed.before, changed.removed)
    return Growth(source, tests)


def source_growth(changed: ChangedFile) -> int:
    """Lines gained by layout alone are no growth: every new line brings a token."""
    before, after, _ = changed
    lines = _count(after, "code_lines") - _count(before, "code_lines")
    tokens = _count(after, "tokens") - _count(before, "tokens")
    declared = _count(after, "declaration_lines") - _count(before, "declaration_lines")
    data = _count(after, "data_lines") - _count(before, "data_lines")
    return (
        min(lines, tokens + max(0, declared) + max(0, data))
        if lines > 0 and tokens > 0
        else min(lines, max(0, declared))
    )


def _count(file: SourceFile | None, column: str) -> int:
    return len(getattr(file.outline, column)) if file else 0


def code_lines_in(file: SourceFile | None, ranges: list[range]) -> int:
    """Count by looking at these lines alone, since test files are long and edits short."""
    return sum(is_code_line(file, line) for lines in ranges for line in lines) if file else 0


def is_code_line(file: SourceFile, line: int) -> bool:
    text = file.blob.lines[line - 1] if line <= len(file.blob.lines) else b""
    column = len(text) - len(text.lstrip())
    if column == len(text):
        return False
    point = (line - 1, column)
    node = file.blob.parsed.tree.root_node.descendant_for_point_range(point, (line - 1, column + 1))
    syntax = file.blob.syntax
    for _ in range(3):  # A docstring's text lies two levels below its statement.
        if node is None or syntax.parts.get(node.type) is Part.COMMENT:
            return node is None
        if node.type in syntax.refine and syntax.refine[node.type](node) is Part.COMMENT:
            return False
        if not node.type.startswith(("string", "doc_", "outer_", "/")):
            break
        node = node.parent
    return True
