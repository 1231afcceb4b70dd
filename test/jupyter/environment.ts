// Puts Jupyter, with ipykernel to compare against, on PATH, and registers this build's kernel with it.
// PYGLASS_TEST_JUPYTER names an environment that already has the packages; otherwise one is made.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { findProgram } from "../../src/session/find-program.ts";

const PACKAGES = [
  "python=3.12.7",
  "jupyterlab",
  "nbconvert",
  "ipykernel",
  "jupyter_kernel_test",
  "papermill",
  "jupyter_console",
  "pip",
];

export default function setUpJupyter() {
  const prefix = process.env.PYGLASS_TEST_JUPYTER ?? resolve(".build/jupyter");
  if (!existsSync(join(prefix, "bin/papermill"))) {
    const conda = findProgram("micromamba") ?? findProgram("conda");
    if (!conda) throw new Error("The Jupyter tests need micromamba or conda, or PYGLASS_TEST_JUPYTER.");
    const options = ["--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge"];
    execFileSync(conda, ["create", ...options, ...PACKAGES], { stdio: "inherit" });
  }
  const home = resolve(".build/home");
  execFileSync(process.execPath, ["dist/cli.js", "install", "--prefix", home]);
  Object.assign(process.env, {
    PATH: join(prefix, "bin") + delimiter + process.env.PATH,
    PYGLASS_HOME: home,
    JUPYTER_PATH: join(home, "share/jupyter"),
    JUPYTER_CONFIG_DIR: join(home, "config"),
    IPYTHONDIR: join(home, "ipython"),
  });
}

/** The browser named by CHROMIUM or on PATH. Root on Debian gets it from apt. */
export function findChromium() {
  const find = () =>
    process.env.CHROMIUM ??
    ["chromium", "chromium-browser", "google-chrome"].map((name) => findProgram(name)).find(Boolean);
  if (!find() && process.getuid?.() === 0 && findProgram("apt-get")) {
    execFileSync("apt-get", ["update", "-qq"], { stdio: "inherit" });
    execFileSync("apt-get", ["install", "-y", "-qq", "chromium"], { stdio: "inherit" });
  }
  const chromium = find();
  if (!chromium) throw new Error("The browser tests need Chromium on PATH, or its path in CHROMIUM.");
  return chromium;
}
