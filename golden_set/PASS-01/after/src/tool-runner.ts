import type { Params, ToolCall, ToolResult } from "./types";
import { classifyToolRisk } from "./utils/risk";

export type Handler = (params: Params) => Promise<string>;

export async function runTool(call: ToolCall, handler: Handler): Promise<ToolResult> {
  console.info(`running ${call.tool} (${classifyToolRisk(call.tool, call.params)} risk)`);
  try {
    return { ok: true, output: await handler(call.params) };
  } catch (error) {
    return { ok: false, output: String(error) };
  }
}
