// A constructor that has met more than four shapes makes every object several times more slowly. Tuples and
// exceptions have more subclasses than that in most programs, so each of those gets a constructor of its own,
// which copies the fields of a plain one. V8 never makes that plain one once it has optimised the copy.

import { generatedFunction } from "./generated.ts";
import type { Layout } from "./object.ts";

/** Acts as `class extends layout {}`. It passes on two arguments, without which the constructor must work too. */
export function copyingSubclass(layout: Layout): Layout {
  const copies = Object.keys(new layout()).map((field) => `this.${field} = plain.${field};`);
  const source = `return class { constructor(a, b) { const plain = new layout(a, b); ${copies.join(" ")} } }`;
  const subclass = generatedFunction(["layout"], source)(layout) as Layout;
  Object.setPrototypeOf(subclass.prototype, layout.prototype);
  return subclass;
}
