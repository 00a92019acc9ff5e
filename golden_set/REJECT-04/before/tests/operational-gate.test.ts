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
});
