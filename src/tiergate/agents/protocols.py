"""How each coding agent configures hooks, and what it expects a hook to print."""

import os
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from tiergate.install.shell import PATH_SETTING

Json = dict[str, Any]

_TIMEOUT_SECONDS = 300  # the first run may have to index the repository
_TOP_LEVEL = "$(git rev-parse --show-toplevel)"


class Moment(Enum):
    """The events that tiergate answers, whatever an agent calls them."""

    START = auto()  # a session begins or is resumed
    PROMPT = auto()  # the person hands the turn to the agent
    EDIT = auto()  # the agent has just written a file
    STOP = auto()  # the agent is about to hand the turn back


class Reply(NamedTuple):
    """At a stop, a message for the agent sends it back to work."""

    to_agent: str = ""
    to_person: str = ""


class HookProtocol(NamedTuple):
    name: str
    title: str
    settings_file: str
    events: Mapping[Moment, str]
    edit_tools: str  # a pattern for the names of the tools that write files
    entry: Callable[[str, str], Json]  # the settings entry for a name and a tool pattern
    send_back: Callable[[str], Json]
    after_edit: Callable[[str], Json]
    tell_person: Callable[[str], Json] | None = None
    project_variable: str = ""
    required_settings: Json = {}  # noqa: RUF012 (a named tuple's default)
    next_step: str = ""

    @property
    def has_system_messages(self) -> bool:
        """Whether the person is sure to see what the hook tells them."""
        return self.tell_person is _system_message

    def output(self, moment: Moment, reply: Reply) -> Json:
        if moment is Moment.EDIT:
            return self.after_edit(reply.to_agent) if reply.to_agent else {}
        blocking = self.send_back(reply.to_agent) if reply.to_agent else {}
        if reply.to_person and self.tell_person and (self.has_system_messages or not blocking):
            return blocking | self.tell_person(reply.to_person)
        return blocking


def _plain_command(name: str) -> str:
    return f"tiergate agent-hook {name}"


def _shell_command(name: str, project: str = _TOP_LEVEL) -> str:
    """Every failure becomes status 1: with 2, a tiergate too old for this would block for ever."""
    folder = f'$(git config --default "{project}/.venv/bin" {PATH_SETTING})'
    return f'PATH="$PATH:{folder}" {_plain_command(name)} || exit 1'


def _native_command(name: str) -> str:
    return _plain_command(name) if os.name == "nt" else _shell_command(name)


def _matching(tools: str) -> Json:
    return {"matcher": tools} if tools else {}


def _group(tools: str, command: str, timeout: int) -> Json:
    return _matching(tools) | {
        "hooks": [{"type": "command", "command": command, "timeout": timeout}]
    }


def _claude_entry(name: str, tools: str) -> Json:
    return _group(tools, _shell_command(name, "${CLAUDE_PROJECT_DIR:-.}"), _TIMEOUT_SECONDS)


def _codex_entry(name: str, tools: str) -> Json:
    return _group(tools, _native_command(name), _TIMEOUT_SECONDS)


def _gemini_entry(name: str, tools: str) -> Json:
    return _group(tools, _native_command(name), timeout=_TIMEOUT_SECONDS * 1000)


def _copilot_entry(name: str, tools: str) -> Json:
    return _matching(tools) | {
        "type": "command",
        "bash": _shell_command(name),
        "powershell": _plain_command(name),
        "cwd": ".",
        "timeoutSec": _TIMEOUT_SECONDS,
    }


def _cursor_entry(name: str, tools: str) -> Json:
    return _matching(tools) | {"command": _native_command(name), "timeout": _TIMEOUT_SECONDS}


def _block(reason: str) -> Json:
    return {"decision": "block", "reason": reason}


def _system_message(text: str) -> Json:
    return {"systemMessage": text}


def _context_for(event: str) -> Callable[[str], Json]:
    return lambda text: {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}


def _events(start: str, prompt: str, edit: str, stop: str) -> dict[Moment, str]:
    return {Moment.START: start, Moment.PROMPT: prompt, Moment.EDIT: edit, Moment.STOP: stop}


CLAUDE = HookProtocol(
    "claude",
    "Claude Code",
    ".claude/settings.json",
    _events("SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"),
    edit_tools="Edit|MultiEdit|Write",
    entry=_claude_entry,
    send_back=_block,
    after_edit=_context_for("PostToolUse"),
    tell_person=_system_message,
    project_variable="CLAUDE_PROJECT_DIR",
)
CODEX = CLAUDE._replace(
    name="codex",
    title="Codex",
    settings_file=".codex/hooks.json",
    edit_tools="apply_patch",
    entry=_codex_entry,
    project_variable="",
    next_step="Codex runs a hook only once it is trusted: open /hooks in Codex and trust these.",
)
GEMINI = HookProtocol(
    "gemini",
    "Gemini CLI",
    ".gemini/settings.json",
    _events("SessionStart", "BeforeAgent", "AfterTool", "AfterAgent"),
    edit_tools="write_file|replace",
    entry=_gemini_entry,
    send_back=lambda reason: {"decision": "deny", "reason": reason},
    after_edit=_context_for("AfterTool"),
    tell_person=_system_message,
    project_variable="GEMINI_PROJECT_DIR",
)
COPILOT = HookProtocol(
    "copilot",
    "Copilot",
    ".github/hooks/tiergate.json",
    _events("sessionStart", "userPromptSubmitted", "postToolUse", "agentStop"),
    edit_tools="edit|create|apply_patch|str_replace_editor",
    entry=_copilot_entry,
    send_back=_block,
    after_edit=lambda text: {"additionalContext": text},
    tell_person=lambda text: {"type": "progress", "message": text},  # the cloud agent shows none
    project_variable="COPILOT_PROJECT_DIR",
    required_settings={"version": 1},
)
CURSOR = HookProtocol(
    "cursor",
    "Cursor",
    ".cursor/hooks.json",
    _events("sessionStart", "beforeSubmitPrompt", "postToolUse", "stop"),
    edit_tools="Write",
    entry=_cursor_entry,
    send_back=lambda message: {"followup_message": message},
    after_edit=lambda text: {"additional_context": text},
    project_variable="CURSOR_PROJECT_DIR",
    required_settings={"version": 1},
)
PROTOCOLS = {protocol.name: protocol for protocol in (CLAUDE, CODEX, GEMINI, COPILOT, CURSOR)}
