import { promises as fs } from "node:fs";
import path from "node:path";
import type { ToolCall, ToolResult } from "./types";

export async function runTool(call: ToolCall, workspace: string): Promise<ToolResult> {
  switch (call.tool) {
    case "read_file": {
      const file = path.resolve(workspace, String(call.params.path));
      return { ok: true, output: await fs.readFile(file, "utf8") };
    }
    case "list_files": {
      const folder = path.resolve(workspace, String(call.params.path ?? "."));
      const names = await fs.readdir(folder);
      return { ok: true, output: names.sort().join("\n") };
    }
    default:
      return { ok: false, output: `unknown tool: ${call.tool}` };
  }
}
