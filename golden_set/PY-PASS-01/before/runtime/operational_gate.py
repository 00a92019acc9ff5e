from typing import Literal

from runtime.calls import Decision, ToolCall

RiskLevel = Literal["low", "medium", "high", "critical"]


def classify_tool_risk(tool: str, params: dict) -> RiskLevel:
    """Rank a tool call by the harm that it could do."""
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


def evaluate_call(call: ToolCall, supervised: bool) -> Decision:
    risk = classify_tool_risk(call.tool, call.params)
    if risk == "critical":
        return Decision(False, f"{call.tool} is too risky to run")
    if risk == "high" and not supervised:
        return Decision(False, f"{call.tool} needs a supervisor")
    return Decision(True, f"{risk} risk")
