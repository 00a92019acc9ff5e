import pytest
from hypothesis import given
from hypothesis import strategies as st

from tiergate import limits
from tiergate.errors import UnreadableError
from tiergate.languages import LANGUAGES, language_of
from tiergate.languages.parsing import parse

PYTHON = language_of("a.py")
TYPESCRIPT = language_of("a.ts")
TEXT = 'def greet():\n\x0c\n    return "café"\n'


def nested_blocks(levels, indent):
    return b"".join(indent * n + b"if a:\n" for n in range(levels)) + indent * levels + b"pass\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16", "utf-16-be", "utf-32"]
)
def test_any_way_of_saving_gives_the_same_text(encoding, line_end):
    parsed = parse(TEXT.replace("\n", line_end).encode(encoding), PYTHON)
    assert (parsed.source, parsed.errors) == (TEXT.encode(), ())


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.extensions)
def test_an_empty_file_is_clean(language):
    assert parse(b"", language).errors == ()


def test_a_nul_in_a_string_is_not_binary_content():
    raw = b'const separator = "\0"\nconst next = 1\n'
    parsed = parse(raw, TYPESCRIPT)
    assert (parsed.source, parsed.errors) == (raw, ())


def test_errors_name_only_the_broken_lines():
    raw = b"def a():\n    return 1\n\n\ndef b():\n    return 1 $ 2\n\n\ndef c():\n    return 3\n"
    assert parse(raw, PYTHON).errors == ((6, 6),)


def test_a_missing_token_is_an_error():
    raw = b"class A {\n  int a = 1\n  int b = 2;\n}\n"
    assert parse(raw, language_of("A.java")).errors == ((2, 2),)


UNREADABLE = {
    "larger than": b"a = 1\n" * (limits.MAX_SOURCE_BYTES // 6 + 1),
    "line is longer": b"a = '" + b"x" * limits.MAX_LINE_BYTES + b"'\n",
    "LFS pointer": b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n",
    "binary": bytes(range(256)) * 4,
    "levels of indentation": nested_blocks(600, b" "),
    "of indentation": nested_blocks(600, b"\t"),
    "comments": b"def a():\n    a = 1\n" + b"    # old\n\n" * 2 * limits.MAX_COMMENT_RUN,
    "runs of comments": (b"a = 1\n" + b"# old\n" * (limits.MAX_COMMENT_RUN // 2)) * 5,
    "nested more than": b"a = " + b"[" * limits.MAX_TREE_DEPTH + b"]" * limits.MAX_TREE_DEPTH,
}


@pytest.mark.parametrize("reason", UNREADABLE)
def test_what_would_crash_or_stall_the_parser_is_refused(reason):
    with pytest.raises(UnreadableError, match=reason):
        parse(UNREADABLE[reason], PYTHON)


NEAR_THE_LIMITS = {
    "indentation": nested_blocks(limits.MAX_INDENT_LEVELS, b" "),
    "wide-alignment": b"a = (1,\n" + b" " * 300 + b"2)\n",
    "many-short-comments": b"# why\na = 1\n" * (2 * limits.MAX_COMMENT_RUN),
    "flat-table": b"a = [\n" + b"1,\n" * (2 * limits.MAX_TREE_DEPTH) + b"]\n",
}


@pytest.mark.parametrize("name", NEAR_THE_LIMITS)
def test_large_but_harmless_files_are_read(name):
    assert parse(NEAR_THE_LIMITS[name], PYTHON).errors == ()


FRAGMENTS = [
    *"(){}[]<>&|*,;:=.\"'`#@$~\n\t é\0",
    "type ",
    "def f",
    "import",
    "new(",
    "//",
    "<?php ",
]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=60), st.sampled_from(LANGUAGES))
def test_any_text_gives_errors_within_the_file_or_a_refusal(fragments, language):
    raw = ("start\n" * 40 + "".join(fragments)).encode()
    try:
        parsed = parse(raw, language)
    except UnreadableError as error:
        assert "binary" in str(error)
    else:
        assert len(parsed.source) == len(raw) if language.container else parsed.source == raw
        assert bool(parsed.errors) == parsed.tree.root_node.has_error
        assert all(1 <= first <= last <= raw.count(b"\n") + 1 for first, last in parsed.errors)
