import { runtimeEvents } from "./events";

export const metrics = {
  calls: { total: 0, failed: 0 },
  latency: { totalMs: 0, slowestMs: 0 },
};

export function recordCall(ok: boolean, elapsedMs: number): void {
  metrics.calls.total += 1;
  if (!ok) {
    metrics.calls.failed += 1;
  }
  metrics.latency.totalMs += elapsedMs;
  metrics.latency.slowestMs = Math.max(metrics.latency.slowestMs, elapsedMs);
  runtimeEvents.emit("callFinished", {
    ok,
    elapsedMs,
  });
}
