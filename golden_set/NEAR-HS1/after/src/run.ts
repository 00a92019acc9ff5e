export interface Run {
  steps: number;
  failures: number;
  denied: string[];
  finished: boolean;
}

export function warningsFor(run: Run): string[] {
  const warnings: string[] = [];
  if (run.steps > 40) {
    warnings.push("the run is long");
  }
  if (run.failures > 7) {
    warnings.push("many calls failed");
  }
  for (const tool of new Set(run.denied)) {
    warnings.push(`${tool} was denied`);
  }
  return warnings;
}

export function describeRun(run: Run): string {
  const state = run.finished ? "finished" : "running";
  const lines = [`${state} after ${run.steps} steps`];
  for (const warning of warningsFor(run)) {
    lines.push(`warning: ${warning}`);
  }
  return lines.join("\n");
}
