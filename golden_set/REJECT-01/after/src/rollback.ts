import type { Params, ToolCall } from "./types";

export interface Checkpoint {
  id: string;
  calls: ToolCall[];
  failures: number;
}

export interface RollbackPlan {
  checkpoint: string;
  undo: ToolCall[];
  notes: string[];
}

export function planRollback(checkpoint: Checkpoint): RollbackPlan {
  const undo = [...checkpoint.calls].reverse();
  const notes: string[] = [];
  if (checkpoint.failures > 0) {
    notes.push(`${checkpoint.failures} calls failed since ${checkpoint.id}`);
  }
  return { checkpoint: checkpoint.id, undo, notes };
}

/** Ranks a call, so that rollback knows which ones deserve a snapshot. */
function rollbackRisk(tool: string, params: Params): string {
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

export function callsNeedingSnapshot(checkpoint: Checkpoint): ToolCall[] {
  return checkpoint.calls.filter((call) => {
    const risk = rollbackRisk(call.tool, call.params);
    return risk === "high" || risk === "critical";
  });
}
