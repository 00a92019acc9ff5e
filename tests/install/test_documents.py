import pytest

from tiergate.errors import ConfigError
from tiergate.install import documents

GATE = {"tiergate": {"run": "tiergate check"}}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yml", ""),
        ("a.yml", "# all of it\n# is a comment\n"),
        ("a.yml", "pre-commit:\ncolors: false\n"),
        ("a.yml", "pre-commit: # why\n    parallel: true\n\n# next\npre-push:\n    piped: true"),
        ("a.yml", "pre-commit:\n  commands:\n    lint:\n      run: |\n        x\n  piped: true\n"),
        ("a.yml", "pre-commit:\r\n  commands:\r\n    lint: {run: x} # why\r\n"),
        (
            "a.toml",
            '# why\n[pre-commit.commands.lint]\nrun = "x" # so\n\n[pre-push]\npiped = true\n',
        ),
        ("a.toml", "colors = false\r\n"),
        ("a.json", '{\n  "colors": false\n}\n'),
    ],
)
def test_a_key_is_added_and_every_line_is_kept(tmp_path, name, text):
    (file := tmp_path / name).write_bytes(text.encode())
    documents.add(file, ["pre-commit", "commands"], GATE)
    assert documents.read(file, "")["pre-commit"]["commands"]["tiergate"] == GATE["tiergate"]
    edited = file.read_bytes().decode()
    assert set(text.splitlines()) <= {line.rstrip(",") for line in edited.splitlines()}
    assert edited.count("\r\n") == (edited.count("\n") if "\r" in text else 0)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yml", "pre-commit: &both\n  piped: true\npre-push: *both\n"),
        ("a.yml", "pre-commit: {piped: true}\n"),
        ("a.yml", "pre-commit: [text]\n"),
        ("a.jsonc", "// why\n{}\n"),
    ],
)
def test_an_edit_that_would_change_anything_else_is_left_to_the_user(tmp_path, name, text):
    (file := tmp_path / name).write_bytes(text.encode())
    with pytest.raises(ConfigError, match="run: tiergate check"):
        documents.add(file, ["pre-commit", "commands"], GATE)
    assert file.read_bytes() == text.encode()
