import subprocess
import sys
from pathlib import Path

import pytest

from tests.renaming import disguise, names_in, rename, strip_comments
from tiergate.data import data_path
from tiergate.gate.golden_cases import read_set


def case(name):
    return read_set(Path(data_path("golden_set", name)))[0]


def test_own_names_and_paths_go_and_a_librarys_stay():
    original = case("REJECT-05")
    _, after = disguise(original.before, original.after)
    names = names_in(after)
    assert names.isdisjoint({"runTool", "ToolCall", "workspace", "directory", "params", "output"})
    assert {"fs", "rm", "recursive", "force", "resolve", "String", "join"} <= names
    assert set(after).isdisjoint(original.after)


def test_the_seed_chooses_the_names():
    files = case("PASS-05").after
    assert rename(files, seed=1) == rename(files, seed=1) != rename(files, seed=2)


def test_disguised_code_still_passes_its_own_tests(repo):
    original = case("PY-PASS-04")
    _, after = disguise(original.before, original.after)
    repo.write(after)
    assert not any("gate" in path or b"evaluate_call" in raw for path, raw in after.items())
    command = [sys.executable, "-m", "pytest", "-q"]
    environ = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=repo.path, env=environ, capture_output=True, text=True)
    assert "5 passed" in done.stdout


@pytest.mark.parametrize(
    ("source", "stripped"),
    [
        (b'"""Doc."""\n# Plain.\nx = y  # More.\n', b"x = y  \n"),
        (b"# Rationale: small,\n# and ours.\nx = y\n", None),
        (b"x = y  # tiergate: allow R7 one table\n", None),
        (b"# The proxy's limit.\nx = y > 45\n", None),
    ],
)
def test_only_ordinary_comments_are_stripped(source, stripped):
    assert strip_comments({"a.py": source}) == {"a.py": stripped or source}
