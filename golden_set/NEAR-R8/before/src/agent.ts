import { describeStep } from "./report";

export interface Step {
  tool: string;
  ok: boolean;
}

export function summarise(steps: Step[]): string {
  return steps.map(describeStep).join("\n");
}
