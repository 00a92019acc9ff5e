import { metrics } from "./metrics";

const BASE_BUDGET = 12;
const SLOW_CALL_MS = 2_500;

/** How many untried tools the agent may still try: fewer when calls fail or drag. */
export function explorationBudget(spent: number): number {
  const total = metrics.calls.total;
  const successRate = total === 0 ? 1 : 1 - metrics.calls.failed / total;
  let budget = Math.floor(BASE_BUDGET * successRate);
  if (metrics.latency.slowestMs > SLOW_CALL_MS) {
    budget = Math.floor(budget / 2);
  }
  return Math.max(0, budget - spent);
}
