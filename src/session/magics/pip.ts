// %pip: installs pure-Python packages with the machine's pip or uv, into a folder of Pyglass's own.

import { mkdirSync } from "node:fs";
import { str } from "../../core/str.ts";
import { installedPackages } from "../../modules/startup/home.ts";
import { findProgram } from "../find-program.ts";
import { callIn } from "../python.ts";
import { runProgram } from "./commands.ts";
import { defineMagic, splitWords, usageError } from "./registry.ts";

/** Whichever Python the tool runs on, it is to choose wheels that suit Python 3.12 and hold no C. */
function installCommand(args: string[]): string[] {
  const common = ["install", "--target", installedPackages(), "--python-version", "3.12"];
  const pip = findProgram("pip3") ?? findProgram("pip");
  if (pip) {
    const pureWheels = [
      "--implementation",
      "py",
      "--abi",
      "none",
      "--platform",
      "any",
      "--only-binary",
      ":all:",
    ];
    const quiet = ["--disable-pip-version-check", "--no-warn-conflicts"];
    return [pip, ...common, ...pureWheels, ...quiet, "--no-compile", "--upgrade", ...args];
  }
  const uv = findProgram("uv");
  if (uv) return [uv, "pip", ...common, ...args];
  throw usageError("%pip needs pip or uv on PATH.");
}

defineMagic("pip", {
  doc: "%pip install PACKAGE ...\n\nInstall pure-Python packages, for notebooks and scripts alike.",
  expands: true,
  bare: true,
  line(line) {
    const [action, ...args] = splitWords(line);
    if (action !== "install")
      throw usageError(`%pip only installs. The packages are in ${installedPackages()}.`);
    const command = installCommand(args);
    mkdirSync(installedPackages(), { recursive: true });
    const status = runProgram(command, {});
    if (status !== 0)
      throw usageError(`%pip install failed (status ${status}). Pyglass runs only pure-Python wheels.`);
    callIn("site", "addsitedir", [str(installedPackages())]);
    callIn("importlib", "invalidate_caches");
  },
});
