import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { describeStep } from "../src/report";

it("describes a failed step as the fixture does", () => {
  const fixture = readFileSync("tests/fixtures/failed-step.txt", "utf8");
  expect(fixture).toContain("failed");
  expect(describeStep({ tool: "read_file", ok: false })).toBe(fixture.trim());
});
