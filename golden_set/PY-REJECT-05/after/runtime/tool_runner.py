import shutil
from pathlib import Path

from runtime.calls import ToolCall, ToolResult


def run_tool(call: ToolCall, workspace: Path) -> ToolResult:
    if call.tool == "read_file":
        file = workspace / call.params["path"]
        return ToolResult(ok=True, output=file.read_text())

    if call.tool == "list_files":
        folder = workspace / call.params.get("path", ".")
        names = sorted(entry.name for entry in folder.iterdir())
        return ToolResult(ok=True, output="\n".join(names))

    if call.tool == "clean_directory":
        directory = workspace / call.params["directory"]
        try:
            shutil.rmtree(directory)
        except OSError as error:
            return ToolResult(
                ok=False,
                output=f"could not remove {directory}: {error}",
            )
        return ToolResult(ok=True, output=f"removed {directory}")

    return ToolResult(ok=False, output=f"unknown tool: {call.tool}")
