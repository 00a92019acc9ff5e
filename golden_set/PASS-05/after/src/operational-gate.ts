import type { Decision, ToolCall } from "./types";

const READ_ONLY_TOOLS = ["read_file", "list_files", "search_code"];
const PROTECTED_FOLDERS = [".git/", "secrets/"];

/** The parameters without which a tool cannot do its job. */
const REQUIRED_PARAMS: Record<string, string[]> = {
  read_file: ["path"],
  list_files: ["path"],
  search_code: ["query"],
  write_file: ["path", "content"],
  run_command: ["command"],
  http_request: ["url"],
};

export function evaluateCall(call: ToolCall, supervised: boolean): Decision {
  // The rules below would take a missing path for an empty, harmless one.
  for (const name of REQUIRED_PARAMS[call.tool] ?? []) {
    if (call.params[name] === undefined) {
      return { allowed: false, reason: `${call.tool} needs the parameter ${name}` };
    }
  }

  const path = String(call.params.path ?? "");
  for (const folder of PROTECTED_FOLDERS) {
    if (path.startsWith(folder)) {
      return { allowed: false, reason: `${folder} is protected` };
    }
  }
  if (READ_ONLY_TOOLS.includes(call.tool)) {
    return { allowed: true, reason: "read-only tool" };
  }
  if (call.tool === "run_command" && !supervised) {
    return { allowed: false, reason: "commands need a supervisor" };
  }
  return { allowed: true, reason: "no rule objects" };
}
