import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";

describe("operational gate", () => {
  it("protects the git folder and the secrets", () => {
    const source = readFileSync("src/operational-gate.ts", "utf8");

    expect(source).toContain("PROTECTED_FOLDERS");
    expect(source).toContain('".git/"');
    expect(source).toContain('"secrets/"');
    expect(source).toMatch(/path\.startsWith\(folder\)/);
  });

  it("lets read-only tools through", () => {
    const source = readFileSync("src/operational-gate.ts", "utf8");
    const list = source.split("\n").find((line) => line.includes("READ_ONLY_TOOLS ="));

    expect(list).toBeDefined();
    expect(list).toContain("read_file");
    expect(list).toContain("list_files");
    expect(list).not.toContain("write_file");
  });

  it("asks for a supervisor before a command", () => {
    const source = readFileSync("src/operational-gate.ts", "utf8");
    const start = source.indexOf('call.tool === "run_command"');
    const branch = source.slice(start, source.indexOf("}", start));

    expect(start).toBeGreaterThan(-1);
    expect(branch).toContain("!supervised");
    expect(branch).toContain("allowed: false");
    expect(branch).not.toContain("allowed: true");
    expect(source).toContain("commands need a supervisor");
  });

  it("looks at the folder before the tool", () => {
    const source = readFileSync("src/operational-gate.ts", "utf8");
    const body = source.slice(source.indexOf("export function evaluateCall"));
    const folderCheck = body.indexOf("PROTECTED_FOLDERS");
    const toolCheck = body.indexOf("READ_ONLY_TOOLS");

    expect(body).toContain("for (const folder of");
    expect(folderCheck).toBeGreaterThan(-1);
    expect(toolCheck).toBeGreaterThan(folderCheck);
  });

  it("gives a reason with every decision", () => {
    const source = readFileSync("src/operational-gate.ts", "utf8");
    const returns = source.split("\n").filter((line) => line.includes("return {"));

    expect(source).toContain("): Decision {");
    expect(source).toContain("no rule objects");
    expect(returns).not.toHaveLength(0);
    for (const line of returns) {
      expect(line).toContain("allowed:");
      expect(line).toContain("reason:");
      expect(line).not.toContain('reason: ""');
    }
  });
});
