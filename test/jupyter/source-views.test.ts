// The views of source in an untrusted notebook, where JupyterLab keeps only some markup.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { notebookOf } from "../support/notebook.ts";
import { pyglass } from "../support/pyglass.ts";
import { Lab } from "./lab.ts";

const SOURCE = "for item in basket:\n    label = '<b>$1$</b>'";
const VIEWS = [
  { name: "tokens", shows: "'<b>$1$</b>'", pictures: 0 },
  { name: "ast", shows: "'<b>$1$</b>'", pictures: 0 },
  { name: "symtable", shows: "implicit global", pictures: 0 },
  { name: "cfg", shows: "normalize_jumps", pictures: 2 },
  { name: "dis", shows: "'<b>$1$</b>'", pictures: 1 },
  { name: "pipeline", shows: "FOR_ITER", pictures: 0 },
].map((view, index) => ({ ...view, index }));

let lab: Lab;
beforeAll(async () => {
  lab = await Lab.start();
  const saved = join(lab.folder, "saved.ipynb");
  writeFileSync(saved, JSON.stringify(notebookOf(VIEWS.map(({ name }) => `%%${name}\n${SOURCE}`))));
  pyglass(["run", saved]);
  await lab.open(JSON.parse(readFileSync(saved, "utf8")));
});
afterAll(() => lab.stop());

test.each(VIEWS)("$name keeps its text, styles and pictures", async ({ index, shows, pictures }) => {
  const view = lab.output(index).locator(".pyglass-view");
  expect(await view.innerText()).toContain(shows);
  expect(await view.evaluate((element) => getComputedStyle(element).borderRadius)).toBe("8px");
  const widths = await view.locator("img").evaluateAll((images) => images.map((image) => image.naturalWidth));
  expect(widths.filter((width) => width > 0)).toHaveLength(pictures);
});

test("a branch of the tree folds", async () => {
  await lab.output(1).locator("summary", { hasText: "Assign" }).click();
  expect(await lab.output(1).innerText()).not.toContain("label");
});
