import type { Decision, ToolCall } from "./types";
import { classifyToolRisk } from "./utils/risk";

export function evaluateCall(call: ToolCall, supervised: boolean): Decision {
  const risk = classifyToolRisk(call.tool, call.params);
  if (risk === "critical") {
    return { allowed: false, reason: `${call.tool} is too risky to run` };
  }
  if (risk === "high" && !supervised) {
    return { allowed: false, reason: `${call.tool} needs a supervisor` };
  }
  return { allowed: true, reason: `${risk} risk` };
}
