from tiergate.analysis.kept_trees import KeptTrees
from tiergate.languages import language_of
from tiergate.languages.parsing import parse


def test_the_oldest_tree_makes_room():
    language = language_of("a.py")
    tree = parse(b"x = 1\n", language)
    kept = KeptTrees(2 * len(tree.source))
    for blob in ("a", "b", "a", "c"):
        kept.keep(blob, language, tree)
    assert [blob for blob in "abc" if kept.get(blob, language)] == ["a", "c"]
