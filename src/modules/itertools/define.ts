// What the types of `itertools` have in common.

import { typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import type { Layout, PyObject, Value } from "../../core/object.ts";
import { PyTuple } from "../../core/tuple.ts";
import { type PyType, staticType, TypeFlag } from "../../core/type.ts";
import { defineType, type TypeBuilder } from "../../types/define/type.ts";
import { reduction } from "../../types/reduce-iterator.ts";

/** The module's types, in the order they were defined. */
export const tools: PyType[] = [];

export function defineTool<T extends PyObject>(
  name: string,
  layout: Layout<T>,
  basicsize: number,
  doc: string,
  fill: (t: TypeBuilder<T>) => void,
): PyType {
  const flags = TypeFlag.HAVE_GC | (name.startsWith("_") ? 0 : TypeFlag.BASETYPE);
  const type = staticType(`itertools.${name}`, layout, { flags, basicsize, hasWeakrefs: name === "_tee" });
  defineType(type, (t) => {
    t.doc(doc);
    t.iterator();
    fill(t);
  });
  tools.push(type);
  return type;
}

function warnOfPickling(): void {
  hooks.warn(
    Exc.DeprecationWarning,
    "Pickle, copy, and deepcopy support will be removed from itertools in Python 3.14.",
  );
}

/** `describe` gives the constructor's arguments and the state that `restore` takes, or a whole reduction. */
export function pickling<T extends PyObject>(
  t: TypeBuilder<T>,
  describe: (self: T) => [args: Value[], state?: Value] | PyTuple,
  restore?: (self: T, state: Value) => void,
): void {
  t.method("__reduce__()", "The state, for pickling.", (self) => {
    warnOfPickling();
    const description = describe(self);
    return description instanceof PyTuple ? description : reduction(self.type, ...description);
  });
  if (restore === undefined) return;
  t.method("__setstate__(state, /)", "Restore the state.", (self, state) => {
    warnOfPickling();
    restore(self, state);
  });
}

/** The items of a state that must be a tuple of `least` to `most` items. */
export function stateItems(state: Value, least: number, most = least): Value[] {
  if (!(state instanceof PyTuple)) throw typeError("state is not a tuple");
  if (state.items.length < least || state.items.length > most)
    throw typeError("state has the wrong number of items");
  return state.items;
}
