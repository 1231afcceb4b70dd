// Every notebook of the course runs to its end. A cell that fails on purpose is tagged "raises-exception".

import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pyglass, ROOT, scratchFolder } from "./support/pyglass.ts";

const COURSE = join(ROOT, "notebooks");

const failures = (path: string) =>
  JSON.parse(readFileSync(path, "utf8")).cells.map(
    (cell) => cell.outputs?.find((output) => output.ename)?.ename,
  );

test.each(readdirSync(COURSE).filter((name) => name.endsWith(".ipynb")))("pyglass run %s", (name) => {
  const cwd = scratchFolder();
  cpSync(COURSE, cwd, { recursive: true });
  expect(pyglass(["run", name], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(failures(join(cwd, name))).toEqual(failures(join(COURSE, name)));
});
