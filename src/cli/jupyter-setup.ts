// Finds JupyterLab, or installs it into a folder of Pyglass's own.

import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pyglassHome } from "../modules/startup/home.ts";
import { findProgram } from "../session/find-program.ts";

const PACKAGE = "jupyterlab";

type Command = [program: string, ...args: string[]];

interface Installer {
  tool: string;
  commands(tool: string, prefix: string): Command[];
}

const binFolder = (prefix: string) => join(prefix, process.platform === "win32" ? "Scripts" : "bin");

const withConda: Installer["commands"] = (conda, prefix) => [
  [
    conda,
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    PACKAGE,
  ],
];
const withUv: Installer["commands"] = (uv, prefix) => [
  [uv, "venv", prefix],
  [uv, "pip", "install", "--python", prefix, PACKAGE],
];
const withPip: Installer["commands"] = (python, prefix) => [
  [python, "-m", "venv", prefix],
  [join(binFolder(prefix), "pip"), "install", PACKAGE],
];

const INSTALLERS: Installer[] = [
  { tool: "micromamba", commands: withConda },
  { tool: "conda", commands: withConda },
  { tool: "uv", commands: withUv },
  { tool: process.platform === "win32" ? "python" : "python3", commands: withPip },
];

/** Returns the command that starts JupyterLab, or why there is none. */
export function provideJupyterLab(): { command: Command } | { reason: string } {
  const prefix = join(pyglassHome(), "jupyterlab");
  const findOurs = () => findProgram("jupyter-lab", [binFolder(prefix)]);
  const present = findProgram("jupyter-lab");
  if (present) return { command: [present] };
  const jupyter = findProgram("jupyter");
  if (jupyter && spawnSync(jupyter, ["lab", "--version"]).status === 0) return { command: [jupyter, "lab"] };
  const ours = findOurs();
  if (ours) return { command: [ours] };

  const failed: string[] = [];
  for (const { tool, commands } of INSTALLERS) {
    const path = findProgram(tool);
    if (!path) continue;
    console.error(`Installing JupyterLab into ${prefix} with ${tool}. This happens once.`);
    rmSync(prefix, { recursive: true, force: true });
    const program = commands(path, prefix).every(succeeds) && findOurs();
    if (program) return { command: [program] };
    failed.push(tool);
  }
  rmSync(prefix, { recursive: true, force: true });
  const cause = failed.length
    ? `installing it with ${failed.join(" and with ")} failed`
    : "neither is micromamba, conda, uv or Python, which could install it";
  return { reason: `JupyterLab is not on PATH, and ${cause}.` };
}

function succeeds([program, ...args]: Command): boolean {
  return spawnSync(program, args, { stdio: ["ignore", "inherit", "inherit"] }).status === 0;
}
