"""Most of a warm hook's time goes to imports, so these are held by name and not by a clock."""

import subprocess
import sys

import pytest

from tiergate.config.template import commented_config

PROGRAM = """
import sys
already_loaded = set(sys.modules)
from tiergate.cli.main import main
main(["check"])
print(*set(sys.modules) - already_loaded)
"""
# A checkout reads the rules' defaults with PyYAML, so our modules that use it stand for it.
HEAVY = """
    ast_grep_py concurrent dataclasses defusedxml difflib email git inspect jinja2 multiprocessing
    packaging pathlib rapidfuzz shutil tempfile tomli tomlkit urllib xml
    tiergate.analysis.flow tiergate.analysis.line_kinds tiergate.analysis.testing
    tiergate.config.yaml_reader tiergate.history.recent tiergate.readers.sides
    tiergate.config.settings tiergate.readers.automation.plain_yaml
    tiergate.rules.allowlists.check tiergate.rules.confirmation.check
    tiergate.rules.dependencies.check tiergate.rules.duplication.check
    tiergate.rules.silenced_checks.check tiergate.rules.weakened_tests.check
"""
SOURCE = "def greet(name):\n    return 'Hello, ' + name\n"
MANIFEST = '{"version": "1.9.0", "scripts": {"test": "vitest"}}'


@pytest.mark.parametrize(
    ("edit", "also_unneeded"),
    [
        (
            {"greeting.py": SOURCE.replace("Hello", "Welcome")},
            "tiergate.languages.javascript.syntax",
        ),
        ({"README.md": "It greets people.\n"}, "charset_normalizer"),
        ({"package.json": MANIFEST.replace("1.9.0", "1.10.0")}, "charset_normalizer"),
    ],
    ids=["source", "docs", "release"],
)
def test_a_warm_check_of_a_small_change_imports_nothing_heavy(repo, edit, also_unneeded):
    files = {"greeting.py": SOURCE, "README.md": "", "package.json": MANIFEST}
    repo.commit({**files, ".tiergate.yaml": commented_config()})
    repo.stage(edit)
    assert repo.run("check").status == 0
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=repo.path, text=True)
    assert "PASS" in printed
    loaded = set(printed.splitlines()[-1].split())
    assert "tiergate.gate.verdict" in loaded
    assert not loaded & {*HEAVY.split(), also_unneeded}
