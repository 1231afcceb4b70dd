// The `array` module (Modules/arraymodule.c): making arrays, their methods, and pickling them.

import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { indexError, memoryError, newError, runtimeError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { addressOf } from "../../core/identity.ts";
import { instantiate } from "../../core/instantiate.ts";
import { intValue, isInt } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { poll } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { PyType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod, getAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { equals } from "../../protocols/compare.ts";
import { getIter } from "../../protocols/iteration.ts";
import { clampIndex } from "../../protocols/slices.ts";
import { reprText } from "../../protocols/text.ts";
import { asBuffer } from "../../types/bytes/raw.ts";
import { badArgument } from "../../types/define/converters.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { codePointsOf, textOf } from "../../unicode/text.ts";
import { CHARACTERS, checkCodePoint, ITEM_KINDS, type ItemKind, kindOf } from "./item-kinds.ts";
import { extendWithArray, findItem } from "./sequence.ts";
import { arrayType, PyArray } from "./storage.ts";

/** tofile writes this many bytes at a time. */
const BLOCK_SIZE = 64 * 1024;
/** In a pickle, the machine formats from here on are these encodings of text. */
const FIRST_TEXT_FORMAT = 18;
const TEXT_FORMATS = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"];

defineModule("array", "Compact sequences of C numbers or characters, all of one type.", (m) => {
  m.attributes({
    array: arrayType,
    ArrayType: arrayType,
    typecodes: ITEM_KINDS.map((kind) => kind.code).join(""),
  });
  m.function(
    "_array_reconstructor(arraytype, typecode, mformat_code: int, items, /)",
    "Rebuild a pickled array.",
    reconstruct,
  );
  callMethod(getAttr(hooks.importModule("collections.abc"), "MutableSequence"), "register", [arrayType]);
});

defineType(arrayType, (t) => {
  t.doc("A mutable sequence of the C type that the type code names, filled from the initializer.");
  t.slots({ tp_repr: array_repr });

  t.onNew("array(typecode, initializer=?, /)", (type, typecode, initializer) => {
    const kind = kindOf(singleCharacter(typecode, "array() argument 1"));
    if (kind === undefined)
      throw valueError("bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)");
    return newArray(type, kind, initializer);
  });

  t.method("append(v, /)", "Add an item at the end.", (self, value) => self.append(value));
  t.method("extend(bb, /)", "Add the iterable's items at the end.", (self, items) =>
    items instanceof PyArray ? extendWithArray(self, items) : appendEach(self, items),
  );
  t.method("insert(i: ssize, v, /)", "Insert before a position.", (self, position, value) => {
    const stored = self.kind.unbox(value);
    const index = clampIndex(position, self.length);
    self.splice(index, 0, 1);
    self.set(index, stored);
  });
  t.method("pop(i: ssize = -1, /)", "Remove the item at a position and return it.", (self, position) => {
    if (self.length === 0) throw indexError("pop from empty array");
    const index = position < 0 ? position + self.length : position;
    if (index < 0 || index >= self.length) throw indexError("pop index out of range");
    const item = self.get(index);
    self.splice(index, 1, 0);
    return item;
  });
  t.method("remove(v, /)", "Remove the first item that equals the value.", (self, value) => {
    const index = findItem(self, value);
    if (index < 0) throw valueError("array.remove(x): x not in array");
    if (index < self.length) self.splice(index, 1, 0);
  });
  t.method(
    "index(v, start: position = 0, stop: position = sys.maxsize, /)",
    "The position of the first equal item.",
    (self, value, start, stop) => {
      const index = findItem(self, value, clampIndex(start, self.length), clampIndex(stop, self.length));
      if (index < 0) throw valueError("array.index(x): x not in array");
      return index;
    },
  );
  t.method("count(v, /)", "How many items equal the value.", (self, value) => {
    let count = 0;
    for (let i = 0; i < self.length; i++) if (equals(self.get(i), value)) count++;
    return count;
  });
  t.method("reverse()", "Reverse the order in place.", (self) => {
    self.bytes.reverse();
    swapBytes(self);
  });
  t.method("byteswap()", "Reverse the bytes of each item.", swapBytes);

  t.method("fromlist(list, /)", "Add all of a list's items, or none.", (self, list) => {
    if (!(list instanceof PyList)) throw typeError("arg must be list");
    self.appendBytes(newArray(arrayType, self.kind, list).bytes);
  });
  t.method("tolist()", "The items, as a list.", (self) => new PyList(self.toItems()));
  t.method("frombytes(buffer, /)", "Add items from their bytes in memory.", appendBuffer);
  t.method("tobytes()", "The bytes of the items in memory.", (self) => new PyBytes(self.toContent()));
  t.method("fromunicode(ustr: str, /)", "Add the characters of a str.", (self, text) => {
    requireCharacters(self, "fromunicode");
    appendText(self, text);
  });
  t.method("tounicode()", "The characters, as a str.", (self) => {
    requireCharacters(self, "tounicode");
    return toText(self);
  });
  t.method("fromfile(f, n: ssize, /)", "Add n items read from a binary file.", readFile);
  t.method("tofile(f, /)", "Write the items to a binary file.", (self, file) => {
    for (let start = 0; start < self.length * self.itemsize; start += BLOCK_SIZE) {
      callMethod(file, "write", [new PyBytes(self.bytes.slice(start, start + BLOCK_SIZE))]);
    }
  });

  t.method(
    "buffer_info()",
    "The address of the items and their number.",
    (self) => new PyTuple([self.length === 0 ? 0 : addressOf(self) + self.type.basicsize, self.length]),
  );
  t.method("__copy__()", "A new array of the same items.", (self) => self.copy());
  t.method("__deepcopy__(unused, /)", "A new array of the same items.", (self) => self.copy());
  t.method("__reduce_ex__(value, /)", "The state, for pickling.", reduce);
  t.method(
    "__sizeof__()",
    "The size in memory, in bytes.",
    (self) => self.type.basicsize + self.allocated * self.itemsize,
  );
  t.generic();
  t.getset("typecode", (self) => self.kind.code);
  t.getset("itemsize", (self) => self.itemsize);
});

function singleCharacter(value: Value, label: string): string {
  if (!isStr(value) || value.length !== 1) throw badArgument(label, "a unicode character", value);
  return textValue(value);
}

function newArray(type: PyType, kind: ItemKind, initializer: Value | undefined): PyArray {
  if (
    kind !== CHARACTERS &&
    (isStr(initializer) || (initializer instanceof PyArray && initializer.kind === CHARACTERS))
  ) {
    throw typeError(
      `cannot use a ${isStr(initializer) ? "str" : "unicode array"} to initialize an array with typecode '${kind.code}'`,
    );
  }
  if (initializer instanceof PyList || initializer instanceof PyTuple) {
    const array = instantiate(type, PyArray, kind, initializer.items.length);
    for (let i = 0; i < array.length; i++) {
      if (i >= initializer.items.length) throw runtimeError("list changed size during iteration");
      array.set(i, kind.unbox(initializer.items[i]));
    }
    return array;
  }
  const array = instantiate(type, PyArray, kind);
  if (initializer instanceof PyBytes || initializer instanceof PyByteArray) appendBuffer(array, initializer);
  else if (initializer instanceof PyArray && initializer.kind === kind) array.appendBytes(initializer.bytes);
  else if (isStr(initializer)) appendText(array, textValue(initializer));
  else if (initializer !== undefined) appendEach(array, initializer);
  if (initializer instanceof PyArray || isStr(initializer)) array.allocated = array.length;
  return array;
}

function appendEach(self: PyArray, iterable: Value): void {
  const iterator = getIter(iterable);
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    poll();
    self.append(item);
  }
}

function appendBuffer(self: PyArray, source: Value): void {
  const { bytes, itemsize = 1 } = getBuffer(source);
  if (itemsize !== 1) throw typeError("a bytes-like object is required");
  if (bytes.length % self.itemsize !== 0) throw valueError("bytes length not a multiple of item size");
  self.appendBytes(bytes);
}

function readFile(self: PyArray, file: Value, count: number): void {
  if (count < 0) throw valueError("negative count");
  const size = count * self.itemsize;
  if (size > Number.MAX_SAFE_INTEGER) throw memoryError();
  const data = callMethod(file, "read", [size]);
  if (!(data instanceof PyBytes)) throw typeError("read() didn't return bytes");
  appendBuffer(self, data);
  if (data.bytes.length !== size) throw newError(Exc.EOFError, "read() didn't return enough bytes");
}

function requireCharacters(self: PyArray, method: string): void {
  if (self.kind !== CHARACTERS) throw valueError(`${method}() may only be called on unicode type arrays`);
}

function appendText(self: PyArray, text: string): void {
  self.appendBytes(new Uint8Array(codePointsOf(text).buffer));
}

function toText(self: PyArray): Value {
  const { buffer, byteOffset } = self.bytes;
  return str(textOf(new Uint32Array(buffer, byteOffset, self.length).map(checkCodePoint)));
}

function swapBytes({ bytes, itemsize }: PyArray): void {
  const buffer = asBuffer(bytes);
  if (itemsize === 2) buffer.swap16();
  else if (itemsize === 4) buffer.swap32();
  else if (itemsize === 8) buffer.swap64();
}

function array_repr(self: PyArray): Value {
  const start = `${self.type.name.slice(self.type.name.lastIndexOf(".") + 1)}('${self.kind.code}'`;
  if (self.length === 0) return str(`${start})`);
  return str(`${start}, ${reprText(self.kind === CHARACTERS ? toText(self) : new PyList(self.toItems()))})`);
}

function reduce(self: PyArray, protocol: Value): Value {
  if (!isInt(protocol)) throw typeError("__reduce_ex__ argument should be an integer");
  const state = tryGetAttr(self, "__dict__") ?? None;
  const { code, machineFormat } = self.kind;
  if (intValue(protocol) < 3)
    return new PyTuple([self.type, new PyTuple([code, new PyList(self.toItems())]), state]);
  const reconstructor = getAttr(hooks.importModule("array"), "_array_reconstructor");
  return new PyTuple([
    reconstructor,
    new PyTuple([self.type, code, machineFormat, new PyBytes(self.bytes.slice())]),
    state,
  ]);
}

/** The pickle may come from a machine with other sizes. From 2 on, an odd format is the even one, big-endian. */
function reconstruct(type: Value, typecode: Value, machineFormat: number, items: Value): Value {
  const requested = kindOf(singleCharacter(typecode, "_array_reconstructor() argument 2"));
  if (!(type instanceof PyType))
    throw typeError(`first argument must be a type object, not ${typeName(type)}`);
  if (!type.isSubtypeOf(arrayType)) throw typeError(`${type.name} is not a subtype of ${arrayType.name}`);
  if (requested === undefined) throw valueError("second argument must be a valid type code");
  if (machineFormat < 0 || machineFormat >= FIRST_TEXT_FORMAT + TEXT_FORMATS.length) {
    throw valueError("third argument must be a valid machine format code.");
  }
  if (!(items instanceof PyBytes)) throw typeError(`fourth argument should be bytes, not ${typeName(items)}`);
  if (machineFormat === requested.machineFormat) return newArray(type, requested, items);
  if (machineFormat >= FIRST_TEXT_FORMAT) {
    return newArray(
      type,
      requested,
      callMethod(items, "decode", [TEXT_FORMATS[machineFormat - FIRST_TEXT_FORMAT], "surrogatepass"]),
    );
  }
  const littleEndian = machineFormat < 2 ? machineFormat : machineFormat & ~1;
  const stored = ITEM_KINDS.findLast((kind) => kind.machineFormat === littleEndian) as ItemKind;
  if (items.bytes.length % stored.storage.size !== 0)
    throw valueError("string length is not a multiple of itemsize");
  const decoded = newArray(arrayType, stored, items);
  if (littleEndian !== machineFormat) swapBytes(decoded);
  return newArray(type, "fd".includes(stored.code) ? requested : stored, decoded);
}
