// %%native: a module written in TypeScript, in a cell.

import type { Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { loadNativeModule } from "../../modules/native/load.ts";
import { modules } from "../../modules/sys/state.ts";
import { nativeModules } from "../../types/define/module.ts";
import { isIdentifier } from "../../unicode/character-type.ts";
import { defineMagic, usageError } from "./registry.ts";

/** The latest module that a cell has made under each name. Only these may be replaced. */
const made = new Map<string, Value>();

defineMagic("native", {
  doc: `%%native NAME

Define the module NAME in TypeScript. The cell imports what it needs from "pyglass" and calls
defineModule. After running it again, import NAME again to get the new module.`,
  cell(line, body) {
    const name = line.trim();
    if (!isIdentifier(name))
      throw usageError("%%native needs the name of the module, as in `%%native mysort`.");
    const existing = modules.get(name);
    if (nativeModules.has(name) || (existing !== undefined && existing !== made.get(name))) {
      throw usageError(`There is already a module named '${name}'. Choose another name.`);
    }
    // With a line for the magic itself, errors give the cell's line numbers.
    const module = loadNativeModule(name, `\n${body}`, `<native ${name}>`);
    made.set(name, module);
    modules.set(str(name), module);
  },
});
