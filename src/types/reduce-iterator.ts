// How the built-in iterators are pickled: as a builtin, its argument and a position.

import { attributeError } from "../core/errors.ts";
import { hooks } from "../core/hooks.ts";
import { PyList } from "../core/list.ts";
import type { PyObject, Value } from "../core/object.ts";
import { PyTuple, tuple } from "../core/tuple.ts";
import { drain } from "../protocols/iteration.ts";

/** Finding the builtin may run Python code that moves the iterator, so `state` is read afterwards. */
export function reduceIterator(
  builtin: "iter" | "reversed",
  state: () => [source: Value, position?: Value],
): PyTuple {
  const factory = hooks.builtins.get(builtin);
  if (factory === undefined) throw attributeError(builtin);
  const [source, position] = state();
  const args = new PyTuple([source]);
  return new PyTuple(position === undefined ? [factory, args] : [factory, args, position]);
}

/** For an iterator whose position means nothing in a copy: it is pickled as a list of what is left. */
export function reduceToRemainder(iterator: PyObject): PyTuple {
  const twin: PyObject = Object.assign(Object.create(Object.getPrototypeOf(iterator)), iterator);
  return reduceIterator("iter", () => [new PyList(drain(twin))]);
}

/** What `__reduce__` returns. */
export function reduction(factory: Value, args: Value[], state?: Value): PyTuple {
  return new PyTuple(state === undefined ? [factory, tuple(args)] : [factory, tuple(args), state]);
}
