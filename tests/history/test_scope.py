import json

import pytest

from tests.history.story import Step, found, tell
from tests.scratch import ScratchRepository

BASE = {"src/auth/token.py": "", "src/pay/card.py": ""}


def shown(repo):
    document = repo.run("scope", "show", "--format", "json").json
    return document["paths"], document["task"]


def stored(repo):
    [file] = (repo.path / ".git/tiergate/scopes").iterdir()
    return file


def test_a_scope_belongs_to_its_branch(repo):
    tell(repo, base=BASE)
    assert repo.run("scope", "set", "src/auth/", "*.md", "--task", "Refresh").status == 0
    repo.git("switch", "-qc", "feature/x")
    assert shown(repo) == ([], "")
    repo.git("switch", "-q", "main")
    assert shown(repo) == (["src/auth", "*.md"], "Refresh")
    assert "Cleared" in repo.run("scope", "clear").out
    assert "no scope" in repo.run("scope", "clear").out
    assert shown(repo) == ([], "")


def test_paths_are_read_from_the_current_folder(repo):
    tell(repo, base=BASE)
    ScratchRepository(repo.path / "src").run("scope", "set", "auth", "../docs")
    assert shown(repo)[0] == ["src/auth", "docs"]


def test_repositories_that_share_a_home_do_not_share_scopes(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("TIERGATE_HOME", str(tmp_path / "home"))
    repo.run("scope", "set", "src")
    assert shown(repo)[0] == ["src"]
    assert shown(ScratchRepository.create(tmp_path / "other"))[0] == []


def test_it_governs_the_branchs_own_commits_only(repo):
    tell(repo, Step(0, "old", {"src/pay/card.py": "a = 1\n"}), base=BASE)
    repo.git("switch", "-qc", "work")
    [own] = tell(repo, Step(500, "own", {"src/pay/card.py": "a = 2\n"}))
    repo.run("scope", "set", "src/auth")
    repo.git("switch", "-q", "main")
    tell(repo, Step(900, "upstream", {"src/pay/bank.py": ""}))
    repo.git("switch", "-q", "work")
    repo.git("merge", "-q", "--no-edit", "main")
    assert found(repo, "instruction_drift") == [("scope_creep", own)]


def test_on_the_main_line_it_governs_what_comes_after(repo):
    tell(repo, Step(0, "old", {"src/pay/card.py": "a = 1\n"}), base=BASE)
    repo.run("scope", "set", "src/auth")
    [new] = tell(repo, Step(5, "new", {"src/pay/card.py": "a = 2\n"}))
    assert found(repo, "instruction_drift") == [("scope_creep", new)]


def test_infer_proposes_and_stores_nothing(repo):
    assert "Nothing to infer" in repo.run("scope", "infer").out
    tell(repo, Step(0, "a", {"src/auth/token.py": "a = 1\n", "uv.lock": ""}), base=BASE)
    repo.stage({"src/auth/deep/key.py": "", "my docs/a.md": ""})
    assert "tiergate scope set 'my docs' src/auth\n" in repo.run("scope", "infer").out
    assert shown(repo) == ([], "")


def test_a_detached_head_has_no_scope(repo):
    tell(repo, base=BASE)
    repo.git("switch", "-q", "--detach")
    result = repo.run("scope", "set", "src")
    assert result.status == 2
    assert "detached" in result.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [("{", "damaged"), ('{"version": 1}', "damaged"), ('{"version": 2}', "newer")],
)
def test_a_store_that_cannot_be_read_is_left_as_it_is(repo, content, cause):
    repo.run("scope", "set", "src")
    assert json.loads(stored(repo).read_text())["version"] == 1
    stored(repo).write_text(content)
    result = repo.run("scope", "set", "docs")
    assert (result.status, stored(repo).read_text()) == (2, content)
    assert cause in result.err
    assert repo.run("scope", "clear").status == 0
