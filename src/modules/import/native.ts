// Importing native modules, which needs no Python code.

import type { PyModule } from "../../core/module.ts";
import { str } from "../../core/str.ts";
import { createNativeModule, type ModuleDefinition, nativeModules } from "../../types/define/module.ts";
import { systemCall } from "../os/errno.ts";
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

/** The build calls this for each module that it takes out of the core. `load` runs its `defineModule`. */
export function deferModule(name: string, load: () => void): void {
  const real = (): ModuleDefinition => {
    systemCall(load);
    return nativeModules.get(name) as ModuleDefinition;
  };
  nativeModules.set(name, {
    get doc() {
      return real().doc;
    },
    fill: (m) => real().fill(m),
  });
}
