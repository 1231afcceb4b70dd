// Pyglass as users install it: outside the checkout, in a path with spaces.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { notebookOf } from "../support/notebook.ts";
import { ROOT, scratchFolder } from "../support/pyglass.ts";

const run = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, env: process.env, encoding: "utf8", stdio: "pipe" });

const tarball = (folder: string) =>
  join(folder, run(ROOT, "npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", folder).trim());

const gitUrl = () => `git+${pathToFileURL(ROOT)}#${run(ROOT, "git", "rev-parse", "HEAD").trim()}`;

test.each([
  ["npm pack's tarball", tarball],
  ["a git URL", gitUrl],
])("installed from %s, pyglass installs its kernel and runs a notebook", (_, source) => {
  const folder = scratchFolder();
  run(folder, "npm", "install", "--global", "--install-links", "--prefix", folder, source(folder));
  const pyglass = join(folder, "bin/pyglass");

  run(folder, pyglass, "install", "--prefix", folder);
  const { argv } = JSON.parse(
    readFileSync(join(folder, "share/jupyter/kernels/pyglass/kernel.json"), "utf8"),
  );
  expect(argv[1]).toBe(join(folder, "lib/node_modules/pyglass/dist/cli.js"));

  writeFileSync(
    join(folder, "n.ipynb"),
    JSON.stringify(notebookOf(["import json\nprint(json.dumps([6 * 7]))"])),
  );
  expect(run(folder, pyglass, "run", "--print", "n.ipynb")).toContain("[42]\n");
  expect(
    readFileSync(join(folder, "lib/node_modules/pyglass/dist/lib/python3.12/LICENSE.txt"), "utf8"),
  ).toContain("PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2");
});
