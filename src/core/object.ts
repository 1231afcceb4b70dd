// What a Python value is.
//
//   int    a JS number while it is a safe integer (never -0), a bigint beyond
//   bool   a JS boolean
//   str    a JS string, unless it holds a surrogate unit (see str.ts)
//   others an instance of a `PyObject` subclass, which we call its layout
//
// `undefined` is never a value. It plays the part of C's NULL: an empty slot, a failed lookup, an
// exhausted iterator.

import type { PyDict } from "./dict.ts";
import type { Sink } from "./sink.ts";
import type { PyType } from "./type.ts";
import type { WeakTarget } from "./weak-target.ts";

export type Int = number | bigint;
export type Value = Int | boolean | string | PyObject;

/** The names of a call's keyword arguments, whose values are the last of its arguments. */
export type Keywords = readonly string[] | undefined;

export const ITEMS_BETWEEN_POLLS = 64;

export class PyObject {
  /** `ob_type`. It lives on the prototype, so an object pays nothing for it. */
  declare type: PyType;
  /** The `__dict__`, once there is a real one (see instance-attributes.ts). */
  declare dict: PyDict | undefined;
  /** What its `id` follows from, once that has been asked for (see identity.ts). */
  declare serial: number | undefined;
  /** What its weak references share, once it has had one. */
  declare weakTarget: WeakTarget | undefined;

  /**
   * `tp_iternext` as a method, so that each loop gets its own inline cache: the next item, or
   * undefined at the end. A native iterator's layout overrides it and its slot is made from that.
   */
  next(): Value | undefined {
    return this.type.tp_iternext?.(this);
  }

  /** `next`, except that an iterator may first hand any number of items to the sink. */
  nextAfter(sink: Sink): Value | undefined {
    const { next } = this;
    let item = next.call(this);
    for (let left = ITEMS_BETWEEN_POLLS; left > 0 && item !== undefined && sink.take(item); left--)
      item = next.call(this);
    return item;
  }

  /** A call with one or two arguments and no array, for a native that has a quick way. Others give undefined. */
  callShort(_a: Value, _b: Value | undefined): Value | undefined {
    return undefined;
  }

  /** For a native iterator that has a quick way: all that is left, in a new array. It is then exhausted. */
  takeRest(): Value[] | undefined {
    return undefined;
  }
}

/** A JS class that holds the state of one kind of object. */
export type Layout<T = PyObject> = new (...fields: never[]) => T;

/** Whether `value` has exactly this layout's own type, and is no instance of a subclass. */
export function isExact<T>(value: Value, layout: Layout<T>): value is T & PyObject {
  return value.constructor === layout;
}
