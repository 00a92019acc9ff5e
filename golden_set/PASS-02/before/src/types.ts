export type Params = Record<string, unknown>;

export interface ToolCall {
  tool: string;
  params: Params;
}

export interface ToolResult {
  ok: boolean;
  output: string;
}

export interface Decision {
  allowed: boolean;
  reason: string;
}
