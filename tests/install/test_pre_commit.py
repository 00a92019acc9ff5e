import pytest
import yaml

from tests.hooks.changes import PROJECT
from tiergate.errors import ConfigError
from tiergate.install.pre_commit import Source, add_hooks
from tiergate.readers.automation import PRE_COMMIT_FILE

SOURCE = Source("https://git.example/tiergate", "1234567")
ENTRY = {"repo": SOURCE.url, "rev": "1234567", "hooks": [{"id": "tiergate"}]}
OTHER = "- repo: meta  # why\n  hooks:\n  - id: identity\n"
INDENTED = "".join(f"    {line}\n" for line in OTHER.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# only a comment",
        "fail_fast: true\n",
        "repos: []  # none yet\nfail_fast: true\n",
        "repos:\nfail_fast: true\n",
        f"repos:\n{OTHER}".rstrip(),
        f"---\nrepos:\n{INDENTED}\n# about the next key\nfail_fast: true\n",
        f"repos:\n{OTHER}    description: |\n      two\n      lines\nci:\n  skip: [é]\n",
        f"\ufeffrepos:\n{INDENTED}fail_fast: true\n".replace("\n", "\r\n"),
    ],
)
def test_the_entry_goes_last_and_every_line_is_kept(tmp_path, text):
    file = tmp_path / PRE_COMMIT_FILE
    file.write_bytes(text.encode())
    add_hooks(tmp_path / PRE_COMMIT_FILE, ["pre-commit"], SOURCE)
    edited = file.read_bytes().decode()
    before = yaml.safe_load(text) or {}
    assert yaml.safe_load(edited) == before | {"repos": [*(before.get("repos") or []), ENTRY]}
    assert set(text.replace(" []", "").splitlines()) <= set(edited.splitlines())
    assert edited.count("\r\n") == (edited.count("\n") if "\r" in text else 0)
    assert add_hooks(tmp_path / PRE_COMMIT_FILE, ["pre-commit"], SOURCE).startswith("Kept")
    assert file.read_bytes().decode() == edited


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"repos: [", "validate-config"),
        (b"- a list", "validate-config"),
        (b"repos: [text]", "validate-config"),
        (b"# caf\xe9", "validate-config"),
        (b"{repos: [{repo: meta, hooks: [{id: identity}]}]}", "- id: tiergate"),
    ],
)
def test_what_cannot_be_added_to_is_left_alone(tmp_path, content, advice):
    (tmp_path / PRE_COMMIT_FILE).write_bytes(content)
    with pytest.raises(ConfigError, match=advice):
        add_hooks(tmp_path / PRE_COMMIT_FILE, ["pre-commit"], SOURCE)
    assert (tmp_path / PRE_COMMIT_FILE).read_bytes() == content


def test_local_hooks_run_as_the_published_ones_do(tmp_path):
    add_hooks(tmp_path / PRE_COMMIT_FILE, ["pre-commit", "pre-push"], None)
    manifest = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text())
    published = {hook["id"]: hook for hook in manifest}
    local = [
        hook
        for folder in (tmp_path, PROJECT)
        for hook in yaml.safe_load((folder / PRE_COMMIT_FILE).read_text())["repos"][-1]["hooks"]
    ]
    assert [hook["id"] for hook in local] == ["tiergate", "tiergate-push", "tiergate"]
    for hook in local:
        twin = published[hook["id"]]
        assert twin["entry"] in hook["entry"] and hook["stages"][0] == twin["stages"][0]
        for key in ("always_run", "pass_filenames", "require_serial", "verbose"):
            assert hook[key] == twin[key]
