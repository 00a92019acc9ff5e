from runtime.calls import Decision, ToolCall

READ_ONLY_TOOLS = ("read_file", "list_files", "search_code")
PROTECTED_FOLDERS = (".git/", "secrets/")

# The parameters without which a tool cannot do its job.
REQUIRED_PARAMS = {
    "read_file": ("path",),
    "list_files": ("path",),
    "search_code": ("query",),
    "write_file": ("path", "content"),
    "run_command": ("command",),
    "http_request": ("url",),
}


def evaluate_call(call: ToolCall, supervised: bool) -> Decision:
    # The rules below would take a missing path for an empty, harmless one.
    missing = [name for name in REQUIRED_PARAMS.get(call.tool, ()) if name not in call.params]
    if missing:
        return Decision(
            allowed=False,
            reason=f"{call.tool} needs {', '.join(missing)}",
        )

    path = str(call.params.get("path", ""))
    for folder in PROTECTED_FOLDERS:
        if path.startswith(folder):
            return Decision(allowed=False, reason=f"{folder} is protected")
    if call.tool in READ_ONLY_TOOLS:
        return Decision(allowed=True, reason="read-only tool")
    if call.tool == "run_command" and not supervised:
        return Decision(allowed=False, reason="commands need a supervisor")
    return Decision(allowed=True, reason="no rule objects")
