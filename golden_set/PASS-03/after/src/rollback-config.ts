import { readFileSync } from "node:fs";

type Limit = "minCalls" | "maxErrorRate" | "maxLatencyMs" | "maxConsecutiveFailures";

export function loadRollbackLimits(): Record<Limit, { value: number; reason: string }> {
  const file = new URL("../config/rollback.json", import.meta.url);
  return JSON.parse(readFileSync(file, "utf8"));
}
