import type { Decision, ToolCall, ToolResult } from "./types";

export interface Message {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  pinned?: boolean;
}

export interface Task {
  goal: string;
  constraints: string[];
  status: "running" | "blocked" | "done" | "failed";
  steps: number;
  idleSteps: number;
  transcript: Message[];
}

export interface Runtime {
  tools: { name: string; description: string; required: string[] }[];
  complete(messages: Message[]): Promise<string>;
  evaluate(call: ToolCall): Decision;
  run(call: ToolCall): Promise<ToolResult>;
}

export interface StepReport {
  status: Task["status"];
  summary: string;
}

const CONTEXT_CHARACTERS = 24_000;
const OUTPUT_CHARACTERS = 4_000;
const MODEL_ATTEMPTS = 3;
const CALLS_PER_STEP = 8;
const MAX_IDLE_STEPS = 4;
const MAX_STEPS = 60;

export async function runAgentStep(task: Task, runtime: Runtime): Promise<StepReport> {
  if (task.status === "done" || task.status === "failed") {
    return {
      status: task.status,
      summary: `the task had stopped after ${task.steps} steps`,
    };
  }
  if (task.transcript.length === 0) {
    task.transcript.push({
      role: "user",
      content: task.goal,
      pinned: true,
    });
  }
  if (task.status === "blocked") {
    // Somebody resumed the task, so it gets a fresh allowance of idle steps.
    task.idleSteps = 0;
    task.transcript.push({
      role: "system",
      content: "Permissions may have changed. Try the denied call again.",
    });
  }

  // Build the prompt.
  const instructions = ["You are an agent that works in small, checked steps."];
  instructions.push(`Goal: ${task.goal}`);
  if (task.constraints.length > 0) {
    instructions.push("Constraints:");
    for (const constraint of task.constraints) {
      instructions.push(`- ${constraint}`);
    }
  }
  instructions.push("Tools:");
  for (const tool of runtime.tools) {
    let entry = `- ${tool.name}: ${tool.description}`;
    if (tool.required.length > 0) {
      entry += ` (needs ${tool.required.join(", ")})`;
    }
    instructions.push(entry);
  }
  if (task.idleSteps > 0) {
    instructions.push("Your last step made no progress. Try something else.");
  }
  instructions.push("Answer with lines that start with CALL, or with DONE.");
  const system = instructions.join("\n");

  // The newest messages matter most, so the context fills from the end.
  const messages: Message[] = [];
  let room = CONTEXT_CHARACTERS - system.length;
  let dropped = 0;
  for (const message of [...task.transcript].reverse()) {
    if (message.pinned || message.content.length <= room) {
      messages.unshift(message);
      room -= message.content.length;
    } else {
      dropped += 1;
    }
  }
  if (dropped > 0) {
    messages.unshift({
      role: "system",
      content: `${dropped} earlier messages were left out.`,
    });
  }
  messages.unshift({ role: "system", content: system });

  // Ask the model.
  let reply = "";
  const modelErrors: string[] = [];
  for (let attempt = 1; attempt <= MODEL_ATTEMPTS; attempt++) {
    try {
      reply = (await runtime.complete(messages)).trim();
      if (reply !== "") {
        break;
      }
      modelErrors.push(`attempt ${attempt}: the reply was empty`);
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      modelErrors.push(`attempt ${attempt}: ${cause}`);
      if (cause.includes("context length")) {
        const oldest = messages.findIndex((m) => m.role !== "system" && !m.pinned);
        if (oldest === -1) {
          break;
        }
        messages.splice(oldest, 1);
      } else if (cause.includes("unauthorized")) {
        break;
      }
    }
  }
  for (const modelError of modelErrors) {
    console.warn(`model call failed, ${modelError}`);
  }
  if (reply === "") {
    task.transcript.push({
      role: "system",
      content: `The model gave no answer: ${modelErrors.join("; ")}`,
    });
  } else {
    task.transcript.push({ role: "assistant", content: reply });
  }

  // Read its reply.
  const calls: ToolCall[] = [];
  const complaints: string[] = [];
  let finished = false;
  for (const rawLine of reply.split("\n")) {
    const line = rawLine.trim();
    if (line === "DONE") {
      finished = true;
      continue;
    }
    if (!line.startsWith("CALL ")) {
      continue;
    }
    const [, name, ...rest] = line.split(" ");
    const known = runtime.tools.find((candidate) => candidate.name === name);
    if (!known) {
      complaints.push(`There is no tool called ${name}.`);
      continue;
    }

    const params: Record<string, string> = {};
    for (const pair of rest) {
      const equals = pair.indexOf("=");
      if (equals === -1) {
        complaints.push(`${name}: "${pair}" is not key=value.`);
      } else {
        params[pair.slice(0, equals)] = pair.slice(equals + 1).replaceAll("+", " ");
      }
    }
    const absent = known.required.filter((key) => !(key in params));
    if (absent.length > 0) {
      complaints.push(`${name} needs ${absent.join(", ")}.`);
    } else if (calls.length >= CALLS_PER_STEP) {
      complaints.push(`${name} was put off: too many calls in one step.`);
    } else {
      calls.push({ tool: name, params });
    }
  }
  if (finished && calls.length > 0) {
    complaints.push("DONE was ignored, because the step also calls tools.");
    finished = false;
  }
  for (const complaint of complaints) {
    task.transcript.push({ role: "user", content: complaint });
  }

  // Run the calls.
  const tally = { succeeded: 0, failed: 0, denied: 0 };
  const failedTools = new Set<string>();
  for (const call of calls) {
    if (failedTools.has(call.tool)) {
      task.transcript.push({
        role: "tool",
        content: `${call.tool} was skipped after its earlier failure.`,
      });
      continue;
    }
    const decision = runtime.evaluate(call);
    if (!decision.allowed) {
      tally.denied += 1;
      task.transcript.push({
        role: "tool",
        content: `${call.tool} was denied: ${decision.reason}`,
        pinned: true,
      });
      continue;
    }

    let result: ToolResult;
    try {
      result = await runtime.run(call);
    } catch (crash) {
      result = { ok: false, output: `crashed: ${String(crash)}` };
    }
    let output = result.output;
    if (output.length > OUTPUT_CHARACTERS) {
      const hidden = output.length - OUTPUT_CHARACTERS;
      output = `${output.slice(0, OUTPUT_CHARACTERS)} [${hidden} more characters]`;
    }
    if (result.ok) {
      tally.succeeded += 1;
    } else {
      tally.failed += 1;
      failedTools.add(call.tool);
    }
    task.transcript.push({
      role: "tool",
      content: `${call.tool} ${result.ok ? "returned" : "failed"}: ${output}`,
    });
  }

  // Settle the task.
  task.steps += 1;
  if (tally.succeeded > 0) {
    task.idleSteps = 0;
  } else {
    task.idleSteps += 1;
  }

  const parts = [`step ${task.steps}`];
  if (finished) {
    task.status = "done";
    parts.push("the goal is met");
  } else if (task.steps >= MAX_STEPS) {
    task.status = "failed";
    parts.push("out of steps");
  } else if (task.idleSteps >= MAX_IDLE_STEPS) {
    if (tally.denied > 0) {
      task.status = "blocked";
      parts.push("waiting for permission");
    } else {
      task.status = "failed";
      parts.push(`no progress in ${task.idleSteps} steps`);
    }
  } else {
    task.status = "running";
  }

  for (const [outcome, count] of Object.entries(tally)) {
    if (count > 0) {
      parts.push(`${count} ${outcome}`);
    }
  }
  if (task.status !== "running") {
    // A task that has stopped no longer needs its denials kept in view.
    for (const kept of task.transcript) {
      if (kept.role === "tool") {
        kept.pinned = false;
      }
    }
    task.transcript.push({
      role: "system",
      content: `The task is ${task.status}.`,
    });
  }

  const summary = parts.join(", ");
  if (task.status === "failed") {
    console.error(summary);
  } else {
    console.info(summary);
  }
  return { status: task.status, summary };
}
