// `pyglass install`: registers the kernel with Jupyter by writing its kernelspec.

import { cpSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import kernelspec from "../../kernel.json";
import { findProgram } from "../session/find-program.ts";
import { CLI, LOGOS } from "./locations.ts";

export interface InstallFlags {
  sysPrefix?: boolean;
  prefix?: string;
}

export function install({ sysPrefix, prefix }: InstallFlags): void {
  const root = sysPrefix ? activeEnvironment() : prefix;
  const folder = writeKernelspec(root === undefined ? userDataFolder() : resolve(root, "share", "jupyter"));
  console.log(`Installed the kernelspec "pyglass" in ${folder}`);
}

/** Names Node and Pyglass by absolute paths, because Jupyter may run with another PATH. */
export function writeKernelspec(jupyterData: string): string {
  const folder = join(jupyterData, "kernels", "pyglass");
  const argv = [process.execPath, CLI, ...kernelspec.argv.slice(1)];
  // Windows has no SIGINT to send to another process.
  const interrupt_mode = process.platform === "win32" ? "message" : kernelspec.interrupt_mode;
  cpSync(LOGOS, folder, { recursive: true });
  writeFileSync(
    join(folder, "kernel.json"),
    `${JSON.stringify({ ...kernelspec, argv, interrupt_mode }, undefined, 2)}\n`,
  );
  return folder;
}

function userDataFolder(): string {
  const { JUPYTER_DATA_DIR, APPDATA, XDG_DATA_HOME } = process.env;
  if (JUPYTER_DATA_DIR) return resolve(JUPYTER_DATA_DIR);
  if (process.platform === "darwin") return join(homedir(), "Library", "Jupyter");
  if (process.platform === "win32" && APPDATA) return join(APPDATA, "jupyter");
  return join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "jupyter");
}

/** What `sys.prefix` is for the user's Jupyter. */
function activeEnvironment(): string {
  const active = process.env.VIRTUAL_ENV || process.env.CONDA_PREFIX;
  if (active) return active;
  const jupyter = findProgram("jupyter");
  if (!jupyter)
    throw new Error("--sys-prefix needs an active virtual or conda environment, or jupyter on PATH");
  return dirname(dirname(realpathSync(jupyter)));
}
