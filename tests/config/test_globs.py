import subprocess

import pytest

from tiergate.config.globs import matches

PATHS = [
    "a.py",
    "build",
    "lib/build/out.js",
    "src/a.py",
    "src/[id]/page.ts",
    "src/core/b.ts",
    "src/core/deep/c.py",
    "other/src/a.py",
    ".hidden/café.py",
]
GITIGNORE_GLOBS = r"""
    *.py a.py /a.py src /src src/ src/* src/*.py src/** src/**/*.py **/core **/src/a.py build/
    build ?.py [ab].* [!a].* [^a].* src/\[id\] ** * src/core/ SRC src/**/deep/ sr */a.py
"""


def test_globs_agree_with_gitignore(repo):
    repo.write(dict.fromkeys(PATHS, ""))
    for glob in GITIGNORE_GLOBS.split():
        listing = ["git", "ls-files", "-z", "--others", "--ignored", f"--exclude={glob}"]
        ignored = subprocess.check_output(listing, cwd=repo.path).decode().split("\0")[:-1]
        assert {path for path in PATHS if matches(path, [glob])} == set(ignored), glob


@pytest.mark.parametrize(
    ("path", "globs", "expected"),
    [
        ("src/a.py", [], False),
        ("src/a.py", [""], False),
        ("src/a.py", ["."], True),
        ("src/a.py", ["./src"], True),
        ("lib/src/a.py", ["./src"], False),
        ("src/a.tsx", ["*.{ts,tsx}"], True),
        ("src/a.js", ["*.{ts,tsx}"], False),
        ("{{name}}/a.py", ["{{name}}/"], True),
        ("old/keep.py", ["old/", "!keep.py"], False),
        ("old/keep.py", ["!keep.py", "old/"], True),
    ],
)
def test_braces_negation_and_dots(path, globs, expected):
    assert matches(path, globs) is expected


def test_a_glob_made_to_backtrack_finishes():
    assert not matches("/".join(["a" * 60] * 40), ["**/" * 30 + "*a" * 30 + "b"])
