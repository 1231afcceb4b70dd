// What `BytesIO` and `StringIO` share when they are pickled: a tuple that ends in a position and a dict.

import { dictFrom, PyDict } from "../../core/dict.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { dictOf, inlineAttributes } from "../../core/instance-attributes.ts";
import { isInt } from "../../core/int.ts";
import type { PyObject, Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { toSsize } from "../../protocols/convert.ts";

type MemoryStream = PyObject & { position: number };

export function packState(self: MemoryStream, content: Value[]): PyTuple {
  const hasAttributes = self.dict !== undefined || inlineAttributes(self).length > 0;
  return new PyTuple([...content, self.position, hasAttributes ? dictFrom(dictOf(self).entries()) : None]);
}

/** `restore` is given the items before the position. */
export function unpackState(
  self: MemoryStream,
  state: Value,
  size: 3 | 4,
  restore: (content: Value[]) => void,
): void {
  if (!(state instanceof PyTuple) || state.items.length < size)
    throw typeError(
      `${self.type.name}.__setstate__ argument should be ${size}-tuple, got ${typeName(state)}`,
    );
  restore(state.items);
  const [position, attributes] = state.items.slice(size - 2);
  const ordinals = ["second", "third", "fourth"].slice(size - 3);
  if (!isInt(position))
    throw typeError(`${ordinals[0]} item of state must be an integer, not ${typeName(position)}`);
  if (toSsize(position) < 0) throw valueError("position value cannot be negative");
  self.position = toSsize(position);
  if (attributes === None) return;
  if (!(attributes instanceof PyDict))
    throw typeError(`${ordinals[1]} item of state should be a dict, got a ${typeName(attributes)}`);
  for (const [name, value] of attributes.entries()) dictOf(self).set(name, value);
}
