// The memoryview type (Objects/memoryobject.c).

import { PyBytes } from "../../core/bytes.ts";
import { ignoring, newError, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hashOf, hashRegister, hashResult } from "../../core/hash.ts";
import { hexId } from "../../core/identity.ts";
import { isInt } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { type BufferView, CompareOp } from "../../core/slots.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { hasBuffer } from "../../protocols/buffer.ts";
import { toSsize } from "../../protocols/convert.ts";
import { hexText } from "../bytes/hex.ts";
import { arrayOfBytes, compareBytes, copyContent } from "../bytes/raw.ts";
import { defineType } from "../define/type.ts";
import { hashBytes } from "../str/hash.ts";
import { haveEqualItems, nestedItems, requireStorage, storageOf } from "./items.ts";
import { memory_ass_sub, memory_item, memory_subscript } from "./subscript.ts";
import { memoryviewType, newMemoryView, PyMemoryView, packedStrides, releaseOwnView } from "./view.ts";

const MAX_DIMENSIONS = 64;

defineType(memoryviewType, (t) => {
  t.doc("A view of the memory of a bytes-like object, without a copy.");

  t.slots({
    tp_repr: memory_repr,
    tp_hash: memory_hash,
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: memory_richcompare,
    tp_iter: memory_iter,
    mp_length: memory_length,
    mp_subscript: memory_subscript,
    mp_ass_subscript: memory_ass_sub,
    sq_length: memory_length,
    sq_item: memory_item,
    bf_getbuffer: memory_getbuf,
  });

  t.onNew("memoryview(object)", (_type, object) => {
    if (hasBuffer(object)) return newMemoryView(object);
    throw typeError(`memoryview: a bytes-like object is required, not '${typeName(object)}'`);
  });

  t.getset("obj", (self) => self.loan.owner);
  t.getset("nbytes", (self) => self.byteCount);
  t.getset("readonly", (self) => self.geometry.readonly);
  t.getset("itemsize", (self) => self.geometry.itemsize);
  t.getset("format", (self) => self.geometry.format);
  t.getset("ndim", (self) => self.geometry.shape.length);
  t.getset("shape", (self) => tuple(self.geometry.shape.slice()));
  t.getset("strides", (self) => tuple(self.geometry.strides.slice()));
  t.getset("suboffsets", (self) => self.checkHeld() && tuple([]));
  t.getset("c_contiguous", (self) => self.isContiguous("C"));
  t.getset("f_contiguous", (self) => self.isContiguous("F"));
  t.getset("contiguous", (self) => self.isContiguous("C") || self.isContiguous("F"));

  t.method("release()", "Give the memory back to its owner.", (self) => self.release());
  t.method("__release_buffer__(buffer, /)", "Release a view of this object.", releaseOwnView);
  t.method("__enter__()", "The view itself.", (self) => self.checkHeld());
  t.method("__exit__(*exc_info)", "Release the view.", (self) => self.release());
  t.method("toreadonly()", "A view of the same memory that cannot write to it.", (self) =>
    self.derive({ readonly: true }),
  );
  t.method("cast(format: str, shape=?)", "A view of the same memory in another format or shape.", cast);

  t.method("tolist()", "The items, in nested lists.", (self) => {
    const { format, shape } = self.geometry;
    if (format === "B" && shape.length === 1) return new PyList(arrayOfBytes(self.gather(), 0));
    requireStorage(format);
    return nestedItems(self);
  });

  t.method(
    "tobytes(order: str? = 'C')",
    "A copy of the bytes, row by row or in Fortran's order.",
    (self, order = "C") => {
      const isFortran = order === "F" || (self.isContiguous("F") && order === "A");
      if (order !== "C" && order !== "F" && order !== "A") throw valueError("order must be 'C', 'F' or 'A'");
      const bytes = self.gather(isFortran ? "F" : "C");
      return new PyBytes(copyContent(bytes, 0, bytes.length));
    },
  );

  t.method(
    "hex(sep=?, bytes_per_sep: int = 1)",
    "Two hexadecimal digits for each byte.",
    (self, separator, groupSize) => hexText(self.gather(), separator, groupSize),
  );
});

function isByteFormat(format: string): boolean {
  return /^@?[Bbc]$/.test(format);
}

function dimensionOf(size: Value): number {
  if (!isInt(size)) throw typeError("memoryview.cast(): elements of shape must be integers");
  if (toSsize(size) <= 0) throw valueError("memoryview.cast(): elements of shape must be integers > 0");
  return toSsize(size);
}

function cast(self: PyMemoryView, format: string, sizes: Value | undefined): Value {
  const source = self.geometry;
  const isFlat = source.shape.length === 1;
  if (!self.isContiguous("C")) throw typeError("memoryview: casts are restricted to C-contiguous views");
  if ((sizes !== undefined || !isFlat) && source.shape.includes(0)) {
    throw typeError("memoryview: cannot cast view with zeros in shape or strides");
  }
  if (sizes !== undefined) {
    if (!(sizes instanceof PyList || sizes instanceof PyTuple))
      throw typeError("shape must be a list or a tuple");
    if (sizes.items.length > MAX_DIMENSIONS)
      throw valueError(`memoryview: number of dimensions must not exceed ${MAX_DIMENSIONS}`);
    if (!isFlat && sizes.items.length !== 1) throw typeError("memoryview: cast must be 1D -> ND or ND -> 1D");
  }
  const itemsize = storageOf(format)?.size;
  if (itemsize === undefined) {
    throw valueError(
      "memoryview: destination format must be a native single character format prefixed with an optional '@'",
    );
  }
  if (!isByteFormat(source.format) && !isByteFormat(format))
    throw typeError("memoryview: cannot cast between two non-byte formats");
  if (self.byteCount % itemsize !== 0) throw typeError("memoryview: length is not a multiple of itemsize");
  const shape = sizes?.items.map(dimensionOf) ?? [self.byteCount / itemsize];
  const total = shape.reduce((product, size) => product * size, itemsize);
  if (total >= 2 ** 63) throw valueError("memoryview.cast(): product(shape) > SSIZE_MAX");
  if (total !== self.byteCount) throw typeError("memoryview: product(shape) * itemsize != buffer size");
  return self.derive({ format, itemsize, shape, strides: packedStrides(shape, itemsize, "C") });
}

function memory_repr(self: PyMemoryView): Value {
  return `<${self.isReleased ? "released " : ""}memory at ${hexId(self)}>`;
}

function memory_hash(self: PyMemoryView): number {
  if (self.hash === undefined) {
    if (!self.geometry.readonly) throw valueError("cannot hash writable memoryview object");
    if (!isByteFormat(self.geometry.format))
      throw valueError("memoryview: hashing is restricted to formats 'B', 'b' or 'c'");
    // An owner that cannot be hashed could still change.
    hashOf(self.loan.owner);
    self.hash = { low: hashBytes(self.gather()), high: hashRegister.high };
  }
  return hashResult(self.hash.high, self.hash.low);
}

function memory_richcompare(self: PyMemoryView, other: Value, op: CompareOp): Value {
  if (op !== CompareOp.EQ && op !== CompareOp.NE) return NotImplemented;
  const wantsEqual = op === CompareOp.EQ;
  if (self.isReleased || (other instanceof PyMemoryView && other.isReleased))
    return (self === other) === wantsEqual;
  if (isExact(other, PyBytes) && self.geometry.format === "B" && self.geometry.shape.length === 1)
    return (compareBytes(self.gather(), other.bytes) === 0) === wantsEqual;
  const view = hasBuffer(other) ? ignoring(Exc.Exception, () => newMemoryView(other)) : undefined;
  if (view === undefined) return NotImplemented;
  const areEqual = haveEqualItems(self, view);
  view.release();
  return areEqual === wantsEqual;
}

function memory_length(self: PyMemoryView): number {
  const { shape } = self.geometry;
  if (shape.length === 0) throw typeError("0-dim memory has no length");
  return shape[0];
}

function memory_getbuf(self: PyMemoryView): BufferView {
  if (!self.isContiguous("C"))
    throw newError(Exc.BufferError, "memoryview: underlying buffer is not C-contiguous");
  const { readonly, format, itemsize } = self.geometry;
  return { bytes: self.gather(), readonly, format, itemsize };
}

class PyMemoryIterator extends PyObject {
  private index = 0;
  private readonly count: number;

  constructor(readonly view: PyMemoryView) {
    super();
    this.count = memory_length(view);
  }

  override next(): Value | undefined {
    return this.index < this.count ? memory_item(this.view, this.index++) : undefined;
  }
}

defineType(staticType("memory_iterator", PyMemoryIterator, { flags: TypeFlag.HAVE_GC, basicsize: 48 }), (t) =>
  t.iterator(),
);

function memory_iter(self: PyMemoryView): Value {
  const dimensions = self.geometry.shape.length;
  if (dimensions === 0) throw typeError("invalid indexing of 0-dim memory");
  if (dimensions > 1)
    throw newError(Exc.NotImplementedError, "multi-dimensional sub-views are not implemented");
  return new PyMemoryIterator(self);
}
