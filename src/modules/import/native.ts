// Importing native modules, which needs no Python code.

import type { PyModule } from "../../core/module.ts";
import { str } from "../../core/str.ts";
import { createNativeModule, type ModuleDefinition, nativeModules } from "../../types/define/module.ts";
import { modules } from "../sys/state.ts";

/** These two are the interpreter's own state, so a second import must not make them afresh. */
const UNIQUE = ["sys", "builtins"];
const uniqueModules = new Map<string, PyModule>();

/** `name` must be in `nativeModules`. */
export function makeNativeModule(name: string): PyModule {
  const module =
    uniqueModules.get(name) ?? createNativeModule(name, nativeModules.get(name) as ModuleDefinition);
  if (UNIQUE.includes(name)) uniqueModules.set(name, module);
  return module;
}

export function importNativeModule(name: string): PyModule {
  const module = makeNativeModule(name);
  modules.set(str(name), module);
  return module;
}
