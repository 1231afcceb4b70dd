// The str type: making one, and its slots (Objects/unicodeobject.c). Its methods are in methods.ts.

import { indexError, memoryError, overflowError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { PySlice } from "../../core/slice.ts";
import type { CompareOp } from "../../core/slots.ts";
import { isStr, PyStr, type Str, strType, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { compareWith } from "../../protocols/compare.ts";
import { hasIndex, toSsize } from "../../protocols/convert.ts";
import { sliceSpan } from "../../protocols/slices.ts";
import { toStr } from "../../protocols/text.ts";
import { appendText } from "../../unicode/long-text.ts";
import { compareText, isAscii, isLatin1 } from "../../unicode/text.ts";
import { decodeToStr } from "../codecs/transcode.ts";
import { defineType } from "../define/type.ts";
import { formatPercent } from "../format/percent.ts";
import { hashText } from "./hash.ts";
import { countedStr, derivedStr, pickCharacters, sliceStr } from "./indexing.ts";
import { unicode_iter } from "./iterator.ts";
import { quoteText } from "./repr.ts";
import { findText } from "./search.ts";

defineType(strType, (t) => {
  t.doc("Immutable text: what `object` shows itself as, or the decoding of its bytes.");

  t.slots({
    tp_repr: unicode_repr,
    tp_str: unicode_str,
    tp_hash: unicode_hash,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: PyUnicode_RichCompare,
    tp_iter: unicode_iter,
    nb_remainder: unicode_mod,
    mp_length: unicode_length,
    mp_subscript: unicode_subscript,
    sq_length: unicode_length,
    sq_item: unicode_getitem,
    sq_contains: PyUnicode_Contains,
    sq_concat: PyUnicode_Concat,
    sq_repeat: unicode_repeat,
  });

  t.onNew(
    "str(object=?, encoding: str = ?, errors: str = ?)",
    function unicode_new(type, object, encoding, errors) {
      let value: Str = "";
      if (object !== undefined) {
        value =
          encoding === undefined && errors === undefined
            ? toStr(object)
            : decodeObject(object, encoding, errors);
      }
      return type === strType ? value : instantiate(type, PyStr, textValue(value), value.length);
    },
  );

  t.method(
    "__getnewargs__()",
    "The arguments that rebuild it, for pickling.",
    (self) => new PyTuple([unicode_str(self)]),
  );
  t.method("__sizeof__()", "The size in memory, in bytes.", sizeOfStr);
});

function decodeObject(object: Value, encoding: string | undefined, errors: string | undefined): Str {
  if (isStr(object)) throw typeError("decoding str is not supported");
  if (!hasBuffer(object))
    throw typeError(`decoding to str: need a bytes-like object, ${typeName(object)} found`);
  return decodeToStr(getBuffer(object).bytes, encoding, errors);
}

/** The bytes that CPython stores for each character: as many as the widest needs. */
export function kindOf(self: Str): 1 | 2 | 4 {
  if (isLatin1(textValue(self))) return 1;
  return typeof self !== "string" && self.codePoints.some((codePoint) => codePoint > 0xffff) ? 4 : 2;
}

function sizeOfStr(self: Str): number {
  const isCompact = typeof self === "string" || self.type === strType;
  const header = isCompact ? (isAscii(textValue(self)) ? 40 : 56) : 64;
  return header + (self.length + 1) * kindOf(self);
}

function unicode_repr(self: Str): Value {
  return derivedStr(self, quoteText(textValue(self)));
}

function unicode_str(self: Str): Value {
  return countedStr(textValue(self), self.length);
}

function unicode_hash(self: Str): number {
  return hashText(textValue(self));
}

function PyUnicode_RichCompare(self: Str, other: Value, op: CompareOp): Value {
  if (typeof self === "string" && typeof other === "string") return compareWith(self, other, op);
  return isStr(other) ? compareWith(compareText(textValue(self), textValue(other)), 0, op) : NotImplemented;
}

function unicode_mod(template: Value, values: Value): Value {
  return isStr(template) ? formatPercent(template, values, false) : NotImplemented;
}

function unicode_length(self: Str): number {
  return self.length;
}

function unicode_getitem(self: Str, index: number): Value {
  if (index < 0 || index >= self.length) throw indexError("string index out of range");
  return sliceStr(self, index, 1);
}

function unicode_subscript(self: Str, key: Value): Value {
  if (key instanceof PySlice) return pickCharacters(self, sliceSpan(key, self.length));
  if (!hasIndex(key)) throw typeError(`string indices must be integers, not '${typeName(key)}'`);
  const index = toSsize(key, Exc.IndexError);
  return unicode_getitem(self, index < 0 ? index + self.length : index);
}

function PyUnicode_Contains(self: Str, item: Value): boolean {
  if (!isStr(item)) throw typeError(`'in <string>' requires string as left operand, not ${typeName(item)}`);
  return findText(textValue(self), textValue(item), 0) >= 0;
}

function PyUnicode_Concat(self: Str, other: Value): Value {
  if (!isStr(other)) throw typeError(`can only concatenate str (not "${typeName(other)}") to str`);
  return countedStr(appendText(textValue(self), textValue(other)), self.length + other.length);
}

function unicode_repeat(self: Str, count: number): Value {
  if (count <= 0 || self.length === 0) return "";
  const length = self.length * count;
  if (length >= 2 ** 53)
    throw length >= 2 ** 63 && self.length > 1 ? overflowError("repeated string is too long") : memoryError();
  return countedStr(textValue(self).repeat(count), length);
}
