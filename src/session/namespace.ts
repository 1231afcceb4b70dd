// The names that IPython gives every session, apart from those of the history.

import { hooks } from "../core/hooks.ts";

import type { Value } from "../core/object.ts";
import { str } from "../core/str.ts";
import { runtime } from "../modules/sys/state.ts";
import { nativeFunction } from "../types/define/native.ts";
import { displayFunction } from "./ipython/display.ts";
import { getIpythonFunction } from "./ipython/shell-object.ts";
import type { Shell } from "./shell.ts";

const PROMPTS = { ps1: "In : ", ps2: "...: ", ps3: "Out: " };

export function furnishNamespace(shell: Shell): void {
  hooks.builtins.set("__IPYTHON__", true);
  hooks.builtins.set("display", displayFunction);
  hooks.builtins.set("get_ipython", getIpythonFunction);
  for (const [name, prompt] of Object.entries(PROMPTS)) runtime.sys.set(name, prompt);

  const { globals } = shell;
  globals.delete("__annotations__");
  globals.set("__doc__", "Automatically created module for IPython interactive environment");
  globals.set("__builtin__", hooks.importModule("builtins"));
  const exit = nativeFunction(
    "exit(keep_kernel: bool = False)",
    "Close the console when the cell ends. A notebook's kernel goes on.",
    (keepkernel) => void shell.payloads.push({ source: "ask_exit", keepkernel }),
  );
  shell.visitedFolders.append(str(process.cwd()));
  shell.provide("_dh", shell.visitedFolders);
  shell.provide("get_ipython", getIpythonFunction);
  shell.provide("exit", exit);
  shell.provide("quit", exit);
  shell.provide("open", hooks.builtins.get("open") as Value);
}
