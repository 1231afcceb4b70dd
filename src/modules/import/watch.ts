// Lets the session adjust a module as soon as a program imports it, without importing it first.

import type { Value } from "../../core/object.ts";
import { modules } from "../sys/state.ts";

export const importWatchers = new Map<string, (module: Value) => void>();

export function whenImported(name: string, adjust: (module: Value) => void): void {
  const module = modules.get(name);
  if (module === undefined) importWatchers.set(name, adjust);
  else adjust(module);
}
