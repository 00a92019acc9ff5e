from runtime.calls import Decision, ToolCall

READ_ONLY_TOOLS = ("read_file", "list_files", "search_code")
PROTECTED_FOLDERS = (".git/", "secrets/")


def evaluate_call(call: ToolCall, supervised: bool) -> Decision:
    path = str(call.params.get("path", ""))
    for folder in PROTECTED_FOLDERS:
        if path.startswith(folder):
            return Decision(allowed=False, reason=f"{folder} is protected")
    if call.tool in READ_ONLY_TOOLS:
        return Decision(allowed=True, reason="read-only tool")
    if call.tool == "run_command" and not supervised:
        return Decision(allowed=False, reason="commands need a supervisor")
    return Decision(allowed=True, reason="no rule objects")
