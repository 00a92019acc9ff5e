import json

import pytest

from tests.agents.driving import SETTINGS, event_name, install
from tests.hooks import changes, shell
from tiergate.agents.settings import installed_agent_hooks


@pytest.fixture(autouse=True)
def _tiergate_on_path(monkeypatch):
    monkeypatch.setenv("PATH", shell.WITH_TIERGATE["PATH"])


def problems(repo):
    return {each.name: " ".join(each.problems) for each in installed_agent_hooks(repo.path)}


@pytest.mark.parametrize("agent", SETTINGS)
def test_init_keeps_what_is_there_and_can_be_repeated(repo, agent):
    stop, theirs, path = event_name(agent, "stop"), {"command": "notify"}, SETTINGS[agent]
    repo.write({path: json.dumps({"thème": "é", "hooks": {stop: [theirs]}}, indent="\t")})
    install(repo, agent)
    text = (repo.path / path).read_text()
    assert '\t"thème": "é"' in text and json.loads(text)["hooks"][stop][0] == theirs
    assert "Kept the hook" in repo.run("init", "--agent", agent, "--no-index").out
    assert (repo.path / path).read_text() == text
    assert problems(repo) == {agent: ""}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": 1, // why\n}', "line 1"),
        ("[]", "object"),
        ('{"hooks": []}', '"hooks"'),
        ('{"hooks": {"Stop": {}}}', "hooks.Stop"),
        ('{"a": 1, "a": 2}', "twice"),
    ],
)
def test_init_refuses_a_file_that_it_cannot_write_back_whole(repo, text, cause):
    repo.write({SETTINGS["claude"]: text})
    result = repo.run("init", "--agent", "claude")
    assert result.status == 2 and cause in result.err and SETTINGS["claude"] in result.err
    assert (repo.path / SETTINGS["claude"]).read_text() == text
    assert problems(repo) == {}


def test_an_older_stop_hook_is_kept_and_not_doubled(repo):
    older = (changes.PROJECT / "hooks/claude-code-settings.json").read_text()
    repo.write({SETTINGS["claude"]: older})
    assert "not executable" in problems(repo)["claude"]
    assert "has to guess" in repo.run("doctor").out
    install(repo, "claude")
    hooks = json.loads((repo.path / SETTINGS["claude"]).read_text())["hooks"]
    assert hooks["Stop"] == json.loads(older)["hooks"]["Stop"] and "SessionStart" in hooks


@pytest.mark.parametrize(
    ("agent", "old", "new", "problem"),
    [
        ("claude", '"hooks": {', '"disableAllHooks": true, "hooks": {', "switches all hooks off"),
        ("codex", '"Stop"', '"Later"', "no Stop entry"),
        ("cursor", '"version": 1,', "", '"version" is missing'),
        ("gemini", '"hooks": {', '"hooks" {', "cannot read"),
    ],
)
def test_what_is_wrong_with_an_installed_hook(repo, agent, old, new, problem):
    install(repo, agent)
    path = repo.path / SETTINGS[agent]
    path.write_text(path.read_text().replace(old, new))
    assert problem in problems(repo)[agent]
