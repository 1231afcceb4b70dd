// How the built-in iterators are pickled: as a builtin, its argument and a position.

import { attributeError } from "../core/errors.ts";
import { hooks } from "../core/hooks.ts";
import type { Value } from "../core/object.ts";
import { PyTuple } from "../core/tuple.ts";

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
