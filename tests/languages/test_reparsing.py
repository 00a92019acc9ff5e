"""A tree that reuses another version's is the tree that the text alone would give."""

import difflib
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.table import all_cases
from tiergate.languages import language_of
from tiergate.languages.parsing import parse_source
from tiergate.languages.reparsing import edited_tree

PYTHON = language_of("a.py")


@cache
def sources():
    files = (item for case in all_cases()[::7] for item in case.after.items())
    return [(language_of(path), text) for path, text in files if text and language_of(path)]


def edits_between(old, new):
    steps = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [
        (range(a + 1, b + 1), range(c + 1, d + 1)) for how, a, b, c, d in steps if how != "equal"
    ]


def described(node):
    return node.type, node.byte_range, node.start_point, [described(part) for part in node.children]


@settings(max_examples=200)
@given(st.data())
def test_lines_that_are_dropped_repeated_or_indented(data):
    language, text = sources()[data.draw(st.integers(0, len(sources()) - 1))]
    old = text.encode().splitlines(keepends=True)
    new = list(old)
    for at in data.draw(st.sets(st.integers(0, len(old) - 1), min_size=1, max_size=3)):
        new[at] = data.draw(st.sampled_from([b"", old[at] * 2, b"    " + old[at], b"\n" + old[at]]))
    source = b"".join(new)
    edits = edits_between(old, source.splitlines(keepends=True))

    reused = parse_source(source, language, parse_source(b"".join(old), language), edits)

    alone = parse_source(source, language)
    assert described(reused.tree.root_node) == described(alone.tree.root_node)
    assert reused.errors == alone.errors


def test_a_tree_is_reused_only_if_the_edits_are_all_that_differs():
    old = b"a = 1\nb = 2\nc = 3\n"
    tree, second_line = parse_source(old, PYTHON).tree, [(range(2, 3), range(2, 3))]

    assert edited_tree(tree, old, b"a = 1\nb = 22\nc = 3\n", second_line)
    assert not edited_tree(tree, old, b"A = 1\nb = 22\nc = 3\n", second_line)
    assert not edited_tree(tree, old, b"a = 1\nb = 22\nC = 3\n", second_line)
    assert not edited_tree(tree, old, b"a = 1\nb = 22", second_line)
    assert not tree.root_node.has_changes
