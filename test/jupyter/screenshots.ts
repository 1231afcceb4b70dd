// Runs cells in JupyterLab, and photographs each in both themes as FOLDER/N-light.png and N-dark.png.
//
//   npm run screenshots -- CELLS FOLDER [--untrusted]
//
// CELLS is a notebook, or a text file in which a line `# %%` starts each cell. With --untrusted the
// outputs are saved first and then opened, as when a notebook comes from someone else.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cellsOfScript, notebookOf } from "../support/notebook.ts";
import setUpJupyter from "./environment.ts";
import { Lab } from "./lab.ts";

async function main([source, folder, untrusted]: string[]) {
  const text = readFileSync(source, "utf8");
  const notebook = source.endsWith(".ipynb") ? JSON.parse(text) : notebookOf(cellsOfScript(text));
  setUpJupyter();
  const lab = await Lab.start();
  try {
    if (untrusted) {
      const saved = join(lab.folder, "saved.ipynb");
      writeFileSync(saved, JSON.stringify(notebook));
      execFileSync(process.execPath, ["dist/cli.js", "run", "--allow-errors", saved], { stdio: "inherit" });
      await lab.open(JSON.parse(readFileSync(saved, "utf8")));
    } else {
      await lab.run(notebook);
    }
    const count = await lab.page.locator(".jp-CodeCell").count();
    for (const theme of ["Light", "Dark"] as const) {
      await lab.setTheme(theme);
      for (let index = 0; index < count; index++) {
        await lab.cell(index).screenshot({ path: join(folder, `${index + 1}-${theme.toLowerCase()}.png`) });
      }
    }
  } finally {
    await lab.stop();
  }
}

void main(process.argv.slice(2));
