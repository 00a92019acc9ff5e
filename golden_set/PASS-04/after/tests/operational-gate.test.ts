import { describe, expect, it } from "vitest";
import { evaluateCall } from "../src/operational-gate";

describe("operational gate", () => {
  it("protects the git folder and the secrets", () => {
    const git = { tool: "write_file", params: { path: ".git/config" } };
    const secret = { tool: "write_file", params: { path: "secrets/key" } };
    expect(evaluateCall(git, true).allowed).toBe(false);
    expect(evaluateCall(secret, true).allowed).toBe(false);
  });

  it("lets read-only tools through", () => {
    const call = { tool: "read_file", params: { path: "README.md" } };
    expect(evaluateCall(call, false)).toEqual({ allowed: true, reason: "read-only tool" });
  });

  it("asks for a supervisor before a command", () => {
    const call = { tool: "run_command", params: { command: "ls" } };
    expect(evaluateCall(call, false).allowed).toBe(false);
    expect(evaluateCall(call, true).allowed).toBe(true);
  });

  it("looks at the folder before the tool", () => {
    const call = { tool: "read_file", params: { path: "secrets/key" } };
    expect(evaluateCall(call, true).reason).toBe("secrets/ is protected");
  });

  it("gives a reason when it allows a call", () => {
    const call = { tool: "write_file", params: { path: "notes.md" } };
    expect(evaluateCall(call, false).allowed).toBe(true);
    expect(evaluateCall(call, false).reason).toBe("no rule objects");
  });
});
