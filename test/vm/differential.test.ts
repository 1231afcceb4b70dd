// Generated programs print the same on every tier. test/jupyter/differential.test.ts holds them to CPython.

import { pyglass } from "../support/pyglass.ts";
import { randomProgram } from "./random-program.ts";

test.each([1, 2, 3])("program %i runs alike interpreted and translated", (seed) => {
  const input = randomProgram(seed, 40);
  const run = (tier: string) => pyglass(["-W", "ignore", "-"], { input, env: { PYGLASS_JIT: tier } });
  const interpreted = run("off");
  expect(interpreted).toMatchObject({ status: 0, stderr: "" });
  expect(interpreted.stdout).toContain("f39");
  expect(run("").stdout).toBe(interpreted.stdout);
  expect(run("eager").stdout).toBe(interpreted.stdout);
});
