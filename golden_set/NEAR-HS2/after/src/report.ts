import { outcomeOf } from "./agent";

export function describeStep(step: { tool: string; ok: boolean }): string {
  return `${step.tool}: ${outcomeOf(step.ok)}`;
}
