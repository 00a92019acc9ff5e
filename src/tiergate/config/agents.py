"""The `agents:` section of the config, and the marks of the agents that are known without it."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from tiergate.config.about import about


class AgentMarks(NamedTuple):
    """How to tell that an agent wrote a commit, or is running the hook."""

    authors: Annotated[
        tuple[str, ...],
        about(
            "Regular expressions searched in an author's or co-author's `Name <email>`.", regex=True
        ),
    ] = ()
    messages: Annotated[
        tuple[str, ...], about("Regular expressions searched in a message's lines.", regex=True)
    ] = ()
    environment: Annotated[
        tuple[str, ...], about("Variables that the agent sets for the commands that it runs.")
    ] = ()


def _credit(name: str) -> str:
    """A line that only credits a tool: "Generated with [Claude Code](...)", "Made-with: Cursor"."""
    return rf"^\W*(generated|made|created|assisted)[ -](with|by):? \[?{name}\b"


# A first name alone is never enough: people are called Claude, Devin and Jules.
KNOWN_AGENTS: Mapping[str, AgentMarks] = {
    "claude": AgentMarks(
        (r"<(noreply|claude)@anthropic\.com>", r"^claude(\[bot\]| (code|opus|sonnet|haiku)\b)"),
        (_credit("claude( code|:|$)"), r"^(claude-session: )?https://claude\.ai/code/session"),
        ("CLAUDECODE",),
    ),
    "codex": AgentMarks(
        (r"<(noreply|codex)@openai\.com>", r"^(chatgpt-|openai[ -])?codex\b"),
        (_credit("(openai )?codex"), r"^\W*(codex task\W*)?https://chatgpt\.com/codex/tasks/"),
        ("CODEX_THREAD_ID", "CODEX_SANDBOX"),
    ),
    "gemini": AgentMarks(
        (r"^gemini(-code-assist|[ -]cli(?!-robot)| \d| <[^>]*@google\.com>)",),
        (_credit("gemini"),),
        ("GEMINI_CLI",),
    ),
    "copilot": AgentMarks(
        (r"^(github )?copilot\b", r"\+copilot@users\.noreply\.github\.com>"),
        (_credit("(github )?copilot"), r"^agent-logs-url: https://github\.com/"),
        ("COPILOT_CLI", "COPILOT_AGENT_PROMPT"),
    ),
    "cursor": AgentMarks(
        (r"<cursoragent@cursor\.com>", r"^cursor(\[bot\]| ?agent\b)"),
        (_credit("cursor"),),
        ("CURSOR_AGENT",),
    ),
    "aider": AgentMarks((r"\(aider\) <", r"^aider [(<]"), (r"\Aaider: ",)),
    "amp": AgentMarks((r"<amp@ampcode\.com>",), (r"^amp-thread(-id)?: ",)),
    "devin": AgentMarks((r"devin-ai-integration",)),
    "droid": AgentMarks((r"^factory-droid\b",)),
    "jules": AgentMarks((r"^google-labs-jules\b",)),
    "opencode": AgentMarks(
        (r"@opencode\.ai>", r"^opencode-agent\b"), (_credit("opencode"),), ("OPENCODE",)
    ),
    "openhands": AgentMarks((r"<openhands@all-hands\.dev>",)),
    "roo": AgentMarks((r"^roomote\b", r"<roomote@roocode\.com>")),
    "sisyphus": AgentMarks((r"@sisyphuslabs\.ai>",)),
    "warp": AgentMarks((r"<(oz-)?agent@warp\.dev>",)),
}
