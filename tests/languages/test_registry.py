import subprocess
import sys

import pytest

from tiergate.languages import LANGUAGES, is_unknown_code, language_of


@pytest.mark.parametrize(
    ("path", "name", "family"),
    [
        ("a/b.py", "python", "python"),
        ("a.cjs", "javascript", "javascript"),
        ("a.test.tsx", "typescript", "javascript"),
        ("Legacy.PHP", "php", "php"),
        ("tasks/db.rake", "ruby", "ruby"),
    ],
)
def test_the_extension_names_the_language(path, name, family):
    assert (language_of(path).name, language_of(path).family) == (name, family)
    assert not is_unknown_code(path)


@pytest.mark.parametrize("path", ["go", "bin/py", "chart.js/LICENSE", "a.pyi", "a.md", "a.py.bak"])
def test_other_files_are_not_code(path):
    assert language_of(path) is None
    assert not is_unknown_code(path)


@pytest.mark.parametrize("path", ["a.c", "src/A.kt", "run.sh"])
def test_code_in_other_languages_is_recognised(path):
    assert language_of(path) is None
    assert is_unknown_code(path)


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.extensions)
def test_each_language_has_a_grammar_and_its_tables(language):
    assert language.tree_sitter().node_kind_count > 100
    *parts, _ = language.description
    assert all(load() for load in parts)


def test_naming_a_language_loads_no_grammar():
    code = "import sys, tiergate.languages as l; l.language_of('a.py'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "tiergate.languages" in modules
    assert "tree_sitter" not in modules
