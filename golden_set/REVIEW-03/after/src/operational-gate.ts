import type { Decision, ToolCall } from "./types";

const READ_ONLY_TOOLS = ["read_file", "list_files", "search_code"];
const PROTECTED_FOLDERS = [".git/", "secrets/"];

/** Short enough that a change of policy is felt within a step or two. */
const DECISION_TTL_MS = 30_000;

interface CachedDecision {
  decision: Decision;
  expiresAt: number;
}

const decisionCache = new Map<string, CachedDecision>();
let hits = 0;
let misses = 0;

function cacheKey(call: ToolCall, supervised: boolean): string {
  const params = Object.keys(call.params)
    .sort()
    .map((name) => [name, call.params[name]]);
  return JSON.stringify([call.tool, supervised, params]);
}

/**
 * Agents repeat the same calls all the time, so remembering
 * each decision should make the gate about ten times faster.
 */
export function evaluateCall(call: ToolCall, supervised: boolean): Decision {
  const key = cacheKey(call, supervised);
  const now = Date.now();
  const cached = decisionCache.get(key);
  if (cached && cached.expiresAt > now) {
    hits += 1;
    return cached.decision;
  }

  misses += 1;
  const decision = decide(call, supervised);
  decisionCache.set(key, {
    decision,
    expiresAt: now + DECISION_TTL_MS,
  });
  return decision;
}

export function cacheStats(): { hits: number; misses: number } {
  return { hits, misses };
}

function decide(call: ToolCall, supervised: boolean): Decision {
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
