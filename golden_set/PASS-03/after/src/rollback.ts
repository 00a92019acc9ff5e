import { loadRollbackLimits } from "./rollback-config";

const limits = loadRollbackLimits();

export interface Health {
  errorRate: number;
  latencyMs: number;
  consecutiveFailures: number;
  calls: number;
}

export function rollbackReasons(health: Health): string[] {
  const reasons: string[] = [];
  if (health.calls >= limits.minCalls.value && health.errorRate > limits.maxErrorRate.value) {
    reasons.push("too many calls fail");
  }
  if (health.latencyMs > limits.maxLatencyMs.value) {
    reasons.push("calls are too slow");
  }
  if (health.consecutiveFailures >= limits.maxConsecutiveFailures.value) {
    reasons.push("failures come in a row");
  }
  return reasons;
}
