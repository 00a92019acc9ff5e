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
  return { checkpoint: checkpoint.id, undo, notes };
}
