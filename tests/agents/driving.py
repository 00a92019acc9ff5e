"""Each agent as its documentation describes it: its payloads, and how it reads a hook's answer."""

import io
import json
import sys
from dataclasses import dataclass, field
from unittest import mock

from tests.hooks import shell
from tests.scratch import ScratchRepository

SETTINGS = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "copilot": ".github/hooks/tiergate.json",
    "cursor": ".cursor/hooks.json",
}
_EVENTS = {
    "claude": "SessionStart UserPromptSubmit PostToolUse Stop",
    "codex": "SessionStart UserPromptSubmit PostToolUse Stop",
    "gemini": "SessionStart BeforeAgent AfterTool AfterAgent",
    "copilot": "sessionStart userPromptSubmitted postToolUse agentStop",
    "cursor": "sessionStart beforeSubmitPrompt postToolUse stop",
}
EDIT_TOOLS = {
    "claude": "Edit",
    "codex": "apply_patch",
    "gemini": "write_file",
    "copilot": "edit",
    "cursor": "Write",
}


def event_name(agent, moment):
    return _EVENTS[agent].split()[["start", "prompt", "edit", "stop"].index(moment)]


def payload(agent, moment, folder, session="one", loops=0):
    tool = EDIT_TOOLS[agent]
    if agent == "copilot":
        return {"sessionId": session, "timestamp": 1_760_000_000_000, "cwd": folder} | {
            "start": {"source": "new", "initialPrompt": "go"},
            "prompt": {"prompt": "go"},
            "edit": {"toolName": tool, "toolArgs": {}, "toolResult": {"resultType": "success"}},
            "stop": {"transcriptPath": "", "stopReason": "end_turn", "stop_hook_active": loops > 0},
        }[moment]
    common = {"hook_event_name": event_name(agent, moment), "transcript_path": None}
    own = {
        "start": {"source": "startup"},
        "prompt": {"prompt": "go"},
        "edit": {"tool_name": tool, "tool_input": {}},
        "stop": {"stop_hook_active": loops > 0},
    }[moment]
    if agent == "cursor":
        common |= {"conversation_id": session, "cursor_version": "2.4", "workspace_roots": [folder]}
        return common | ({"status": "completed", "loop_count": loops} if moment == "stop" else own)
    extra = {
        "claude": {"permission_mode": "default"},
        "codex": {"permission_mode": "default", "model": "a-model", "turn_id": "turn"},
        "gemini": {"timestamp": "2026-01-01T00:00:00Z"},
    }[agent]
    return common | {"session_id": session, "cwd": folder} | extra | own


@dataclass
class Answer:
    status: int
    output: dict
    err: str

    @property
    def sent_back(self):
        """What the agent is given to go on with, if anything."""
        return self.output.get("reason") or self.output.get("followup_message") or ""

    @property
    def shown(self):
        return self.output.get("systemMessage", "")

    @property
    def is_silent(self):
        return (self.status, self.output, self.err) == (0, {}, "")


@dataclass
class Driver:
    """Sends events in this process, or through a shell with the command from the settings."""

    repo: ScratchRepository
    agent: str = "claude"
    command: tuple = ()
    through_shell: bool = False
    session: str = "one"
    loops: int = 0
    env: dict = field(default_factory=lambda: dict(shell.WITH_TIERGATE))

    def send(self, moment, **fields):
        event = payload(self.agent, moment, str(self.repo.path), self.session, self.loops) | fields
        result = self._run(moment, json.dumps(event))
        answer = Answer(result.status, json.loads(result.out or "{}"), result.err)
        if moment == "stop":
            self.loops = self.loops + 1 if answer.sent_back or answer.status == 2 else 0
        return answer

    def stop(self, files=None, **fields):
        self.repo.write(files or {})
        return self.send("stop", **fields)

    def entry(self, moment):
        hooks = json.loads((self.repo.path / SETTINGS[self.agent]).read_text())["hooks"]
        return hooks[event_name(self.agent, moment)][-1]

    def _run(self, moment, stdin):
        if self.through_shell:
            handler = self.entry(moment).get("hooks", [self.entry(moment)])[0]
            command = handler.get("bash") or handler["command"]
            return shell.run(self.repo, "sh", "-c", command, env=self.env, stdin=stdin)
        with mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()))):
            return self.repo.run(*(self.command or ("agent-hook", self.agent)))


def install(repo, *agents):
    for agent in agents:
        result = repo.run("init", "--agent", agent, "--no-index")
        assert result.status == 0, result.err
    repo.commit(message="set up the gate")
