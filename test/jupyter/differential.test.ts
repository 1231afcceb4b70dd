// Generated programs print on every tier what they print on CPython.

import { execFileSync } from "node:child_process";
import { pyglass } from "../support/pyglass.ts";
import { randomProgram } from "../vm/random-program.ts";

test.each([11, 12, 13, 14])("program %i", (seed) => {
  const input = randomProgram(seed, 60);
  const expected = execFileSync("python", ["-W", "ignore", "-"], {
    input,
    env: process.env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  for (const tier of ["off", "", "eager"]) {
    expect(pyglass(["-W", "ignore", "-"], { input, env: { PYGLASS_JIT: tier } }).stdout).toBe(expected);
  }
});
