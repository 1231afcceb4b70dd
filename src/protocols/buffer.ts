// The buffer protocol (Objects/abstract.c).

import { typeError } from "../core/errors.ts";
import type { Value } from "../core/object.ts";
import type { BufferView } from "../core/slots.ts";
import { typeName, typeOf } from "../core/type-of.ts";

export function hasBuffer(value: Value): boolean {
  return typeOf(value).bf_getbuffer !== undefined;
}

export function getBuffer(value: Value): BufferView {
  const view = typeOf(value).bf_getbuffer?.(value);
  if (view === undefined) throw typeError(`a bytes-like object is required, not '${typeName(value)}'`);
  return view;
}
