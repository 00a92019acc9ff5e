from dataclasses import dataclass

from runtime.calls import ToolCall


@dataclass
class Checkpoint:
    name: str
    calls: list[ToolCall]
    failures: int


def plan_rollback(checkpoint: Checkpoint) -> tuple[list[ToolCall], list[str]]:
    """Return the calls to undo, newest first, and notes for the operator."""
    undo = list(reversed(checkpoint.calls))
    notes = []
    if checkpoint.failures > 0:
        notes.append(f"{checkpoint.failures} calls failed since {checkpoint.name}")
    return undo, notes


def rollback_risk(tool: str, params: dict) -> str:
    """Rank a call, so that rollback knows which ones deserve a snapshot."""
    target = str(params.get("path") or params.get("url") or "")
    if tool in ("read_file", "list_files"):
        if ".env" in target:
            return "medium"
        return "low"

    if tool in ("write_file", "edit_file"):
        if target.startswith("/") or ".." in target:
            return "critical"
        return "medium"

    if tool == "http_request":
        method = str(params.get("method", "GET")).upper()
        return "low" if method == "GET" else "high"

    if tool == "run_command":
        words = str(params.get("command", "")).split()
        if "sudo" in words:
            return "critical"
        if "--dry-run" in words:
            return "medium"
        return "high"

    if tool.startswith("search_"):
        return "low"
    return "high"


def calls_needing_snapshot(checkpoint: Checkpoint) -> list[ToolCall]:
    return [
        call
        for call in checkpoint.calls
        if rollback_risk(call.tool, call.params) in ("high", "critical")
    ]
