import { metrics } from "./metrics";
import type { ToolCall } from "./types";

export interface Checkpoint {
  id: string;
  calls: ToolCall[];
  failures: number;
}

export interface RollbackPlan {
  checkpoint: string;
  undo: ToolCall[];
  notes: string[];
}

export function planRollback(checkpoint: Checkpoint): RollbackPlan {
  const undo = [...checkpoint.calls].reverse();
  const notes: string[] = [];
  if (checkpoint.failures > 0) {
    notes.push(`${checkpoint.failures} calls failed since ${checkpoint.id}`);
  }

  // Say how the whole run is going, not only this checkpoint.
  const total = metrics.calls.total;
  if (total > 0) {
    const failedShare = metrics.calls.failed / total;
    const meanMs = metrics.latency.totalMs / total;
    notes.push(`share of failed calls: ${failedShare.toFixed(2)}`);
    notes.push(`mean latency: ${Math.round(meanMs)} ms`);
    notes.push(`slowest call: ${metrics.latency.slowestMs} ms`);
  }

  return { checkpoint: checkpoint.id, undo, notes };
}
