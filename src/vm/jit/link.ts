// Turns a translation's source into a function.

import { generatedFunction } from "../../core/generated.ts";
import type { Translation } from "./translate.ts";

/** Helpers and constants become parameters of an outer function, which V8 treats as immutable. */
export function link<T>({ source, constants }: Translation, helpers: Record<string, unknown>): T {
  const bindings = new Map<string, unknown>([...constants].map(([value, name]) => [name, value]));
  const body = source.replace(/\brt\.(\w+)/g, (_, name) => {
    bindings.set(`$${name}`, helpers[name]);
    return `$${name}`;
  });
  return generatedFunction(
    [...bindings.keys()],
    `"use strict"; return (${body});`,
  )(...bindings.values()) as T;
}
