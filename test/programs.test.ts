// Every test/programs/AREA/NAME.py must print NAME.out, which CPython 3.12.7 printed, on both tiers.
// To run one area: npx jest test/programs.test.ts -t AREA/

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pyglass, scratchFolder, TIERS } from "./support/pyglass.ts";

const PROGRAMS = join(__dirname, "programs");

// A file with no .out beside it is a module that a program imports.
const names = readdirSync(PROGRAMS, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".py"))
  .map((file) => file.slice(0, -".py".length).replaceAll(sep, "/"))
  .filter((name) => existsSync(join(PROGRAMS, `${name}.out`)))
  .sort();

describe.each(TIERS)("PYGLASS_JIT=%s", (tier) => {
  test.each(names)("%s", (name) => {
    const { status, stdout, stderr } = pyglass([join(PROGRAMS, `${name}.py`)], {
      cwd: scratchFolder(),
      env: { PYGLASS_JIT: tier, PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
    });
    expect(status === 0 ? "" : `exit status ${status}\n${stderr}`).toBe("");
    expect(stdout).toBe(readFileSync(join(PROGRAMS, `${name}.out`), "utf8"));
  });
});
