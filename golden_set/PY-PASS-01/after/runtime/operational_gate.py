from runtime.calls import Decision, ToolCall
from runtime.risk import classify_tool_risk


def evaluate_call(call: ToolCall, supervised: bool) -> Decision:
    risk = classify_tool_risk(call.tool, call.params)
    if risk == "critical":
        return Decision(False, f"{call.tool} is too risky to run")
    if risk == "high" and not supervised:
        return Decision(False, f"{call.tool} needs a supervisor")
    return Decision(True, f"{risk} risk")
