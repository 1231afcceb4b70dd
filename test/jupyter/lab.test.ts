// JupyterLab in Chromium, through `pyglass lab` and a real Jupyter Server.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { notebookOf } from "../support/notebook.ts";
import { ROOT } from "../support/pyglass.ts";
import { Lab } from "./lab.ts";

let lab: Lab;
beforeAll(async () => {
  lab = await Lab.start();
});
afterAll(() => lab.stop());

const showing = (index: number, text: string) => lab.output(index).getByText(text).waitFor();

test("the server offers the kernel by default, with its logo", async () => {
  const specs = await (await fetch(new URL(`/api/kernelspecs${lab.url.search}`, lab.url))).json();
  expect(specs.default).toBe("pyglass");
  expect(specs.kernelspecs.pyglass.resources).toHaveProperty("logo-svg");
});

test("the tour runs, and shows bytecode and a layout", async () => {
  const tour = JSON.parse(readFileSync(join(ROOT, "notebooks/00-tour.ipynb"), "utf8"));
  const cells = tour.cells.filter((cell) => cell.cell_type === "code");
  for (const cell of cells) Object.assign(cell, { outputs: [], execution_count: null });
  await lab.run(tour);
  expect(
    await lab
      .cell(cells.length - 1)
      .locator(".jp-InputPrompt")
      .innerText(),
  ).toBe(`[${cells.length}]:`);
  const html = (await lab.page.locator(".jp-OutputArea .jp-RenderedHTML").allTextContents()).join("");
  expect(html).toContain("LOAD_BUILD_CLASS");
  expect(html).toContain("ob_refcnt");
});

test("a user can answer input(), interrupt a loop and restart the kernel", async () => {
  await lab.open(
    notebookOf(["name = input('Name? ')", "print('spinning')\nwhile True: pass", "name.upper()"]),
  );
  const asking = lab.runCell(0);
  await lab.output(0).locator("input").fill("Zoë");
  await lab.page.keyboard.press("Enter");
  await asking;
  const spinning = lab.runCell(1);
  await showing(1, "spinning");
  await lab.command("notebook:interrupt-kernel");
  await spinning;
  await showing(1, "KeyboardInterrupt");
  await lab.runCell(2);
  await showing(2, "'ZOË'");

  await lab.page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()");
  await lab.runCell(2);
  await showing(2, "NameError");
  expect(await lab.cell(2).locator(".jp-InputPrompt").innerText()).toBe("[1]:");
});
