export function describeStep(step: { tool: string; ok: boolean }): string {
  return `${step.tool}: ${step.ok ? "ok" : "failed"}`;
}
