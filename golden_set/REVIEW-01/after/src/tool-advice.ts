import { validate } from "./json-validator";
import type { Schema } from "./schema";

export interface Tool {
  name: string;
  deprecated: boolean;
  schema: Schema;
}

/** Advice for the model about a call, shown beside the tool's output. */
export function adviceFor(tool: Tool, params: Record<string, unknown>): string[] {
  const advice = validate(params, tool.schema);
  if (tool.deprecated) {
    advice.push(`${tool.name} is deprecated`);
  }
  for (const [name, value] of Object.entries(params)) {
    if (value === "") {
      advice.push(`${name} is empty`);
    }
  }
  return advice;
}
