// The `pyglass` module, for scripts as well as cells. Each feature adds its own functions to it.

import { version } from "../../package.json";
import { defineModule, type ModuleBuilder } from "../types/define/module.ts";

type Part = (m: ModuleBuilder) => void;

const parts: Part[] = [];

/** `fill` runs when the module is imported. Its file must be imported by session/all.ts. */
export function extendPyglassModule(fill: Part): void {
  parts.push(fill);
}

defineModule("pyglass", "Look inside Python: its compiler, its virtual machine and its objects.", (m) => {
  m.attribute("__version__", version);
  for (const fill of parts) fill(m);
});
