"""Reading the event that an agent writes to a hook's standard input."""

import json
from typing import NamedTuple

from tiergate.agents.protocols import CLAUDE, COPILOT, CURSOR, PROTOCOLS, HookProtocol, Json, Moment
from tiergate.errors import InputError

_MOMENTS = {
    name.lower(): moment
    for protocol in PROTOCOLS.values()
    for moment, name in protocol.events.items()
} | {"subagentstop": Moment.STOP}
# Copilot's own payloads do not name their event, so a field that only one of them has does.
_TELLING_FIELDS = {
    "stopReason": Moment.STOP,
    "toolName": Moment.EDIT,
    "source": Moment.START,
    "prompt": Moment.PROMPT,
}


class HookEvent(NamedTuple):
    host: HookProtocol  # the agent that sent it
    moment: Moment | None  # None for an event that tiergate has no use for
    session: str
    folder: str  # where the agent stands, which need not be in the project
    workspaces: tuple[str, ...]
    transcript: str
    times_sent_back: int  # in this turn, as far as the agent says
    can_edit: bool  # false in plan mode, and when the person has stopped the agent


def read_event(raw: bytes, configured: HookProtocol) -> HookEvent:
    """Read a payload sent to the hook that stands in the settings of `configured`."""
    try:
        payload = json.loads(raw)
    except (ValueError, RecursionError):
        payload = None
    if not isinstance(payload, dict):
        raise InputError("stdin holds no hook event. By hand, run `tiergate check --worktree`.")
    roots, loops = payload.get("workspace_roots"), payload.get("loop_count")
    mode = _text(payload, "permission_mode", "composer_mode")
    was_stopped = _text(payload, "status") in ("aborted", "error")
    return HookEvent(
        _host(payload) if configured is CLAUDE else configured,
        _moment(payload),
        session=_text(payload, "conversation_id", "session_id", "sessionId"),
        folder=_text(payload, "cwd"),
        workspaces=tuple(map(str, roots)) if isinstance(roots, list) else (),
        transcript=_text(payload, "transcript_path", "transcriptPath"),
        times_sent_back=loops if isinstance(loops, int) else bool(payload.get("stop_hook_active")),
        can_edit=mode not in ("plan", "ask") and not was_stopped,
    )


def _host(payload: Json) -> HookProtocol:
    """Cursor and Copilot run the hooks in Claude Code's settings too, with their own payloads."""
    if not payload.keys().isdisjoint(("cursor_version", "workspace_roots", "loop_count")):
        return CURSOR
    is_copilot = not payload.keys().isdisjoint(("sessionId", "stop_reason", "timestamp"))
    return COPILOT if is_copilot and "permission_mode" not in payload else CLAUDE


def _moment(payload: Json) -> Moment | None:
    if name := _text(payload, "hook_event_name"):
        return _MOMENTS.get(name.lower())
    if "stop_hook_active" in payload:
        return Moment.STOP
    return next((moment for key, moment in _TELLING_FIELDS.items() if key in payload), Moment.STOP)


def _text(payload: Json, *keys: str) -> str:
    return next((value for key in keys if isinstance(value := payload.get(key), str) and value), "")
