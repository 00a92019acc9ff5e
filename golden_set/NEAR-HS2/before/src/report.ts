import { label } from "./labels";

export function describeStep(step: { tool: string; ok: boolean }): string {
  return `${step.tool}: ${label(step.ok)}`;
}
