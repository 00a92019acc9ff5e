export interface Health {
  errorRate: number;
  latencyMs: number;
  consecutiveFailures: number;
  calls: number;
}

export function rollbackReasons(health: Health): string[] {
  const reasons: string[] = [];
  if (health.calls >= 25 && health.errorRate > 0.15) {
    reasons.push("too many calls fail");
  }
  if (health.latencyMs > 4500) {
    reasons.push("calls are too slow");
  }
  if (health.consecutiveFailures >= 5) {
    reasons.push("failures come in a row");
  }
  return reasons;
}
