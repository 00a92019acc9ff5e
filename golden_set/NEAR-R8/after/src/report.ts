import type { Step } from "./agent";

export function describeStep(step: Step): string {
  return `${step.tool}: ${step.ok ? "ok" : "failed"}`;
}
