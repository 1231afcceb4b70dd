// Each Python class has a JS shape of its own, and code that has met more than four shapes reads every field
// several times more slowly. So that dict's methods meet only dicts, an instance of a subclass keeps its
// contents in one, its `storage`, and passes everything on to that.

import { type Layout, PyObject } from "./object.ts";

const delegates = new Map<Layout, Layout>();

/** What every object may have for itself. */
const OWN = ["constructor", "serial"];

/** A layout that can stand for the given one, which must take no arguments. */
export function delegating<L extends Layout>(layout: L): L {
  return delegates.getOrInsertComputed(layout, newDelegate) as L;
}

/** Written out as source, since V8 keeps one inline cache for all closures of a function. */
function newDelegate(layout: Layout): Layout {
  const sample = new layout() as unknown as Record<string, unknown>;
  const names = new Set(Object.keys(sample));
  for (let owner = layout.prototype; owner !== PyObject.prototype; owner = Object.getPrototypeOf(owner))
    for (const name of Object.getOwnPropertyNames(owner))
      if (typeof owner[name] === "function") names.add(name);
  const members = [...names]
    .filter((name) => !OWN.includes(name))
    .map((name) =>
      typeof sample[name] === "function"
        ? `${name}(a, b, c) { return this.storage.${name}(a, b, c); }`
        : `get ${name}() { return this.storage.${name}; } set ${name}(value) { this.storage.${name} = value; }`,
    );
  const source = `return class { storage = new layout(); ${members.join("\n")} }`;
  const delegate: Layout = new Function("layout", source)(layout);
  Object.setPrototypeOf(delegate.prototype, layout.prototype);
  return delegate;
}
