import type { Params, ToolCall, ToolResult } from "./types";

type RiskLevel = "low" | "medium" | "high" | "critical";

/**
 * Ranks a tool call by the harm that it could do.
 * A tool that nobody has ranked counts as high, so that it starts out supervised.
 */
function classifyToolRisk(tool: string, params: Params): RiskLevel {
  const target = String(params.path ?? params.url ?? "");
  if (tool === "read_file" || tool === "list_files") {
    return target.includes(".env") ? "medium" : "low";
  }

  // A write outside the workspace cannot be rolled back.
  if (tool === "write_file" || tool === "edit_file") {
    const escapes = target.startsWith("/") || target.includes("..");
    return escapes ? "critical" : "medium";
  }

  if (tool === "http_request") {
    const method = String(params.method ?? "GET").toUpperCase();
    return method === "GET" ? "low" : "high";
  }

  if (tool === "run_command") {
    const words = String(params.command ?? "").split(" ");
    if (words.includes("sudo")) {
      return "critical";
    }
    return words.includes("--dry-run") ? "medium" : "high";
  }

  // Searching changes nothing.
  const searches = tool.startsWith("search_");
  return searches ? "low" : "high";
}

export type Handler = (params: Params) => Promise<string>;

export async function runTool(call: ToolCall, handler: Handler): Promise<ToolResult> {
  console.info(`running ${call.tool} (${classifyToolRisk(call.tool, call.params)} risk)`);
  try {
    return { ok: true, output: await handler(call.params) };
  } catch (error) {
    return { ok: false, output: String(error) };
  }
}
