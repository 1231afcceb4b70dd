// The iterators of a str. CPython has one type for ASCII and another for the rest.

import { reserveItems } from "../../core/limits.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { type Str, textValue } from "../../core/str.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { characterOf, isAscii } from "../../unicode/text.ts";
import { defineType } from "../define/type.ts";
import { definePositionIterator } from "../position-iterator.ts";
import { countedStr } from "./indexing.ts";

export class PyStrIterator extends PyObject {
  index = 0;

  constructor(public source: Str | undefined) {
    super();
  }

  override next(): Value | undefined {
    const { source } = this;
    if (source !== undefined && this.index < source.length) {
      return typeof source === "string"
        ? source[this.index++]
        : countedStr(characterOf(source.codePoints[this.index++]), 1);
    }
    this.source = undefined;
    return undefined;
  }

  override takeRest(): Value[] | undefined {
    const { source } = this;
    if (typeof source !== "string") return undefined;
    reserveItems(source.length - this.index);
    this.source = undefined;
    return source.slice(this.index).split("");
  }
}

export class PyAsciiIterator extends PyStrIterator {}

/** Making an iterator must not cost a scan of a long text, so its start decides the type's name. */
const SAMPLED_UNITS = 256;

export function unicode_iter(self: Str): Value {
  return isAscii(textValue(self).slice(0, SAMPLED_UNITS))
    ? new PyAsciiIterator(self)
    : new PyStrIterator(self);
}

const options = { flags: TypeFlag.HAVE_GC, basicsize: 32 };
for (const type of [
  staticType("str_iterator", PyStrIterator, options),
  staticType("str_ascii_iterator", PyAsciiIterator, options),
]) {
  defineType(type, (t) => definePositionIterator<Str>(t, (source) => source.length, ""));
}
