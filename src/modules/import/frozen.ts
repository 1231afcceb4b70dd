// The frozen modules, and the loaders of native modules in files: what `_imp` offers importlib.

import type { PyCode } from "../../core/code.ts";
import type { PyModule } from "../../core/module.ts";
import { findLibraryModule } from "../library-archive.ts";

/** For each frozen module, the library module whose code it has. */
export const FROZEN_MODULES = new Map([
  ["_frozen_importlib", "importlib._bootstrap"],
  ["_frozen_importlib_external", "importlib._bootstrap_external"],
]);

export function frozenCode(name: string): PyCode | undefined {
  const original = FROZEN_MODULES.get(name);
  return original === undefined ? undefined : findLibraryModule(original)?.load(`<frozen ${original}>`);
}

/** By file suffix, how to make a module from a file on `sys.path`. Add to it before the first import. */
export const extensionLoaders = new Map<string, (name: string, path: string) => PyModule>();
