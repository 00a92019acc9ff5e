import pytest

from tests.history.story import Step, tell
from tests.report import schemas
from tiergate.authorship import Attribution
from tiergate.config.load import default_config

PERSON = "ana <ana@example.com>"
CLAUDE = "Co-Authored-By: Claude Opus 4.5 <noreply@anthropic.com>"
COPILOT = "Co-authored-by: Copilot <1+Copilot@users.noreply.github.com>"


@pytest.mark.parametrize(
    ("author", "body", "agent"),
    [
        (PERSON, CLAUDE, "claude"),
        (PERSON, "\N{ROBOT FACE} Generated with [Claude Code](https://claude.ai/code)", "claude"),
        (PERSON, f"{COPILOT}\n{CLAUDE}\n{CLAUDE}", "claude"),
        (PERSON, "Co-authored-by: Codex <noreply@openai.com>", "codex"),
        (PERSON, "Made-with: Cursor", "cursor"),
        (PERSON, "Amp-Thread-ID: https://example.com/threads/1", "amp"),
        ("copilot-swe-agent[bot] <1+Copilot@users.noreply.github.com>", CLAUDE, "copilot"),
        ("Cursor Agent <cursoragent@cursor.com>", "", "cursor"),
        ("gemini-code-assist[bot] <1@users.noreply.github.com>", "", "gemini"),
        ("ana (aider) <ana@example.com>", "", "aider"),
        ("Claude Martin <claude@example.com>", "", "none"),
        ("Devin Jules <codexfan@example.com>", "Made by Claude Martin", "none"),
        ("gemini-cli-robot <gemini-cli-robot@google.com>", "", "none"),
        (PERSON, "Support files generated with Claude Code, and move the cursor", "none"),
    ],
)
def test_the_marks_of_an_agent(author, body, agent):
    assert Attribution(default_config()).of(author, f"a change\n\n{body}") == agent


@pytest.fixture
def mixed(repo):
    tell(
        repo,
        Step(0, f"one\n\n{CLAUDE}", {"a.py": "def low(n):\n    return n < 37\n"}),
        Step(1, "two\n\nRun-By: builder"),
        Step(2, "three"),
        base={"b.py": ""},
    )
    repo.git("switch", "-qc", "topic")
    tell(repo, Step(3, f"four\n\n{COPILOT}"), Step(4, "five"))
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "--no-edit", "topic")
    repo.write({".tiergate.yaml": "agents:\n  builder: {messages: ['^run-by: builder']}\n"})
    return repo


def test_a_replay_counts_verdicts_per_agent(mixed):
    report = mixed.run("replay", "--format", "json").json
    schemas.REPLAY.validate(report)
    agents = [commit["agent"] for commit in report["commits"]]
    assert agents == ["copilot", "none", "builder", "claude", "none"]
    assert report["agents"]["claude"] == {"commits": 1, "PASS": 0, "REVIEW": 1, "REJECT": 0}
    assert report["agents"]["none"] == {"commits": 2, "PASS": 2, "REVIEW": 0, "REJECT": 0}


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_the_table_is_shown_when_there_is_an_agent(mixed, format):
    report = mixed.run("replay", "--format", format).out
    assert "Most violated" in report and "builder" in report and "R9 (1)" in report
    assert "Most violated" not in mixed.run("replay", "-n", 1, "HEAD~", "--format", format).out
