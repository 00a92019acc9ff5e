import { type CallFinished, runtimeEvents } from "./events";

const BASE_BUDGET = 12;
const SLOW_CALL_MS = 2_500;

const seen = {
  total: 0,
  failed: 0,
  slowestMs: 0,
};

function observeCall(event: CallFinished): void {
  seen.total += 1;
  if (!event.ok) {
    seen.failed += 1;
  }
  if (event.elapsedMs > seen.slowestMs) {
    seen.slowestMs = event.elapsedMs;
  }
}

runtimeEvents.on("callFinished", observeCall);

/** How many untried tools the agent may still try: fewer when calls fail or drag. */
export function explorationBudget(spent: number): number {
  const total = seen.total;
  const successRate = total === 0 ? 1 : 1 - seen.failed / total;
  let budget = Math.floor(BASE_BUDGET * successRate);
  if (seen.slowestMs > SLOW_CALL_MS) {
    budget = Math.floor(budget / 2);
  }
  return Math.max(0, budget - spent);
}
