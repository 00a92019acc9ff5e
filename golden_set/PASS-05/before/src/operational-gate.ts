import type { Decision, ToolCall } from "./types";

const READ_ONLY_TOOLS = ["read_file", "list_files", "search_code"];
const PROTECTED_FOLDERS = [".git/", "secrets/"];

export function evaluateCall(call: ToolCall, supervised: boolean): Decision {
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
