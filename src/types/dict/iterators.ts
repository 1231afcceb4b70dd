// A dict's iterators: over keys, values or items, forwards or backwards.

import type { PyDict } from "../../core/dict.ts";
import { runtimeError } from "../../core/errors.ts";
import type { PyException } from "../../core/exception.ts";
import { type Layout, PyObject, type Value } from "../../core/object.ts";
import type { Sink } from "../../core/sink.ts";
import { pair } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { defineType } from "../define/type.ts";
import { reduceToRemainder } from "../reduce-iterator.ts";

export abstract class PyDictIterator extends PyObject {
  dictionary: PyDict | undefined;
  storage: PyDict | undefined;
  /** The next entry to look at. */
  position: number;
  /** The size that the dict must keep; -1 once it has not. */
  expectedSize: number;
  remaining: number;

  constructor(dict: PyDict, position = 0) {
    super();
    this.dictionary = dict;
    this.storage = dict.storage;
    this.position = position;
    this.expectedSize = this.remaining = dict.size;
  }

  /** Moves past the next entry and gives its index, or -1 at the end. */
  advance(dict: PyDict): number {
    if (dict.size !== this.expectedSize) throw this.resized();
    const { keys } = dict;
    let entry = this.position;
    while (entry < keys.length && keys[entry] === undefined) entry++;
    if (entry >= keys.length || this.remaining === 0) return this.finish(entry < keys.length);
    this.position = entry + 1;
    this.remaining--;
    return entry;
  }

  retreat(dict: PyDict): number {
    if (dict.size !== this.expectedSize) throw this.resized();
    let entry = this.position;
    while (entry >= 0 && dict.keys[entry] === undefined) entry--;
    if (entry < 0) return this.finish(false);
    this.position = entry - 1;
    this.remaining--;
    return entry;
  }

  /** A column of the dict's entries, if nothing has been read and it has no holes. */
  protected takeColumn(column: "keys" | "values"): Value[] | undefined {
    const dict = this.storage;
    if (dict?.size !== this.expectedSize || dict.size !== dict.keys.length || this.position > 0)
      return undefined;
    this.dictionary = this.storage = undefined;
    return dict[column].slice() as Value[];
  }

  private resized(): PyException {
    this.expectedSize = -1;
    return runtimeError("dictionary changed size during iteration");
  }

  private finish(hasSurplus: boolean): number {
    this.dictionary = this.storage = undefined;
    if (hasSurplus) throw runtimeError("dictionary keys changed during iteration");
    return -1;
  }
}

export class PyDictKeyIterator extends PyDictIterator {
  override next(): Value | undefined {
    const dict = this.storage;
    return dict && keyAt(dict, this.advance(dict));
  }

  override takeRest(): Value[] | undefined {
    return this.takeColumn("keys");
  }
}

export class PyDictValueIterator extends PyDictIterator {
  override next(): Value | undefined {
    const dict = this.storage;
    return dict && valueAt(dict, this.advance(dict));
  }

  override nextAfter(sink: Sink): Value | undefined {
    let item = this.next();
    while (item !== undefined && sink.take(item)) item = this.next();
    return item;
  }

  override takeRest(): Value[] | undefined {
    return this.takeColumn("values");
  }
}

export class PyDictItemIterator extends PyDictIterator {
  override next(): Value | undefined {
    const dict = this.storage;
    return dict && itemAt(dict, this.advance(dict));
  }
}

/** What an iterator gives for an entry; undefined for -1. */
export type EntryReader = (dict: PyDict, entry: number) => Value | undefined;

export const keyAt: EntryReader = (dict, entry) => (entry < 0 ? undefined : dict.keys[entry]);
export const valueAt: EntryReader = (dict, entry) => (entry < 0 ? undefined : dict.values[entry]);
export const itemAt: EntryReader = (dict, entry) =>
  entry < 0 ? undefined : pair(dict.keys[entry] as Value, dict.values[entry] as Value);

function defineIterator(name: string, layout: Layout<PyDictIterator>): void {
  defineType(staticType(name, layout, { flags: TypeFlag.HAVE_GC, basicsize: 56 }), (t) => {
    t.iterator();
    t.method("__length_hint__()", "How many items are left.", (self) =>
      self.dictionary?.size === self.expectedSize ? self.remaining : 0,
    );
    t.method("__reduce__()", "The state, for pickling.", reduceToRemainder);
  });
}

function defineReverseIterator(name: string, read: EntryReader): (dict: PyDict) => Value {
  class PyDictReverseIterator extends PyDictIterator {
    override next(): Value | undefined {
      const dict = this.storage;
      return dict && read(dict, this.retreat(dict));
    }
  }
  defineIterator(name, PyDictReverseIterator);
  return (dict) => new PyDictReverseIterator(dict, dict.keys.length - 1);
}

defineIterator("dict_keyiterator", PyDictKeyIterator);
defineIterator("dict_valueiterator", PyDictValueIterator);
defineIterator("dict_itemiterator", PyDictItemIterator);
export const reversedKeys = defineReverseIterator("dict_reversekeyiterator", keyAt);
export const reversedValues = defineReverseIterator("dict_reversevalueiterator", valueAt);
export const reversedItems = defineReverseIterator("dict_reverseitemiterator", itemAt);
