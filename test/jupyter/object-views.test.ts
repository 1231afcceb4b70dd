// The views of objects: beside CPython's real memory, and in an untrusted notebook.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { notebookOf } from "../support/notebook.ts";
import { pyglass, ROOT } from "../support/pyglass.ts";
import { Lab } from "./lab.ts";

const TEXT = "'<b>$1$</b>'";
const SETUP = `d = {${TEXT}: []}\nd[1] = d\nOdd = type(${TEXT}, (), {"__add__": lambda a, b: a})`;
const VIEWS = [
  { cell: "%layout d", shows: [TEXT, "dk_indices"] },
  { cell: "%slots Odd", shows: ["<b>$1$</b>.__add__", "slot_nb_add"] },
  { cell: `%explain d[${TEXT}]`, shows: [`hash(${TEXT})`, "entry 0"] },
  { cell: "%graph d", shows: ["2 objects", "cycle"] },
].map((view, index) => ({ ...view, index: index + 1 }));

let lab: Lab;
beforeAll(async () => {
  lab = await Lab.start();
  const saved = join(lab.folder, "saved.ipynb");
  writeFileSync(saved, JSON.stringify(notebookOf([SETUP, ...VIEWS.map(({ cell }) => cell)])));
  pyglass(["run", saved]);
  await lab.open(JSON.parse(readFileSync(saved, "utf8")));
});
afterAll(() => lab.stop());

test.each(VIEWS)("$cell keeps its text and styles", async ({ index, shows }) => {
  const view = lab.output(index).locator(".pyglass-view");
  for (const text of shows) expect(await view.innerText()).toContain(text);
  expect(await view.evaluate((element) => getComputedStyle(element).borderRadius)).toBe("8px");
});

test("the graph is a picture, with the key as text", async () => {
  const picture = lab.output(4).locator("img");
  expect(await picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  const svg = Buffer.from((await picture.getAttribute("src")).split(",")[1], "base64").toString();
  expect(svg).toContain("&lt;b&gt;$1$&lt;/b&gt;");
});

test("layouts equal what CPython holds in memory", () => {
  const subject = `--subject='${process.execPath}' dist/cli.js`;
  const options = { cwd: ROOT, env: process.env, encoding: "utf8" } as const;
  const { stdout } = spawnSync("python", [join(__dirname, "compare_layouts.py"), subject], options);
  expect(stdout).toContain("411 of 411 layouts equal");
});
