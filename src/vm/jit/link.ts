// Turns a translation's source into a function.

import type { Translation } from "./translate.ts";

let serial = 0;

/** Helpers and constants become parameters of an outer function, which V8 treats as immutable. */
export function link<T>({ source, constants }: Translation, helpers: Record<string, unknown>): T {
  const bindings = new Map<string, unknown>([...constants].map(([value, name]) => [name, value]));
  const body = source.replace(/\brt\.(\w+)/g, (_, name) => {
    bindings.set(`$${name}`, helpers[name]);
    return `$${name}`;
  });
  // The serial number keeps V8 from sharing type feedback between routines that read alike.
  return new Function(...bindings.keys(), `"use strict"; return (${body}); // ${serial++}`)(
    ...bindings.values(),
  );
}
