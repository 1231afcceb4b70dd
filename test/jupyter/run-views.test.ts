// The views of the running VM, in JupyterLab and in nbconvert's HTML.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { notebookOf } from "../support/notebook.ts";
import { Lab } from "./lab.ts";

const notebook = notebookOf([
  "%%step\na = '</script><b>'; print(a)",
  "%%calls\nlen('<b>')",
  "def f(n): return n + 1\nfor i in range(2000): f(i)\n%jit f",
]);

let lab: Lab;
beforeAll(async () => {
  lab = await Lab.start();
  await lab.run(notebook);
});
afterAll(() => lab.stop());

async function expectSteppingToWork(root) {
  const part = (name: string) => root.locator(`[data-part=${name}]`);
  await part("slider").fill("6");
  expect(await part("output").innerText()).toContain("</script><b>");
  await part("back").click();
  expect((await part("stack").innerText()).split("\n")).toEqual([
    "'</script><b>'",
    "<built-in function print>",
    "NULL",
  ]);
  expect(await part("output").innerText()).toBe("");
}

test("the stepper goes forwards and backwards", () => expectSteppingToWork(lab.cell(0)));

test("calls and jit show their facts", async () => {
  expect(await lab.output(1).innerText()).toContain("builtin_len('<b>') → 3");
  expect(await lab.output(2).innerText()).toContain("function py_f(func, l0)");
});

test("the stepper works in exported HTML", async () => {
  const path = join(lab.folder, "exported.ipynb");
  writeFileSync(path, JSON.stringify(notebook));
  execFileSync("jupyter", ["nbconvert", "--execute", "--to", "html", "--log-level", "ERROR", path], {
    env: process.env,
  });
  // The export asks for scripts from the web, which the test needs none of.
  await lab.page.route(/^https:/, (route) => route.abort());
  await lab.page.goto(pathToFileURL(path.replace(".ipynb", ".html")).href);
  await expectSteppingToWork(lab.page);
});
