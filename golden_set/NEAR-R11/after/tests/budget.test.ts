import { expect, it } from "vitest";
import { remaining } from "../src/budget";

it("subtracts what was spent", () => {
  expect(remaining(10, 4)).toBe(6);
});

it("reports an overspent budget", () => {
  expect(remaining(10, 14)).toBe(-4);
});
