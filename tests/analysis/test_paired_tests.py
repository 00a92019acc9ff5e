"""Tests are followed across a change by their names and their code."""

import pytest

from tiergate.analysis.blobs import with_blob_cache
from tiergate.analysis.comparison import Comparison
from tiergate.analysis.testing.identity import PairedTests
from tiergate.config.load import config_for
from tiergate.git import sources
from tiergate.git.throwaway import throwaway


def outcome(before, after):
    """Return the tests that changed their name or file, those gone, and those that are new."""

    def name(test):
        return f"{test.file.path}: {' > '.join(test.qualified_name)}"

    def pair(blobs):
        tests = PairedTests(Comparison(change, config_for(change)[0], blobs))
        moved = {name(old): name(new) for old, new in tests.kept if name(old) != name(new)}
        return moved, [*map(name, tests.gone)], [*map(name, tests.new)]

    old, new = ({path: text.encode() for path, text in side.items()} for side in (before, after))
    with throwaway() as scratch:
        head = scratch.commit(dict.fromkeys(old) | new, scratch.commit(old))
        change = sources.commit(scratch.repository, head)
        return with_blob_cache(scratch.repository, pair, use_cache=False)


def test_a_test_is_followed_through_a_move_and_a_rename():
    stays = "def test_tax():\n    assert tax(1) == 2\n"
    before = {"tests/test_a.py": stays + "def test_sum():\n    assert total([3]) == 3\n"}
    moved = "class TestCart:\n    def test_total():\n        assert total([3]) == 3\n"
    renames = {"tests/test_a.py: test_sum": "tests/test_b.py: TestCart > test_total"}
    after = {"tests/test_a.py": stays, "tests/test_b.py": moved}
    assert outcome(before, after) == (renames, [], [])


def test_blocks_of_one_title_are_told_apart_by_their_group():
    def group(title, value):
        return f"describe('{title}', () => {{ it('adds', () => expect(f()).toBe({value})) }})\n"

    before = {"a.test.js": group("cart", 1) + group("order", 2)}
    after = {"a.test.js": group("order", 3)}
    assert outcome(before, after) == ({}, ["a.test.js: cart > adds"], [])


def test_subtests_come_and_go_by_themselves():
    def suite(title, body):
        run = f't.Run("{title}", func(t *T) {{ {body} }})'
        return {"a_test.go": f"package a\nfunc TestCart(t *T) {{\n{run}\n}}\n"}

    found = outcome(suite("empty", "same(t, Total(), 0)"), suite("full", "t.Log(1)"))
    assert found == ({}, ["a_test.go: TestCart > empty"], ["a_test.go: TestCart > full"])


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("src/test/java/ATest.java", "class ATest { @Test void adds() { f(); } }", "ATest > adds"),
        ("tests/a.rs", "#[tokio::test]\nasync fn adds() { f(); }", "adds"),
        ("spec/a_spec.rb", "describe Cart do\n  it('adds') { f }\nend", "Cart > adds"),
        ("tests/ATest.php", "<?php class ATest { function testAdds() {} }", "ATest > testAdds"),
    ],
)
def test_each_language_names_its_tests(path, text, name):
    assert outcome({"README.md": "A"}, {path: text}) == ({}, [], [f"{path}: {name}"])
