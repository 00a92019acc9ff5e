"""Counting the code lines of a test file, which is done without an outline."""

import pytest

from tiergate.languages import language_of
from tiergate.languages.parsing import parse
from tiergate.languages.source_lines import count_code_lines


@pytest.mark.parametrize(
    ("path", "text", "count"),
    [
        ("a.go", "package a\nvar b = 1 /* why\nplain words\nmore */\n\nvar c = 2\n// d\n", 3),
        ("a.py", 'def f():\n    r"""Why.\n    plain words\n    """\n    a = 1\n    b = 2\n', 3),
        ("a.rb", "a = 1\n=begin\nplain words\nmore words\n=end\nb = 2\n", 2),
        ("a.ts", "a();\n/*\nplain words\n}\n*/\nb(\n1,\n);\n", 4),
    ],
)
def test_words_inside_a_long_comment_are_no_code(path, text, count):
    parsed = parse(text.encode(), language_of(path))
    lines = parsed.source.split(b"\n")
    assert count_code_lines(parsed, lines, range(1, len(lines) + 1)) == count
